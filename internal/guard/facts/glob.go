package facts

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/fspath"
)

// Expand lists the existing paths that a wildcard or a search picks. It is
// false if that takes more of the disk than one call may list. A search
// stays out of folders such as node_modules, where there is nothing to lose.
func (f *Facts) Expand(t effect.Target) ([]string, bool) {
	f.Unpack()
	if t.Select == nil {
		return f.glob(t.Path, t.Slash)
	}
	roots, whole := []string{t.Select.Root}, true
	if t.Select.RootGlob {
		roots, whole = f.glob(t.Select.Root, false)
	}
	var picked []string
	for _, root := range roots {
		walked := f.Walk(root, func(e effect.Entry) bool {
			selected, descend := t.Select.Pick(e)
			if selected {
				picked = append(picked, e.Path)
			}
			isSubfolder := e.Depth > 0 && e.Type == effect.Dir
			return descend && (!isSubfolder || !f.holdsOnlyOutput(e.Path))
		})
		whole = whole && walked
	}
	f.note("%s picks %d paths", t.Shown, len(picked))
	return picked, whole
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
		rel := strings.TrimPrefix(at.Rel+"/"+name, "/")
		below := effect.Entry{Rel: rel, Path: fspath.Child(at.Path, name), Depth: at.Depth + 1, Type: kid.kind}
		if !f.walk(kid, below, visit) {
			return false
		}
	}
	return true
}

func (f *Facts) glob(pattern string, foldersOnly bool) ([]string, bool) {
	base, rest := fspath.SplitGlob(pattern)
	paths := []string{base}
	for segment := range strings.SplitSeq(rest, "/") {
		var next []string
		for _, dir := range paths {
			matched, ok := f.matchIn(dir, segment)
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

// matchIn matches one segment of a pattern. As in a shell, a wildcard does not
// match a leading dot.
func (f *Facts) matchIn(dir, segment string) (paths []string, ok bool) {
	if segment == "" {
		return []string{dir}, true
	}
	if segment == "**" {
		ok = f.Walk(dir, func(e effect.Entry) bool {
			visible := e.Depth == 0 || !strings.HasPrefix(fspath.Base(e.Path), ".")
			if visible {
				paths = append(paths, e.Path)
			}
			return visible
		})
		return paths, ok
	}
	names := f.Children(dir)
	wantsDot := strings.IndexAny(segment, `.{\`) == 0
	for _, name := range names {
		pattern, subject := segment, name
		if fspath.IsWindows(dir) {
			pattern, subject = strings.ToLower(pattern), strings.ToLower(subject)
		}
		if (wantsDot || name[0] != '.') && doublestar.MatchUnvalidated(pattern, subject) {
			paths = append(paths, fspath.Child(dir, name))
		}
	}
	return paths, f.spend(len(names)/matchesPerEntry + 1)
}

func (f *Facts) holdsOnlyOutput(dir string) bool {
	name := fspath.Base(dir)
	if protect.SureOutput(name) {
		return true
	}
	e, at := f.find(dir, false)
	asOnDisk := e != nil && e.origin == at && e.kids == nil
	return asOnDisk && protect.UsualOutput(name) && f.Standing(at) == effect.Ignored
}
