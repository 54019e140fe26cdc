package undo

import (
	"fmt"

	"hookbelt/internal/config"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/platform"
	"hookbelt/internal/undo/disk"
)

// ways remembers which folders can be reached, since many files share the folders above them.
type ways map[string]error

// check refuses a folder that is reached through a symlink, or through a file.
// Paths were recorded with their links resolved, so such a link is new.
func (w ways) check(dir string) error {
	err, known := w[dir]
	if known || fspath.IsRoot(dir) || fspath.Dir(dir) == dir {
		return err
	}
	err = w.check(fspath.Dir(dir))
	if err == nil {
		err = checkFolder(dir)
	}
	w[dir] = err
	return err
}

func checkFolder(path string) error {
	st, err := disk.Lstat(path)
	switch {
	case err != nil:
		return nil // it will be made
	case st.Type == disk.File:
		return fmt.Errorf("%s is now a file; move it away and try again", path)
	case st.Type == disk.Symlink && !isJunction(path):
		return fmt.Errorf("%s is now a symlink; move it away and try again", path)
	}
	return nil
}

// isJunction reports whether a link is one of those on Windows that recorded paths keep.
func isJunction(link string) bool {
	return platform.Is(platform.Windows) && config.RealPath(link) == link
}

func checkWay(dir string) error { return ways{}.check(dir) }
