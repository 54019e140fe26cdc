package undo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/git"
	"hookbelt/internal/sys/state"
)

// History is the store as it was when it was opened.
type History struct {
	store
	// Entries are those of every project, newest first.
	Entries []*Entry
	// Damaged lists the entries that cannot be read. Only ID and Time are set.
	Damaged []*Entry
}

// Open reads every entry. It creates nothing.
func Open() (*History, error) {
	h := &History{store: userStore()}
	if h.store == "" {
		_, err := state.Dir() // says why there is none
		return nil, err
	}
	entries, err := h.entries()
	if err != nil && !absent(err) {
		return nil, fmt.Errorf("read the undo store: %w", err)
	}
	for _, e := range entries {
		switch err := h.read(e); {
		case err == nil:
			h.Entries = append(h.Entries, e)
		case !errors.Is(err, fs.ErrNotExist): // else swept meanwhile
			h.Damaged = append(h.Damaged, e)
		}
	}
	return h, nil
}

// In returns the entries of the project around dir: those of sessions that
// started in the same work tree, or outside any in dir or above it, and those
// that hold something from there.
func (h *History) In(dir string) []*Entry {
	dir = resolve(dir)
	tree := workTree(dir)
	return slices.DeleteFunc(slices.Clone(h.Entries), func(e *Entry) bool {
		if tree == "" {
			return !fspath.Within(e.Project, dir)
		}
		return workTree(e.Project) != tree && !slices.ContainsFunc(e.Items, func(item Item) bool {
			return fspath.Within(tree, item.Path)
		})
	})
}

func workTree(dir string) string { return fspath.Clean(git.Root(dir)) }

// Find returns the entry with an ID, from any project.
func (h *History) Find(id string) (*Entry, error) {
	named := func(e *Entry) bool { return e.ID == id }
	if i := slices.IndexFunc(h.Entries, named); i >= 0 {
		return h.Entries[i], nil
	}
	if slices.ContainsFunc(h.Damaged, named) {
		return nil, fmt.Errorf("the copy %q is damaged", id)
	}
	return nil, fmt.Errorf("there is no copy with the ID %q; \"hookbelt undo --list\" shows the IDs", id)
}

// Latest plans the restore of the newest entry that differs from the disk, or
// returns nil. A command that was declined left no difference.
func (h *History) Latest(ctx context.Context, entries []*Entry) *Plan {
	// What a later copy holds unchanged outlived the earlier command.
	later := map[Item]bool{}
	for _, e := range entries {
		p := &Plan{Entry: e, history: h, guessed: true, settled: h.isSettled(e)}
		for _, item := range e.Items {
			if version := item.version(); !later[version] {
				later[version], p.items = true, append(p.items, item)
			}
		}
		if p.judge(ctx); len(p.Steps) > 0 {
			return p
		}
	}
	return nil
}

// version is the item without what can differ between copies of the same thing.
func (item Item) version() Item {
	if item.Kind == Staged || item.Kind == Ref {
		return Item{Kind: item.Kind, Path: item.Path, Name: item.Name, object: item.object}
	}
	return Item{Kind: item.Kind, Path: item.Path, Text: item.Text, content: item.content, mode: item.mode}
}

// Pick plans the restore of an entry, or of what it holds at or below paths,
// which are absolute.
func (h *History) Pick(ctx context.Context, e *Entry, paths ...string) (*Plan, error) {
	p := &Plan{Entry: e, history: h, items: e.Items}
	if len(paths) > 0 {
		picked := make([]bool, len(e.Items))
		for _, path := range paths {
			if !e.mark(picked, path) {
				return nil, fmt.Errorf("the copy %s holds nothing at %q", e.ID, path)
			}
		}
		p.items = nil
		for i, item := range e.Items {
			if picked[i] {
				p.items = append(p.items, item)
			}
		}
	}
	p.judge(ctx)
	return p, nil
}

// mark sets picked for the items at or below path, and reports if there are any.
func (e *Entry) mark(picked []bool, path string) (found bool) {
	for i, item := range e.Items {
		if _, below := fspath.Below(path, item.Location()); below && item.Kind != Ref {
			picked[i], found = true, true
		}
	}
	return found
}

// settledSuffix names the empty file that marks an entry whose differences from
// the disk are no longer a loss, but work that was done since.
const settledSuffix = ".settled"

func (s store) isSettled(e *Entry) bool {
	return files.Exists(s.path("entries", e.fileName()+settledSuffix))
}

// settle is a courtesy to the next plain undo, so its failure is no error.
func (s store) settle(e *Entry) {
	_ = os.WriteFile(s.path("entries", e.fileName()+settledSuffix), nil, 0o600)
}
