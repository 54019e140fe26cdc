// Package undo brings back what the net has seen lost or changed.
//
// A History is the store's journal as seen from one folder. It chooses what to
// restore and makes a Plan, which compares that with the disk. Applying the plan is
// itself a call under the net, so whatever it replaces is kept first.
//
// The packages below do the keeping: net looks around each call, snapshot is one
// look, repo follows git, and store holds the copies and the journal.
package undo

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hookbelt/internal/config"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/net"
	"hookbelt/internal/undo/store"
)

// History is the journal as it was when it was opened.
type History struct {
	Net *net.Net
	// Here is the folder that the history was opened in, with its symlinks resolved.
	Here string
	// Entries are those of every project, newest first. Some may hold only their
	// weightiest changes: see Changes.
	Entries []*store.Entry
	// Damaged counts the records that could not be read.
	Damaged int
	// Stale says why the latest changes may be missing, such as a store that cannot be written.
	Stale error

	settings *config.Settings
	// undoneBy has, by an entry's ID, the restores that took from it and still stand, newest first.
	undoneBy map[string][]*store.Entry
	// lastRestore is the newest restore, or nil.
	lastRestore *store.Entry
}

// Open looks at the project around a folder once more, and reads the journal.
func Open(ctx context.Context, cwd string) (*History, error) {
	h := &History{Here: config.RealPath(cwd), settings: config.Load(""), undoneBy: map[string][]*store.Entry{}}
	var err error
	if h.Net, err = net.Open(cwd, h.settings); err != nil {
		return nil, err
	}
	if err := h.Net.Migrate(ctx); err != nil {
		h.Stale = fmt.Errorf("the copies of an earlier version cannot be taken in: %w", disk.Cause(err))
	} else if config.Undo.On() {
		h.Stale = h.Net.Refresh(ctx, cwd)
	}
	journal, err := h.Net.Store.ReadJournal()
	if err != nil {
		return nil, err
	}
	h.Damaged = journal.Damaged
	for _, e := range slices.Backward(journal.Entries) {
		if e.Cause == store.Restore {
			h.noteRestore(e)
		}
		if e.Cause != store.Erasure && (e.Count > 0 || e.Gap != "") {
			h.Entries = append(h.Entries, e)
		}
	}
	return h, nil
}

func (h *History) noteRestore(e *store.Entry) {
	if h.Restored(e) {
		return // it has been taken back itself
	}
	if h.lastRestore == nil && h.isHere(e) {
		h.lastRestore = e
	}
	for _, id := range e.Undid {
		h.undoneBy[id] = append(h.undoneBy[id], e)
	}
}

// Restored reports whether an entry has been restored as a whole, but for files
// that had changed since.
func (h *History) Restored(e *store.Entry) bool {
	return slices.ContainsFunc(h.undoneBy[e.ID], func(r *store.Entry) bool { return r.Extent >= store.AllButChanged })
}

// RestoredPath reports whether a restore has taken the version of one path from an entry.
func (h *History) RestoredPath(e *store.Entry, path string) bool {
	return slices.ContainsFunc(h.undoneBy[e.ID], func(r *store.Entry) bool {
		return slices.ContainsFunc(h.Changes(r), func(c store.Change) bool { return c.Path == path })
	})
}

// Changes is all of an entry's changes. If the long list of them is damaged, it is
// those that are left, and the entry's Gap says so.
func (h *History) Changes(e *store.Entry) []store.Change {
	if err := h.Net.Store.Complete(e); err != nil {
		e.Gap = err.Error()
	}
	return e.Changes
}

// InProject lists the entries of the project around the history's folder, newest
// first. The folders and worktrees of one repository share them.
func (h *History) InProject() []*store.Entry {
	return slices.DeleteFunc(slices.Clone(h.Entries), func(e *store.Entry) bool { return !h.isHere(e) })
}

func (h *History) isHere(e *store.Entry) bool {
	n := h.Net
	switch {
	case e.Project == n.Project || n.Family != "" && e.Family == n.Family:
		return true
	case fspath.Within(e.Project, h.Here) && (n.Family == "" || !n.TooWide(e.Project)):
		return true // a folder of a project that has no git, or a repository nested in one
	case n.TooWide(n.Project):
		return false
	}
	return slices.ContainsFunc(e.Changes, func(c store.Change) bool { return fspath.Within(n.Project, c.Path) })
}

// Find is the entry with an ID, from any project, or nil.
func (h *History) Find(id string) *store.Entry {
	if i := slices.IndexFunc(h.Entries, func(e *store.Entry) bool { return e.ID == id }); i >= 0 {
		return h.Entries[i]
	}
	return nil
}

// At lists an entry's changes at or below a path.
func (h *History) At(e *store.Entry, path string) (changes []store.Change) {
	for _, c := range h.Changes(e) {
		if _, below := fspath.Below(path, c.Path); below && c.Kind() != store.Ref {
			changes = append(changes, c)
		}
	}
	return changes
}

// Reader gets the bytes of the history's versions. The caller closes it.
func (h *History) Reader() *store.Reader {
	r := &store.Reader{Store: h.Net.Store}
	for _, e := range h.Entries {
		for _, c := range e.Changes {
			if c.Before.Source == store.Mirrored {
				r.Spares = append(r.Spares, h.Net.Store.Path(store.Mirrors, c.Before.Name))
			}
		}
	}
	if h.Net.Family != "" {
		r.Spares = append(r.Spares, h.Net.Family) // in case the repository was moved
	}
	return r
}

// Sessions lists the sessions that have changed anything and whose ids have a prefix.
func Sessions(prefix string) (ids []string) {
	s, _ := store.User() // without a store there are none
	journal, _ := s.ReadJournal()
	for _, e := range journal.Entries {
		if strings.HasPrefix(e.Session, prefix) && !slices.Contains(ids, e.Session) {
			ids = append(ids, e.Session)
		}
	}
	return ids
}

// Touching has the IDs of the entries with more than so many changes, of which any
// is at or below one of some paths. Unlike Open, it only reads.
func Touching(paths []string, moreThan int) map[string]bool {
	s, _ := store.User() // without a store there are none
	journal, _ := s.ReadJournal()
	h := &History{Net: &net.Net{Store: s}}
	ids := map[string]bool{}
	for _, e := range journal.Entries {
		if e.Count > moreThan && slices.ContainsFunc(paths, func(path string) bool { return len(h.At(e, path)) > 0 }) {
			ids[e.ID] = true
		}
	}
	return ids
}
