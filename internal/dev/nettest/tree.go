package nettest

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"hookbelt/internal/dev/hooktest"
)

// File is a file, a symlink or a folder, as a test compares it.
type File struct {
	Mode fs.FileMode
	// Text is a file's bytes or a symlink's target.
	Text string
}

func (f File) String() string { return fmt.Sprintf("%v %.60q (%d bytes)", f.Mode, f.Text, len(f.Text)) }

// Tree is what lies below a folder, by relative paths with slashes.
type Tree map[string]File

// Tree reads the project, without its git folders.
func (s *Session) Tree() Tree {
	s.t.Helper()
	return s.TreeOf(s.Project, ".git")
}

// TreeOf reads a folder, without the folders in it that have certain names. A missing folder is empty.
func (s *Session) TreeOf(top string, without ...string) Tree {
	s.t.Helper()
	tree := Tree{}
	if !s.Exists(top) {
		return tree
	}
	hooktest.Must(s.t, filepath.Walk(top, func(path string, info fs.FileInfo, err error) error {
		if err != nil || path == top {
			return err
		}
		f := File{Mode: info.Mode()}
		switch {
		case info.IsDir() && slices.Contains(without, info.Name()):
			return filepath.SkipDir
		case info.Mode().IsRegular():
			f.Text = s.Read(path)
		case info.Mode()&fs.ModeSymlink != 0:
			f.Mode = fs.ModeSymlink // its permissions mean nothing
			f.Text, err = os.Readlink(path)
		}
		tree[filepath.ToSlash(path[len(top)+1:])] = f
		return err
	}))
	return tree
}

// Names lists the paths, sorted.
func (t Tree) Names() []string { return slices.Sorted(maps.Keys(t)) }

// Lacks describes each thing of another tree that is missing or different in this one.
func (t Tree) Lacks(want Tree) (lines []string) {
	for _, name := range want.Names() {
		switch got, exists := t[name]; {
		case !exists:
			lines = append(lines, fmt.Sprintf("%q is missing", name))
		case got != want[name]:
			lines = append(lines, fmt.Sprintf("%q is %v, want %v", name, got, want[name]))
		}
	}
	return lines
}

// Differs is Lacks, and also names what this tree has beyond the other.
func (t Tree) Differs(want Tree) []string {
	lines := t.Lacks(want)
	for _, name := range t.Names() {
		if _, wanted := want[name]; !wanted {
			lines = append(lines, fmt.Sprintf("%q should not be there", name))
		}
	}
	return lines
}
