package facts

import (
	"fmt"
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
	// An older entry is a commit. Its parents are the base that it was made on,
	// the index, and after `git stash -u` the untracked files.
	commit, base, index, untracked string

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
func (f *Facts) stashList(r *repo, least effect.Truth) (list, popped []stashEntry, err error) {
	list, err = f.olderStashes(r)
	if err != nil {
		return nil, nil, err
	}
	for _, s := range r.steps {
		index, numbered := stashIndex(s.op.Stash.Entry)
		action := s.op.Action
		switch {
		case s.branch.Ran() < least:
		case action == effect.GitStash && f.makesStash(r, s):
			list = slices.Insert(list, 0, stashEntry{own: s})
		case action == effect.GitDropStash && s.op.Stash.Entry == "":
			list = nil
		case !numbered || index >= len(list):
		case action == effect.GitDropStash:
			list = slices.Delete(list, index, index+1)
		case action == effect.GitUnstash:
			list[index].applied = s
			if s.op.Stash.Pop {
				popped = append(popped, list[index])
				list = slices.Delete(list, index, index+1)
			}
		}
	}
	return list, popped, nil
}

func (f *Facts) olderStashes(r *repo) ([]stashEntry, error) {
	if r.stashes == nil {
		out, err := f.git(r.root, "stash", "list", "--format=%H %P%x00%gs")
		if err != nil {
			return nil, err
		}
		r.stashes = []stashEntry{}
		for line := range strings.SplitSeq(out, "\n") {
			if ids, message, ok := strings.Cut(line, "\x00"); ok {
				entry := stashEntry{message: message}
				_, _ = fmt.Sscan(ids, &entry.commit, &entry.base, &entry.index, &entry.untracked) // the last may be missing
				r.stashes = append(r.stashes, entry)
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
func (f *Facts) droppingStash(r *repo, rev string, loss *tally) {
	index, numbered := stashIndex(rev)
	var judged []stashEntry
	for _, least := range [...]effect.Truth{effect.Maybe, effect.Yes} {
		list, _, err := f.stashList(r, least)
		loss.fail(err)
		for i, entry := range list {
			if numbered && i != index || slices.ContainsFunc(judged, entry.same) {
				continue
			}
			judged = append(judged, entry)
			// Clearing a long list would cost four processes for each entry.
			worthALook := entry.own == nil && (i == 0 || rev != "")
			applied := r.stillApplied(entry) || worthALook && f.inWorkTree(r, entry)
			if !applied {
				f.losingStash(r, entry, loss)
			}
		}
	}
}

func (e stashEntry) same(other stashEntry) bool {
	return e.own == other.own && e.commit == other.commit
}

// stillApplied reports whether the call has applied an entry, and discarded nothing since.
func (r *repo) stillApplied(entry stashEntry) bool {
	s := entry.applied
	return s != nil && ran(s.branch) && !r.didSince(s, effect.GitDiscard, effect.GitClean, effect.GitRemove)
}

func (f *Facts) losingStash(r *repo, entry stashEntry, loss *tally) {
	ref := effect.Ref{Repo: r.root, Name: "refs/stash", Commit: entry.commit, Message: entry.message}
	if entry.own != nil {
		f.takenBy(r, entry.own, loss)
	} else if !slices.Contains(loss.Refs, ref) {
		loss.Refs = append(loss.Refs, ref)
	}
}

// takenBy adds the files whose changes a stash or a commit of this call has taken.
func (f *Facts) takenBy(r *repo, s *step, loss *tally) {
	changes, err := f.candidates(r, s.specs)
	loss.fail(err)
	for _, ch := range changes {
		before := f.before(r, ch, s)
		if !s.takes(ch, before) {
			continue
		}
		loss.Files = append(loss.Files, effect.LostFile{Path: fspath.Child(r.root, ch.path), Standing: ch.standing()})
		if before.staged && ch.staged {
			loss.Unstaged = append(loss.Unstaged, r.root)
		}
	}
}

// before is a file's state just ahead of a step.
func (f *Facts) before(r *repo, ch change, s *step) unsaved {
	return f.replay(r, ch.path, ch.unsaved, func(other *step) bool { return other.time >= s.time })
}

// takes reports whether a stash or a commit takes a file that is in the state u.
func (s *step) takes(ch change, u unsaved) bool {
	takes := s.op.Takes
	wanted := u.staged || u.work && takes.Unstaged || u.untracked && takes.Untracked || u.ignored && takes.Ignored
	return wanted && !u.hidden && !ch.folder && s.specs.match(ch.path)
}

// inWorkTree reports whether an older stash has been applied: every file that it
// changes is the same in the work tree.
func (f *Facts) inWorkTree(r *repo, entry stashEntry) bool {
	if entry.index == "" || entry.untracked != "" {
		return false
	}
	staged, _ := f.differing(r, entry.base, entry.index)
	changedAgain, _ := f.differing(r, entry.index, entry.commit)
	raw, _ := f.git(r.root, "diff-tree", "-r", "-z", "--diff-filter=d", entry.base, entry.commit)
	if raw == "" || overlap(staged, changedAgain) { // the work tree cannot hold both versions
		return false
	}
	const newBlob = 3 // each file has ":mode mode blob blob status", and then its path
	var paths, stashed []string
	for rest := records(raw); len(rest) > 1; rest = rest[2:] {
		stashed = append(stashed, strings.Fields(rest[0])[newBlob])
		paths = append(paths, rest[1])
	}
	blobs, err := f.blobsOnDisk(r, paths)
	return err == nil && slices.Equal(blobs, stashed)
}

// Unpack brings into view the files that the call's git stash pop has added. That
// takes git, so it waits until a wildcard or a delete needs them.
func (f *Facts) Unpack() {
	for _, r := range f.journal.popping[f.journal.unpacked:] {
		_, popped, _ := f.stashList(r, effect.Maybe)
		for _, entry := range popped {
			for _, rel := range f.stashFiles(r, entry, effect.Changes{Unstaged: true, Untracked: true}) {
				if found, at := f.find(fspath.Child(r.root, rel), false); found == nil {
					f.place(at, newFile(effect.Hole))
				}
			}
		}
	}
	f.journal.unpacked = len(f.journal.popping)
}

// deletingPopped is losingPopped for a delete of some trees.
func (f *Facts) deletingPopped(doomed trees, loss *tally) {
	for i, r := range f.journal.popping {
		deleted := func(rel string) bool { return doomed.hold(fspath.Child(r.root, rel)) }
		if slices.Index(f.journal.popping, r) == i { // once for each repository
			f.losingPopped(r, deleted, effect.Changes{Unstaged: true, Untracked: true}, loss)
		}
	}
}

// losingPopped adds the stashes that the call has popped, whose changes are now
// in the work tree alone, if one of their files is at stake.
func (f *Facts) losingPopped(r *repo, atStake func(rel string) bool, takes effect.Changes, loss *tally) {
	if r.last(effect.GitUnstash) == nil {
		return
	}
	_, popped, err := f.stashList(r, effect.Maybe)
	loss.fail(err)
	for _, entry := range popped {
		switch {
		case r.savedSince(entry.applied):
		case entry.own != nil && entry.own.gone: // its files count as changed again anyway
		case entry.own != nil || slices.ContainsFunc(f.stashFiles(r, entry, takes), atStake):
			f.losingStash(r, entry, loss)
		}
	}
}

// stashFiles lists the files of an older stash that, once it is popped, have the given changes.
func (f *Facts) stashFiles(r *repo, entry stashEntry, with effect.Changes) (files []string) {
	if with.Unstaged {
		files, _ = f.differing(r, entry.base, entry.commit)
	}
	if with.Untracked && entry.untracked != "" {
		out, _ := f.git(r.root, "ls-tree", "-r", "-z", "--name-only", entry.untracked)
		files = append(files, records(out)...)
	}
	return files
}
