//go:build unix

package undo_test

import (
	"context"
	"io/fs"
	"os"
	"path"
	"strings"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/dev/nettest"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/undo/store"
)

// version is a file or a symlink as it once was.
type version struct {
	name string
	nettest.File
}

func versionsOf(tree nettest.Tree) (versions []version) {
	for _, name := range tree.Names() {
		// A restore that is killed leaves its unfinished file until the next one runs.
		if !tree[name].Mode.IsDir() && !strings.HasPrefix(path.Base(name), files.TempPrefix) {
			versions = append(versions, version{name, tree[name]})
		}
	}
	return versions
}

// reachable finds, for each earlier version that the history can give back, an entry that has it.
func (w *world) reachable() map[version]string {
	reader := store.Reader{Store: w.Store()}
	defer reader.Close()
	ids := map[version]string{}
	for _, e := range w.Entries() {
		for _, c := range e.Changes {
			v := version{name: strings.TrimPrefix(c.Path, w.Project+"/")}
			switch c.Before.Kind {
			case store.Symlink:
				v.File = nettest.File{Mode: fs.ModeSymlink, Text: c.Before.Text}
			case store.File:
				data, err := reader.Bytes(context.Background(), c.Before, c.GitDir)
				if err != nil {
					w.t.Errorf("%s cannot give back %q: %v", e.ID, v.name, err)
				}
				v.File = nettest.File{Mode: fs.FileMode(c.Before.Mode), Text: string(data)}
			default:
				continue
			}
			ids[v] = e.ID
		}
	}
	return ids
}

// wantAllReachable checks that each version is on the disk or in the history. It
// really restores a few of them, since each restore takes a process.
func (w *world) wantAllReachable(versions []version) {
	w.Undo("--list") // which takes a last look
	ids, now := w.reachable(), w.Tree()
	var gone []version
	for _, v := range versions {
		switch {
		case now[v.name] == v.File:
		case ids[v] == "":
			w.t.Fatalf("%q cannot be had as %v", v.name, v.File)
		default:
			gone = append(gone, v)
		}
	}
	for range min(len(gone), 4) {
		v := pick(w, gone...)
		// undo never writes through a link, nor removes a file above the path that it was given.
		for above := path.Dir(v.name); above != "."; above = path.Dir(above) {
			if f, exists := w.Tree()[above]; exists && !f.Mode.IsDir() {
				hooktest.Must(w.t, os.Remove(w.Path(above)))
			}
		}
		r := w.TryUndo("--force", ids[v], "./"+v.name)
		if got := w.Tree()[v.name]; got != v.File {
			w.t.Fatalf("%q came back from %s as %v, want %v\n%s", v.name, ids[v], got, v.File, r)
		}
	}
}
