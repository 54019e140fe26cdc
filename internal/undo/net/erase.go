package net

import (
	"context"
	"os"
	"slices"
	"time"

	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/snapshot"
	"hookbelt/internal/undo/store"
)

// A file that is shredded must leave no copy. The look after the call writes an
// order to the journal, and the sweep that follows carries it out.

// eraseElsewhere writes the order for files outside the watched folders. No look
// covers those, since that would make a copy. But an earlier call may have made one.
func (n *Net) eraseElsewhere(ctx context.Context, c *Call) error {
	var erased []store.Change
	for _, path := range c.Erased {
		st, err := disk.Lstat(path)
		isShredded := disk.Absent(err) || st.Recent(c.began) || st.Changed > c.began.UnixNano()
		if root, _ := n.rootOf(c, path); root == "" && isShredded {
			erased = append(erased, store.Change{Path: path, Before: store.Version{Kind: store.File}})
		}
	}
	if len(erased) == 0 {
		return nil
	}
	return n.appendAlone(ctx, erasureOf(erased))
}

func erasureOf(changes []store.Change) *store.Entry {
	order := &store.Entry{ID: store.NewID(), Time: time.Now(), Cause: store.Erasure}
	order.SetChanges(changes)
	return order
}

// erase takes the erased files out of an entry. Entries come newest first, so an
// order reaches all that was before it, also under the names that a file had then.
func (s *sweeper) erase(e *store.Entry) {
	arrived := map[string]bool{}
	for _, c := range e.Changes {
		if e.Cause == store.Erasure {
			s.erasedPaths[c.Path] = true
		}
		if s.erasedPaths[c.Path] && c.After.Size > 0 {
			arrived[s.thingOf(c.After)] = true
		}
	}
	e.SetChanges(slices.DeleteFunc(e.Changes, func(c store.Change) bool {
		thing := s.thingOf(c.Before)
		if wasMoved := thing != "" && arrived[thing]; wasMoved {
			s.erasedPaths[c.Path] = true
		}
		if s.erasedPaths[c.Path] {
			s.erased[thing] = true
		}
		return s.erasedPaths[c.Path]
	}))
}

// eraseIn reports whether an inventory of single paths has an erased file, whose copy is then erased too.
func (s *sweeper) eraseIn(inv *snapshot.Inventory) (found bool) {
	if inv.Root != "" {
		return false // the look after the call has brought it up to date
	}
	inv.EachKept(func(path string, v store.Version) {
		if s.erasedPaths[path] {
			s.erased[s.thingOf(v)] = true
			found = true
		}
	})
	return found
}

// overwrite does to a copy what shred did to the file, as far as one pass can.
func overwrite(path string) {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return
	}
	defer func() { _ = f.Close() }()
	st, _ := disk.Lstat(path)
	zeros := make([]byte, min(st.Size, store.Megabyte))
	for left := st.Size; left > 0 && err == nil; left -= int64(len(zeros)) {
		_, err = f.Write(zeros)
	}
	_ = f.Sync()
}
