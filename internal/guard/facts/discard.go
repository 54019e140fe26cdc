package facts

import (
	"maps"
	"slices"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

// GitLoss is what a git command, run in dir, would lose.
func (f *Facts) GitLoss(dir string, op *effect.GitOp) (loss effect.Loss, err error) {
	r, dir := f.repoAt(dir)
	switch {
	case r == nil:
		return loss, nil
	case r.moved:
		return f.losingMoved(r, op)
	case r.fresh:
		return f.losingUncommitted(r, op)
	}
	specs := f.parsePathspecs(r.root, dir, op.Paths)
	switch op.Action {
	case effect.GitAbort:
		err = f.aborting(r, op, &loss)
	case effect.GitRemove:
		if op.Force {
			err = f.discarding(r, op, specs, &loss)
		} else { // git refuses to remove the changes that it sees
			err = f.losingHidden(r, op, specs, &loss)
		}
	case effect.GitStash:
		err = f.losingHidden(r, op, specs, &loss)
	case effect.GitDiscard, effect.GitUnstage, effect.GitUntrack:
		err = f.discarding(r, op, specs, &loss)
	case effect.GitClean:
		err = f.cleaning(r, dir, op, specs, &loss)
	case effect.GitDropStash:
		err = f.droppingStash(r, op.Stash.Entry, &loss)
	case effect.GitMoveBranch:
		err = f.movingBranch(r, op, &loss)
	case effect.GitPush:
		err = f.deletingRemoteBranch(r, op, &loss)
	case effect.GitRemoveWorktree:
		loss, err = f.removingWorktree(r, op)
	case effect.GitAdd, effect.GitCommit, effect.GitUnstash, effect.GitKeepRef, effect.GitSwitch, effect.GitRewind, effect.GitUnchanged:
	}
	// What a soft or mixed reset left in the work tree is the commits' only trace.
	wipesWorkTree := op.Action == effect.GitDiscard || op.Action == effect.GitClean
	if back := r.last(effect.GitRewind); err == nil && wipesWorkTree && back != nil && !r.savedSince(back) {
		err = f.movingBranch(r, &effect.GitOp{Rev: back.op.Rev}, &loss)
	}
	if err != nil && strings.Contains(err.Error(), "not a git repository") {
		return effect.Loss{}, nil // the command fails in the same way
	}
	return loss, err
}

// candidates are the changes that git reports for the pathspecs, and the clean
// files that the call has written to.
func (f *Facts) candidates(r *repo, specs pathspecs) ([]change, error) {
	changes, err := f.changes(r, specs.scope())
	changes = slices.Clip(changes)
	if !f.spend(len(f.journal.writes) / 16) {
		return changes, err
	}
	for _, path := range slices.Sorted(maps.Keys(f.journal.writes)) {
		if rel, ok := fspath.Below(r.root, path); ok && specs.match(rel) && f.repoOf(fspath.Dir(path)) == r {
			if reported, _ := f.changes(r, rel); len(reported) == 0 {
				changes = append(changes, change{path: rel})
			}
		}
	}
	return changes, err
}

func (f *Facts) discarding(r *repo, op *effect.GitOp, specs pathspecs, loss *effect.Loss) error {
	changes, err := f.candidates(r, specs)
	if err != nil {
		return err
	}
	abandons := r.abandonsCommits(op)
	skip := func(s *step) bool { return abandons && s.op.Action == effect.GitCommit }
	for _, ch := range changes {
		switch path := fspath.Child(r.root, ch.path); {
		case !specs.match(ch.path) || op.Discard.PicksSide && !specs.exact && !ch.conflicted:
		case ch.skipped && op.Action != effect.GitRemove:
		case ch.conflicted && (op.Discard.PicksSide || f.hasMarkers(path)):
			loss.Spare = append(loss.Spare, path)
		case ch.submodule:
			err = f.discardSubmodule(r, op, path, loss)
		case ch.deleted && op.Action == effect.GitDiscard && f.Locate(path, false).Type == effect.Dir:
			err = f.deletingFiles([]string{path}, loss) // the file comes back in the folder's place
			fallthrough
		case !ch.folder:
			f.discardFile(r, op, ch, f.replay(r, ch.path, ch.unsaved, 0, skip), loss)
		}
		if err != nil {
			return err
		}
	}
	if unstages(op) {
		return nil
	}
	if err := f.arrivalsLost(r, specs, loss, func(u unsaved) bool { return u.staged && op.Takes.Staged }); err != nil {
		return err
	}
	if err := f.losingPopped(r, specs.match, trackedPart, loss); err != nil {
		return err
	}
	if op.Discard.UnlessRev != "" && !loss.Empty() && f.isRev(r, op.Discard.UnlessRev) { // git checkout NAME meant the branch
		*loss = effect.Loss{}
	}
	return f.inTheWay(r, op, specs, changes, loss)
}

// unstages reports whether a command changes the index and leaves the work tree alone.
func unstages(op *effect.GitOp) bool {
	return op.Action == effect.GitUnstage || op.Action == effect.GitUntrack
}

// abandonsCommits reports whether a discard leaves behind what the call has
// committed, so that those commits are no refuge from it.
func (r *repo) abandonsCommits(op *effect.GitOp) bool {
	movesBranch := op.Takes.Staged && len(op.Paths) == 0 && op.Rev != "HEAD" && op.Rev != "" && !op.Discard.Switches
	return (movesBranch || r.last(effect.GitRewind) != nil) && !r.mayHoldCommitsElsewhere()
}

func (r *repo) mayHoldCommitsElsewhere() bool {
	return r.last(effect.GitKeepRef) != nil || r.last(effect.GitPush) != nil || r.last(effect.GitSwitch) != nil
}

func (f *Facts) discardSubmodule(r *repo, op *effect.GitOp, path string, loss *effect.Loss) error {
	inner := f.repoOf(path)
	switch {
	case inner == r || unstages(op):
		return nil
	case op.Action == effect.GitRemove:
		return f.deletingFiles([]string{path}, loss)
	case op.Discard.Submodules || f.setting(r, "submodule.recurse") == "true":
		reset := effect.GitOp{Action: effect.GitDiscard, Takes: effect.Changes{Staged: true, Unstaged: true}}
		reset.Discard.Submodules = true
		return f.discarding(inner, &reset, pathspecs{}, loss)
	}
	return nil
}

// deletingFiles adds the only copies at and below some paths.
func (f *Facts) deletingFiles(paths []string, loss *effect.Loss) error {
	deleted, err := f.Deleting(paths, nil)
	loss.Files, loss.Partial = append(loss.Files, deleted.Files...), loss.Partial || deleted.Partial
	return err
}

// hasMarkers reports whether a conflict in a file is still unsettled.
func (f *Facts) hasMarkers(path string) bool {
	text, _ := f.ReadFile(path)
	return strings.Contains("\n"+text, "\n<<<<<<< ")
}

// discardFile adds the versions of one file, in the work tree and in the index,
// that a command overwrites. now is the file's state at this point of the call.
func (f *Facts) discardFile(r *repo, op *effect.GitOp, ch change, now unsaved, loss *effect.Loss) {
	path := fspath.Child(r.root, ch.path)
	place := f.Locate(path, false)
	uncached := ch.uncached || now.untracked && !ch.untracked && !ch.added
	stagedLost := now.staged && op.Takes.Staged
	stagedOverwritten := now.staged && (op.Takes.Staged || op.Rev != "" && now.added)
	trackedAgain := uncached && now.any() && op.Takes.Staged && op.Action == effect.GitDiscard
	workLost := now.work || stagedOverwritten || trackedAgain
	if unstages(op) {
		// The work tree keeps the content, or at least a later version of it.
		stagedLost, workLost = stagedLost && (now.work || !onDisk(path)), false
	}
	if f.Disposable != nil && f.Disposable(path, false) {
		return
	}
	if workLost && place.Type != effect.Missing && f.hasTwin(path, place.Origin, nil) && f.journal.writes[path] == 0 {
		workLost = stagedLost && now.work // the copy holds the work tree's version alone
	}
	if stagedLost && ch.staged {
		loss.Staged = append(loss.Staged, ch.indexEntry(r))
	}
	if workLost && place.Type != effect.Missing || stagedLost && ch.staged && !onDisk(path) {
		loss.Files = append(loss.Files, effect.LostFile{Path: path, Standing: effect.Modified})
	}
}

// arrivalsLost adds what the call has moved to paths that are now at stake.
func (f *Facts) arrivalsLost(r *repo, specs pathspecs, loss *effect.Loss, lost func(unsaved) bool) error {
	var paths []string
	for path, time := range f.journal.arrivals {
		if rel, ok := fspath.Below(r.root, path); ok && specs.match(rel) && lost(f.replay(r, rel, unsaved{untracked: true}, time, nil)) {
			paths = append(paths, path)
		}
	}
	if len(paths) == 0 {
		return nil
	}
	slices.Sort(paths)
	return f.deletingFiles(paths, loss)
}

// inTheWay adds the untracked files that checking out another commit overwrites.
func (f *Facts) inTheWay(r *repo, op *effect.GitOp, specs pathspecs, changes []change, loss *effect.Loss) error {
	loose := slices.ContainsFunc(changes, func(c change) bool { return c.untracked || c.ignored })
	if !loose || op.Rev == "" || op.Rev == "HEAD" || !safeRev(op.Rev) {
		return nil
	}
	out, err := f.git(r.root, nil, "diff-tree", "-r", "-z", "--name-only", "--diff-filter=A", "HEAD", op.Rev, "--")
	if timedOut(err) {
		return err
	}
	c := collector{Facts: f, loss: loss}
	for rel := range strings.SplitSeq(out, "\x00") {
		if rel == "" || !specs.match(rel) || f.Locate(fspath.Child(r.root, rel), false).Type == effect.Missing {
			continue
		}
		there, _ := f.changes(r, rel)
		for _, ch := range there {
			if ch.untracked || ch.ignored {
				c.change(r, ch, rel)
			}
		}
	}
	return c.err
}
