package facts

import (
	"maps"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

// Expand lists the existing paths that a wildcard or a search picks. It is
// false if that takes more of the disk than one call may list.
func (f *Facts) Expand(t effect.Target) ([]string, bool) {
	f.Unpack()
	if t.Select == nil {
		return f.glob(t.Path, t.Slash)
	}
	roots, whole := []string{t.Select.Root}, true
	if t.Select.RootGlob {
		roots, whole = f.glob(t.Select.Root, false)
	}
	picked, searched := f.selected(roots, t.Select)
	f.note("%s picks %d paths", t.Shown, len(picked))
	return picked, whole && searched
}

// Walk visits root and, where visit returns true, what lies in a folder. Only
// root itself may be a symlink that is followed. It is false if it was cut short.
func (f *Facts) Walk(root string, visit func(effect.Entry) bool) bool {
	e, _ := f.find(root, true)
	return e == nil || f.walk(e.node, effect.Entry{Path: root, Type: e.kind}, visit)
}

func (f *Facts) walk(n *node, at effect.Entry, visit func(effect.Entry) bool) bool {
	if !visit(at) || n.kind != effect.Dir {
		return true
	}
	names := f.names(n)
	if !f.spend(len(names)) {
		return false
	}
	for _, name := range names {
		kid := n.kids[name].node
		if !f.walk(kid, entryIn(at, name, kid.kind), visit) {
			return false
		}
	}
	return true
}

func (f *Facts) glob(pattern string, foldersOnly bool) ([]string, bool) {
	base, rest := fspath.SplitGlob(pattern)
	paths := []string{base}
	segments := strings.Split(rest, "/")
	for i, segment := range segments {
		var next []string
		for _, dir := range paths {
			matched, ok := f.matchIn(dir, segment, command.At(segments, i+1))
			if !ok {
				return nil, false
			}
			next = append(next, matched...)
		}
		paths = next
	}
	var found []string
	for _, p := range paths {
		if e, _ := f.find(p, foldersOnly); e != nil && (!foldersOnly || e.kind == effect.Dir) {
			found = append(found, p)
		}
	}
	f.note("%s matches %d paths", pattern, len(found))
	return found, true
}

// matchIn matches one segment of a pattern. following is the next one, if there is one.
func (f *Facts) matchIn(dir, segment, following string) (paths []string, ok bool) {
	switch segment {
	case "":
		return []string{dir}, true
	case "**":
		return f.anyDepth(dir, following)
	}
	names := f.Children(dir)
	for _, name := range names {
		if matchesName(dir, segment, name) {
			paths = append(paths, fspath.Child(dir, name))
		}
	}
	return paths, f.spend(len(names)/matchesPerEntry + 1)
}

// anyDepth lists what ** matches in dir. If a name follows, that is only the folders
// in which it matches something, and the symlinks, which may lead to such folders.
func (f *Facts) anyDepth(dir, following string) ([]string, bool) {
	named := following != "" && following != "**"
	holders := map[string]bool{}
	s := search{Facts: f, left: maxSearched}
	s.pick = func(e effect.Entry) (bool, bool) {
		name := fspath.Base(e.Path)
		visible := e.Depth == 0 || !strings.HasPrefix(name, ".")
		if named && e.Depth > 0 && matchesName(dir, following, name) {
			holders[fspath.Dir(e.Path)] = true
		}
		return visible && (!named || e.Type == effect.Symlink), visible
	}
	ok := s.from(dir)
	paths := slices.AppendSeq(s.picked, maps.Keys(holders))
	if named {
		slices.Sort(paths)
	}
	return paths, ok
}

// matchesName is as in a shell, where a wildcard does not match a leading dot.
func matchesName(dir, pattern, name string) bool {
	wantsDot := strings.IndexAny(pattern, `.{\`) == 0
	if fspath.IsWindows(dir) {
		pattern, name = strings.ToLower(pattern), strings.ToLower(name)
	}
	return (wantsDot || name[0] != '.') && doublestar.MatchUnvalidated(pattern, name)
}
