package facts

import (
	"os"
	"slices"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/git"
)

// aborting keeps a copy of what was settled so far. Only changes that are no part
// of the merge are a loss.
func (f *Facts) aborting(r *repo, op *effect.GitOp, loss *effect.Loss) error {
	merging := r.underWay()
	if !merging && !op.Takes.Staged {
		return nil
	}
	changes, err := f.changes(r, "")
	// A stash that was applied with conflicts leaves no other sign.
	merging = merging || slices.ContainsFunc(changes, func(ch change) bool { return ch.conflicted })
	for _, ch := range changes {
		switch path, now := fspath.Child(r.root, ch.path), f.replay(r, ch.path, ch.unsaved, 0, nil); {
		case ch.folder || ch.skipped:
		case !merging:
			if now.staged && !now.work { // with both, git refuses
				f.discardFile(r, op, ch, now, loss)
			}
		case !onDisk(path):
		case ch.conflicted || ch.staged:
			loss.Spare = append(loss.Spare, path)
		case op.Takes.Unstaged && now.work:
			loss.Files = append(loss.Files, effect.LostFile{Path: path, Standing: effect.Modified})
		}
	}
	return err
}

// underWay reports whether a merge, a rebase or the like is unfinished.
func (r *repo) underWay() bool {
	dir := git.Dir(r.root)
	signs := []string{"MERGE_HEAD", "SQUASH_MSG", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"}
	return slices.ContainsFunc(signs, func(name string) bool {
		_, err := os.Lstat(dir + "/" + name)
		return err == nil
	})
}

// losingMoved judges a repository that the call has moved. git cannot be asked
// at the new place yet, so pathspecs narrow nothing.
func (f *Facts) losingMoved(r *repo, op *effect.GitOp) (loss effect.Loss, err error) {
	discards, cleans := op.Action == effect.GitDiscard, op.Action == effect.GitClean && op.Force
	if !discards && !cleans {
		return loss, nil
	}
	err = f.deletingFiles([]string{r.root}, &loss)
	loss.Files = slices.DeleteFunc(loss.Files, func(l effect.LostFile) bool {
		taken := discards && l.Standing.Tracked() || op.Takes.Untracked && l.Standing == effect.Untracked || op.Takes.Ignored && l.Standing == effect.Ignored
		return !taken
	})
	return loss, err
}

// losingUncommitted judges a repository that the call itself has made. Until its
// first commit, a clean takes every file, and so does a reset after an add.
func (f *Facts) losingUncommitted(r *repo, op *effect.GitOp) (effect.Loss, error) {
	added := r.last(effect.GitAdd) != nil
	takes := op.Action == effect.GitClean && op.Force && !added || op.Action == effect.GitDiscard && op.Takes.Staged && added
	if !takes || r.last(effect.GitCommit) != nil {
		return effect.Loss{}, nil
	}
	loss, err := f.Deleting([]string{r.root}, func(origin string) bool { return !fspath.Within(r.root, origin) })
	if !op.Clean.Nested {
		loss.Histories = nil
	}
	return loss, err
}

// committedOn adds what the call has committed to a branch that it then deletes.
func (f *Facts) committedOn(r *repo, branch string, loss *effect.Loss) error {
	var commit *step
	on := false
	for _, s := range r.steps {
		switch s.op.Action {
		case effect.GitSwitch:
			on = s.op.Branch == branch
		case effect.GitCommit:
			if on && commit == nil {
				commit = s
			}
		case effect.GitPush, effect.GitKeepRef:
			commit = nil
		default:
		}
	}
	if commit == nil {
		return nil
	}
	return f.takenBy(r, commit, loss)
}
