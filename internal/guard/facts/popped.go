package facts

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

// stashPart is which of a stash's files a command can take.
type stashPart uint8

const (
	trackedPart stashPart = 1 << iota
	untrackedPart
)

// Unpack brings into view the files that the call's git stash pop has added. That
// takes git, so it waits until a wildcard or a delete needs them.
func (f *Facts) Unpack() {
	for _, r := range f.journal.popping[f.journal.unpacked:] {
		_, popped, _ := f.stashList(r, effect.MayHaveRun)
		for _, entry := range popped {
			for _, rel := range f.stashFiles(r, entry.commits, trackedPart|untrackedPart) {
				if found, at := f.find(fspath.Child(r.root, rel), false); found == nil {
					f.place(at, &node{kind: effect.File, text: effect.Hole, hasText: true})
				}
			}
		}
	}
	f.journal.unpacked = len(f.journal.popping)
}

// deletingPopped is losingPopped for a delete of some trees.
func (f *Facts) deletingPopped(doomed trees, loss *effect.Loss) error {
	for i, r := range f.journal.popping {
		if slices.Index(f.journal.popping, r) < i {
			continue
		}
		deleted := func(rel string) bool { return doomed.hold(fspath.Child(r.root, rel)) }
		if err := f.losingPopped(r, deleted, trackedPart|untrackedPart, loss); err != nil {
			return err
		}
	}
	return nil
}

// losingPopped adds the stashes that the call has popped, whose changes are now
// in the work tree alone, if one of their files is at stake.
func (f *Facts) losingPopped(r *repo, atStake func(rel string) bool, parts stashPart, loss *effect.Loss) error {
	if r.last(effect.GitUnstash) == nil {
		return nil
	}
	_, popped, err := f.stashList(r, effect.MayHaveRun)
	for _, entry := range popped {
		switch {
		case err != nil || r.savedSince(entry.applied):
		case entry.own != nil && entry.own.gone: // its files count as changed again anyway
		case entry.own != nil || slices.ContainsFunc(f.stashFiles(r, entry.commits, parts), atStake):
			err = f.losingStash(r, entry, loss)
		}
	}
	return err
}

// stashFiles lists the files in a stash, which is given with its parents.
func (f *Facts) stashFiles(r *repo, commits []string, parts stashPart) []string {
	var tracked, untracked string
	if len(commits) > 1 && parts&trackedPart != 0 {
		tracked, _ = f.git(r.root, nil, "diff-tree", "-r", "-z", "--name-only", commits[1], commits[0], "--")
	}
	if len(commits) > 3 && parts&untrackedPart != 0 {
		untracked, _ = f.git(r.root, nil, "ls-tree", "-r", "-z", "--name-only", commits[3])
	}
	return strings.FieldsFunc(tracked+untracked, func(c rune) bool { return c == 0 })
}
