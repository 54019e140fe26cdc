package facts

import (
	"io/fs"
	"os"
	"slices"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/fspath"
)

// A search meets many entries and picks few. So it reads the folders that the call has
// not touched straight from the disk, and only what it picks counts towards maxEntries.
const (
	// maxSearched bounds the entries that one search meets.
	maxSearched = 2_000_000
	// maxSearchedForOutput does so for a search that can pick only build output.
	maxSearchedForOutput = 50_000
)

type search struct {
	*Facts
	pick   func(effect.Entry) (selected, descend bool)
	left   int // entries that it may still meet
	picked []string
}

// selected lists what a selection picks, and is false if that may not be all. It stays out
// of folders such as node_modules. That much build output goes unlisted is no loss.
func (f *Facts) selected(roots []string, selection *effect.Selection) ([]string, bool) {
	s := search{Facts: f, left: maxSearched}
	if selection.OnlyOutput {
		s.left = maxSearchedForOutput
	}
	s.pick = func(e effect.Entry) (bool, bool) {
		selected, descend := selection.Pick(e)
		isSubfolder := e.Depth > 0 && e.Type == effect.Dir
		return selected, descend && (!isSubfolder || !f.holdsOnlyOutput(e.Path))
	}
	whole := true
	for _, root := range roots {
		searched := s.from(root)
		whole = whole && searched
	}
	return s.picked, whole || selection.OnlyOutput
}

func (f *Facts) holdsOnlyOutput(dir string) bool {
	name := fspath.Base(dir)
	if protect.SureOutput(name) {
		return true
	}
	if !protect.UsualFolder(name) || !protect.HasOutputMarker(dir) {
		return false
	}
	e, at := f.find(dir, false)
	asOnDisk := e != nil && e.origin == at && e.kids == nil
	return asOnDisk && f.Standing(at) == effect.Ignored
}

// from searches a root, which alone may be a symlink that is followed. It is false if it was cut short.
func (s *search) from(root string) bool {
	e, _ := s.find(root, true)
	return e == nil || s.visit(e.node, effect.Entry{Path: root, Type: e.kind})
}

func (s *search) visit(n *node, at effect.Entry) bool {
	selected, descend := s.pick(at)
	if selected {
		s.picked = append(s.picked, at.Path)
		if !s.spend(1) {
			return false
		}
	}
	if !descend || n.kind != effect.Dir {
		return true
	}
	if n.kids != nil || n.origin == "" {
		names := s.names(n)
		return s.meet(len(names)) && !slices.ContainsFunc(names, func(name string) bool { return !s.below(at, name, n.kids[name].node) })
	}
	found, _ := os.ReadDir(n.origin)
	fails := func(d fs.DirEntry) bool {
		if d.Type().IsRegular() {
			return !s.below(at, d.Name(), &node{kind: effect.File})
		}
		return !s.below(at, d.Name(), load(fspath.Child(n.origin, d.Name()), d.Type()))
	}
	return s.meet(len(found)) && !slices.ContainsFunc(found, fails)
}

func (s *search) below(dir effect.Entry, name string, n *node) bool {
	return s.visit(n, entryIn(dir, name, n.kind))
}

// meet counts entries, and reports whether the search may go on. It leaves git some time.
func (s *search) meet(entries int) bool {
	s.left -= entries
	return s.left > 0 && s.mayScan()
}

func entryIn(dir effect.Entry, name string, kind effect.FileType) effect.Entry {
	rel := strings.TrimPrefix(dir.Rel+"/"+name, "/")
	return effect.Entry{Rel: rel, Path: fspath.Child(dir.Path, name), Depth: dir.Depth + 1, Type: kind}
}
