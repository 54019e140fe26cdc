package net

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/undo/store"
)

// Relative spells a path for display, from a folder if it lies in that.
func Relative(path, from string) string {
	if rel, inside := fspath.Below(from, path); inside {
		path = cmp.Or(rel, ".")
	}
	return termtext.Line(path)
}

// Describe names the thing that a change is about, as seen from a folder.
func Describe(c store.Change, from string) string {
	switch c.Kind() {
	case store.Folder:
		return Relative(c.Path, from) + "/"
	case store.Staged:
		return "the staged version of " + Relative(c.Path, from)
	case store.Repository:
		return "the repository " + Relative(c.Path, from)
	case store.Ref:
		if fspath.Within(c.Path, from) {
			return describeRef(c)
		}
		return describeRef(c) + " in " + Relative(c.Path, from)
	default:
		return Relative(c.Path, from)
	}
}

func describeRef(c store.Change) string {
	name := termtext.Line(strings.NewReplacer("refs/heads/", "the branch ", "refs/tags/", "the tag ").Replace(c.Name))
	switch {
	case c.Name == store.StashRef:
		return `the stash "` + termtext.Cut(termtext.Line(c.Before.Text), 60) + `"`
	case c.Name == "HEAD":
		return "commits that were on no branch"
	case c.After.Kind == store.Ref:
		return "commits of " + name
	}
	return name
}

// Verb is what happened to a thing.
func Verb(c store.Change) string {
	switch {
	case c.Loss != store.NoLoss:
		return c.Loss.String()
	case c.Before.Kind == store.Missing:
		return "created"
	case c.After.Kind == store.Missing:
		return "deleted"
	}
	return "changed"
}

// ByWeight orders changes by how much the user may miss them: losses first, then
// what was there before, then what is new. Folders come last.
func ByWeight(a, b store.Change) int { return weightRank(a) - weightRank(b) }

func weightRank(c store.Change) int {
	switch {
	case c.Kind() == store.Folder:
		return 5
	case c.Serious():
		return 0
	case c.Loss != store.NoLoss:
		return 1
	case c.Before.Kind == store.Missing:
		return 4
	case c.After.Kind == store.Missing:
		return 2
	}
	return 3
}

// list names changes briefly: the things of git's, then each folder that went as a
// whole with its first files, the fullest first, then single files.
func (n *Net) list(changes []store.Change, goneFolders map[string]bool) string {
	const mostNamed, mostInFolder = 12, 3
	var things, tops, singles []string
	inFolder := map[string][]string{}
	for _, c := range changes {
		top := c.Path
		for dir := fspath.Dir(top); goneFolders[dir] && dir != n.Project && dir != top; dir = fspath.Dir(dir) {
			top = dir
		}
		switch {
		case !c.Kind().InWorkTree():
			things = append(things, Describe(c, n.Project))
		case top == c.Path:
			singles = append(singles, Describe(c, n.Project))
		default:
			if inFolder[top] == nil {
				tops = append(tops, top)
			}
			inFolder[top] = append(inFolder[top], Relative(c.Path, top))
		}
	}
	slices.SortStableFunc(tops, func(a, b string) int { return len(inFolder[b]) - len(inFolder[a]) })
	for _, top := range tops {
		if inside := inFolder[top]; len(inside) == 1 {
			things = append(things, Relative(top, n.Project)+"/"+inside[0])
		} else {
			things = append(things, Relative(top, n.Project)+"/ ("+FirstOf(inside, mostInFolder)+")")
		}
	}
	return FirstOf(append(things, singles...), mostNamed)
}

// FirstOf joins the first few names, and counts the rest.
func FirstOf(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
