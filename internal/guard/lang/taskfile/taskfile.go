// Package taskfile finds and reads the files in which projects define tasks.
package taskfile

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

// File is a file of tasks, with its line ends made plain.
type File struct {
	Path, Text string
	// Name is the file as a stop shows it: in full, unless it lies in the folder
	// that the user's command runs in.
	Name string
}

// Dir is the folder that holds the file.
func (f File) Dir() string { return fspath.Dir(f.Path) }

// Read reads the first there is of some files in dir, on behalf of the call c.
func Read(c *command.Call, dir string, names ...string) (File, bool) {
	for _, name := range names {
		path := c.In(command.Lit(dir)).Path(command.Lit(name))
		text, ok := c.ReadScript(command.Lit(path))
		if !ok || !c.World.Spend(1+len(text)/256) {
			continue
		}
		f := File{Path: path, Text: strings.ReplaceAll(text, "\r\n", "\n"), Name: path}
		if f.Dir() == c.Dir && !fspath.IsAbs(c.Site.Script) {
			f.Name = fspath.Base(path)
		}
		return f, true
	}
	return File{}, false
}

// Nearest is Read in dir, or else in the closest folder above it.
func Nearest(c *command.Call, dir string, names ...string) (File, bool) {
	for effect.Known(dir) && c.World.Spend(1) {
		if f, ok := Read(c, dir, names...); ok {
			return f, true
		}
		if fspath.Dir(dir) == dir {
			break
		}
		dir = fspath.Dir(dir)
	}
	return File{}, false
}
