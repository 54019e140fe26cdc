// Package undoview is what "hookbelt undo" prints: the list, a plan, a diff, and
// each of them as JSON.
//
// Its reader has just lost work. So the result comes first, and whatever is left to
// do ends in a command that can be typed as it stands. Names, commands and the text
// of files come from the model or the disk, and are never printed unescaped.
package undoview

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/terminal"
	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/undo"
	"hookbelt/internal/undo/net"
	"hookbelt/internal/undo/store"
)

const timeLayout = "2006-01-02 15:04:05"

// Program is how the user starts undo.
type Program string

// The programs.
const (
	Shell Program = "hookbelt undo"
	Slash Program = "/hookbelt:undo"
)

// Command is a line that the user can type.
func (p Program) Command(args ...string) string {
	words := []string{string(p)}
	for _, arg := range args {
		words = append(words, p.quote(arg))
	}
	return termtext.Line(strings.Join(words, " "))
}

func (p Program) quote(word string) string {
	switch {
	case p == Shell:
		quoted, _ := syntax.Quote(word, syntax.LangBash) // it fails only on a NUL, which no path has
		return quoted
	case !strings.ContainsAny(word, ` '"`):
		return word
	case strings.Contains(word, `"`):
		return "'" + word + "'"
	}
	return `"` + word + `"`
}

// View prints one history.
type View struct {
	Program Program
	// Session is the one that the user is in, or "".
	Session string

	history *undo.History
	out     *bufio.Writer
	screen  terminal.Info
}

// New makes a view that writes to w. Flush ends its output.
func New(w io.Writer, h *undo.History, program Program) *View {
	v := &View{Program: program, history: h, out: bufio.NewWriterSize(w, 64<<10), screen: terminal.Of(w)}
	if program == Slash {
		v.screen.Width = 80 // Claude Code does not tell a hook its width
	}
	return v
}

// Flush writes what is left, and returns the first error of any write.
func (v *View) Flush() error { return v.out.Flush() }

// line prints text that is already safe to display.
func (v *View) line(style terminal.Style, format string, args ...any) {
	fmt.Fprintln(v.out, v.screen.Paint(style, fmt.Sprintf(format, args...)))
}

// offer prints a command after what it is good for.
func (v *View) offer(purpose string, args ...string) {
	v.line(terminal.Normal, "%s: %s", purpose, v.screen.Paint(terminal.Cyan, v.Program.Command(args...)))
}

func (v *View) name(c store.Change) string { return net.Describe(c, v.history.Here) }

// argument spells a path so that undo takes it for that path, and not for a flag or an ID.
func (v *View) argument(path string) string {
	rel, inside := fspath.Below(v.history.Here, path)
	switch {
	case !inside:
		return path
	case strings.HasPrefix(rel, "-") || v.history.Find(rel) != nil:
		return "./" + rel
	}
	return cmp.Or(rel, ".")
}

// deed is what made an entry's changes, in at most so many characters of its command.
func deed(e *store.Entry, most int) string {
	command := termtext.Cut(termtext.Line(cmp.Or(e.Command, "a call")), most)
	switch e.Cause {
	case store.Outside:
		return "(outside any call)"
	case store.Unreported:
		return command + " (never reported back)"
	case store.Forecast:
		return command + " (may not have run)"
	default:
		return command
	}
}

// shortSession is as much of a session's id as "hookbelt log --session" needs.
func shortSession(id string) string {
	return termtext.Line(cmp.Or(id[:min(len(id), 8)], "-"))
}

// worthNaming sorts things by their weight, and leaves out each folder that holds another of them.
func worthNaming[T any](things []T, changeOf func(T) store.Change) []T {
	parents := map[string]bool{}
	for _, thing := range things {
		parents[fspath.Dir(changeOf(thing).Path)] = true
	}
	things = slices.DeleteFunc(slices.Clone(things), func(thing T) bool {
		c := changeOf(thing)
		return c.Kind() == store.Folder && parents[c.Path]
	})
	slices.SortStableFunc(things, func(a, b T) int { return net.ByWeight(changeOf(a), changeOf(b)) })
	return things
}

func namedChanges(changes []store.Change) []store.Change {
	return worthNaming(changes, func(c store.Change) store.Change { return c })
}

func namedSteps(steps []*undo.Step) []*undo.Step {
	return worthNaming(steps, func(s *undo.Step) store.Change { return s.Change })
}
