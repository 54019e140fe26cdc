package net

import (
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/store"
)

// A look finds moves within the project by itself. For a move out of it, it needs
// to be told where to search.

// ExpectMove notes that the call is expected to move a file or a folder.
func (c *Call) ExpectMove(from, to string) {
	c.movedFrom = append(c.movedFrom, from)
	c.movedTo = append(c.movedTo, to)
}

// hasMoved reports whether a file that has gone is now where the call was expected
// to put it. A move keeps a file's size and time.
func (c *Call) hasMoved(change store.Change) bool {
	for i, from := range c.movedFrom {
		if _, inside := fspath.Below(from, change.Path); !inside {
			continue
		}
		st, err := disk.Lstat(c.movedTo[i] + change.Path[len(from):])
		if err == nil && st.Size == change.Before.Size && st.Modified == change.Before.Modified {
			return true
		}
	}
	return false
}
