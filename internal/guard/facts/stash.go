package facts

import (
	"slices"
	"strconv"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

// stashEntry is an entry of the stash list at some point of the call.
type stashEntry struct {
	// own is the step that made the entry, or nil for one from before the call.
	own *step
	// commits are an older entry's commit and its parents.
	commits []string
	message string
	// applied is the step that last applied it.
	applied *step
}

// stashIndex reads stash@{2} and 2. It is false for a name that could be any entry's.
func stashIndex(rev string) (int, bool) {
	index, err := strconv.Atoi(strings.Trim(strings.TrimPrefix(rev, "stash"), "@{}"))
	return index, err == nil && index >= 0
}

func isTopStash(rev string) bool {
	index, ok := stashIndex(rev)
	return ok && index == 0 || rev == "" || rev == "stash"
}

// stashList replays the call's stash commands, each of which renumbers the entries.
// Steps that are less certain than least are left out. It also returns what was popped.
func (f *Facts) stashList(r *repo, least effect.Certainty) (list, popped []stashEntry, err error) {
	if list, err = f.olderStashes(r); err != nil {
		return nil, nil, err
	}
	for _, s := range r.steps {
		index, numbered := stashIndex(s.op.Stash.Entry)
		switch action := s.op.Action; {
		case s.branch.Certainty() > least:
		case action == effect.GitStash && f.makesStash(r, s):
			list = slices.Insert(list, 0, stashEntry{own: s})
		case action == effect.GitDropStash && s.op.Stash.Entry == "":
			list = nil
		case !numbered || index >= len(list):
		case action == effect.GitDropStash:
			list = slices.Delete(list, index, index+1)
		case action == effect.GitUnstash:
			if list[index].applied = s; s.op.Stash.Pop {
				popped = append(popped, list[index])
				list = slices.Delete(list, index, index+1)
			}
		}
	}
	return list, popped, nil
}

func (f *Facts) olderStashes(r *repo) ([]stashEntry, error) {
	if r.stashes == nil {
		out, err := f.git(r.root, nil, "stash", "list", "--format=%H %P%x00%gs")
		if err != nil {
			return nil, err
		}
		r.stashes = []stashEntry{}
		for line := range strings.SplitSeq(out, "\n") {
			if ids, message, ok := strings.Cut(line, "\x00"); ok {
				r.stashes = append(r.stashes, stashEntry{commits: strings.Fields(ids), message: message})
			}
		}
	}
	return slices.Clone(r.stashes), nil
}

// makesStash is false for a git stash that finds no changes, and yet succeeds.
func (f *Facts) makesStash(r *repo, s *step) bool {
	changes, _ := f.candidates(r, s.specs)
	return slices.ContainsFunc(changes, func(ch change) bool {
		before := f.before(r, ch, s)
		return s.takes(ch, before) || before.deleted && s.specs.match(ch.path)
	})
}

// droppingStash finds what dropping one stash entry loses, or for no rev, all.
// If earlier commands may or may not have run, it finds that for both cases.
func (f *Facts) droppingStash(r *repo, rev string, loss *effect.Loss) error {
	index, numbered := stashIndex(rev)
	var judged []stashEntry
	for _, least := range [...]effect.Certainty{effect.MayHaveRun, effect.Ran} {
		list, _, err := f.stashList(r, least)
		if err != nil {
			return err
		}
		for i, entry := range list {
			if numbered && i != index || slices.ContainsFunc(judged, entry.same) {
				continue
			}
			judged = append(judged, entry)
			// Clearing a long list would cost four processes for each entry.
			worthALook := entry.own == nil && (i == 0 || rev != "")
			if r.stillApplied(entry) || worthALook && f.inWorkTree(r, entry.commits) {
				continue
			}
			if err := f.losingStash(r, entry, loss); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e stashEntry) same(other stashEntry) bool {
	return e.own == other.own && slices.Equal(e.commits, other.commits)
}

// stillApplied reports whether the call has applied an entry, and discarded nothing since.
func (r *repo) stillApplied(entry stashEntry) bool {
	return entry.applied != nil && ran(entry.applied.branch) && !r.didSince(entry.applied, effect.GitDiscard, effect.GitClean, effect.GitRemove)
}

func (f *Facts) losingStash(r *repo, entry stashEntry, loss *effect.Loss) error {
	if entry.own != nil {
		return f.takenBy(r, entry.own, loss)
	}
	ref := effect.Ref{Repo: r.root, Name: "refs/stash", Commit: entry.commits[0], Message: entry.message}
	if !slices.Contains(loss.Refs, ref) {
		loss.Refs = append(loss.Refs, ref)
	}
	return nil
}

// takenBy adds the files whose changes a stash or a commit of this call has taken.
func (f *Facts) takenBy(r *repo, s *step, loss *effect.Loss) error {
	changes, err := f.candidates(r, s.specs)
	for _, ch := range changes {
		before := f.before(r, ch, s)
		if !s.takes(ch, before) {
			continue
		}
		loss.Files = append(loss.Files, effect.LostFile{Path: fspath.Child(r.root, ch.path), Standing: ch.standing()})
		if before.staged && ch.staged {
			loss.Staged = append(loss.Staged, ch.indexEntry(r))
		}
	}
	return err
}

// before is a file's state just ahead of a step.
func (f *Facts) before(r *repo, ch change, s *step) unsaved {
	return f.replay(r, ch.path, ch.unsaved, 0, func(other *step) bool { return other.time >= s.time })
}

// takes reports whether a stash or a commit takes a file that is in the state u.
func (s *step) takes(ch change, u unsaved) bool {
	wanted := u.work && s.op.Takes.Unstaged || u.staged || u.untracked && s.op.Takes.Untracked || u.ignored && s.op.Takes.Ignored
	return wanted && !u.hidden && !ch.folder && s.specs.match(ch.path)
}

// inWorkTree reports whether a stash, given with its parents, has been applied:
// every file that it changes is the same in the work tree.
func (f *Facts) inWorkTree(r *repo, commits []string) bool {
	if len(commits) != 3 { // a third parent holds untracked files
		return false
	}
	staged, _ := f.git(r.root, nil, "diff-tree", "-r", "-z", "--name-only", commits[1], commits[2])
	restaged, _ := f.git(r.root, nil, "diff-tree", "-r", "-z", "--name-only", commits[2], commits[0])
	raw, _ := f.git(r.root, nil, "diff-tree", "-r", "-z", "--diff-filter=d", commits[1], commits[0])
	if raw == "" || overlap(staged, restaged) {
		return false
	}
	var paths, stashed []string
	for records := strings.Split(raw, "\x00"); len(records) > 1; records = records[2:] {
		stashed, paths = append(stashed, strings.Fields(records[0])[3]), append(paths, records[1])
	}
	blobs, err := f.blobsOnDisk(r, paths)
	return err == nil && slices.Equal(blobs, stashed)
}
