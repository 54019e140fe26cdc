package net

import (
	"slices"

	"hookbelt/internal/config"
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

// excuseMove takes back the loss of a file that the call has only moved. Nobody
// watches a temp folder, so a move into one stays a loss, though it is no news.
func (n *Net) excuseMove(c *Call, change *store.Change) {
	if change.Loss != store.Deleted || change.Before.Kind != store.File {
		return
	}
	switch to := c.destination(*change); {
	case to == "":
	case n.inTemp(to):
		change.Minor = true
	default:
		change.Loss = store.NoLoss
	}
}

// inTemp reports whether a path is in a temp folder, and not in a home that lies there.
func (n *Net) inTemp(path string) bool {
	holds := func(dir string) bool { return fspath.Within(dir, path) }
	return slices.ContainsFunc(config.TempFolders(), holds) && !holds(n.place.Home)
}

// destination is where the call was expected to put a file that has gone, or "" if
// it is not there. A move keeps a file's size and time.
func (c *Call) destination(change store.Change) string {
	for i, from := range c.movedFrom {
		if _, inside := fspath.Below(from, change.Path); !inside {
			continue
		}
		to := c.movedTo[i] + change.Path[len(from):]
		st, err := disk.Lstat(to)
		if err == nil && st.Size == change.Before.Size && st.Modified == change.Before.Modified {
			return to
		}
	}
	return ""
}
