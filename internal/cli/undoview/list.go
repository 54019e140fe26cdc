package undoview

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"hookbelt/internal/sys/terminal"
	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/undo/net"
	"hookbelt/internal/undo/store"
)

const (
	// recentRows is how many entries a list shows unless it is asked for more. As many
	// older losses follow them.
	recentRows = 30
	// mostNamed is how many things one line names.
	mostNamed = 3
	// mostChecked is how many of a row's changes are looked up for its marks.
	mostChecked = 32
)

// Selection says which entries to list.
type Selection struct {
	// All takes in every project.
	All bool
	// Path, if set, is absolute, and limits the list to the changes at or below it.
	Path string
	// Entry, if set, is the only one, and all of its changes are shown.
	Entry *store.Entry
	// Limit is the number of entries to show, or 0 to leave that to the view.
	Limit int
}

// row is an entry, with those of its changes that are selected.
type row struct {
	*store.Entry
	// changes may be only the weightiest of count.
	changes []store.Change
	count   int
}

func (v *View) rows(sel Selection) (rows []row) {
	h := v.history
	switch {
	case sel.Entry != nil:
		changes := h.Changes(sel.Entry)
		return []row{{sel.Entry, changes, len(changes)}}
	case sel.Path != "":
		for _, e := range h.Entries {
			if changes := h.At(e, sel.Path); len(changes) > 0 {
				rows = append(rows, row{e, changes, len(changes)})
			}
		}
		return rows
	}
	entries := h.Entries
	if !sel.All {
		entries = h.InProject()
	}
	for _, e := range entries {
		rows = append(rows, row{e, e.Changes, e.Count})
	}
	return rows
}

// kind is "loss", "edit" or "restore".
func (r row) kind() string {
	switch {
	case r.Cause == store.Restore:
		return "restore"
	case slices.ContainsFunc(r.changes, func(c store.Change) bool { return c.Loss != store.NoLoss }):
		return "loss"
	}
	return "edit"
}

// size is the bytes of the earlier versions.
func (r row) size() (size int64) {
	if r.count == r.Count {
		return r.Size
	}
	for _, c := range r.changes {
		size += c.Before.Size
	}
	return size
}

// List prints entries, newest first.
func (v *View) List(sel Selection) {
	all := v.rows(sel)
	if len(all) == 0 {
		v.noRows(sel)
		return
	}
	shown := v.shorten(all, sel)
	header := []string{"ID", "TIME", "KIND", "SESSION", "SIZE", "COMMAND", "FILES"}
	lines := []tableLine{{header, terminal.Bold}}
	marks := v.newMarker()
	for _, r := range shown {
		lines = append(lines, v.lineOf(r, marks))
	}
	v.table(lines)

	if sel.Entry != nil {
		v.changesOf(all[0])
	}
	if hidden := len(all) - len(shown); hidden > 0 {
		v.line(terminal.Dim, "%d older ones are not shown. --limit N shows more, and --list PATH those of one file.", hidden)
	}
}

func (v *View) noRows(sel Selection) {
	switch {
	case sel.Path != "":
		v.line(terminal.Normal, "No change of %s is recorded.", termtext.Line(v.argument(sel.Path)))
	case len(v.history.Entries) > 0:
		v.Say("No change is recorded for this project.")
		v.WaysToLook()
	default:
		v.Say("No change is recorded.")
	}
}

// shorten keeps the latest rows, and the older losses that a day of edits would bury.
func (v *View) shorten(all []row, sel Selection) []row {
	switch {
	case sel.Limit > 0:
		return all[:min(len(all), sel.Limit)]
	case sel.All || len(all) <= recentRows:
		return all
	}
	shown := slices.Clone(all[:recentRows])
	for _, r := range all[recentRows:] {
		stands := r.kind() == "loss" && slices.ContainsFunc(r.changes, store.Change.Serious) && !v.history.Restored(r.Entry)
		if stands && len(shown) < 2*recentRows {
			shown = append(shown, r)
		}
	}
	return shown
}

func (v *View) lineOf(r row, marks *marker) tableLine {
	session := shortSession(r.Session)
	if r.Session != "" && r.Session == v.Session {
		session = "this"
	}
	files := v.summary(r)
	restored := marks.restored(r)
	switch restored {
	case whole:
		files += " [restored]"
	case part:
		files += " [partly restored]"
	case none:
	}
	switch marks.kept(r) {
	case none:
		files += " [not kept]"
	case part:
		files += " [partial]"
	case whole:
	}

	style := terminal.Normal
	if r.kind() == "loss" && restored != whole {
		style = terminal.Yellow
	}
	cells := []string{termtext.Line(r.ID), r.Time.Format(timeLayout), r.kind(), session, termtext.Size(r.size()), deed(r.Entry, 40), files}
	return tableLine{cells, style}
}

// summary names a row's weightiest changes, as in "deleted a.txt, b.txt; changed c.txt and 4 more".
func (v *View) summary(r row) string {
	named := namedChanges(r.changes)
	var text strings.Builder
	for i, c := range named[:min(len(named), mostNamed)] {
		switch {
		case i == 0:
			text.WriteString(net.Verb(c) + " ")
		case net.Verb(c) != net.Verb(named[i-1]):
			text.WriteString("; " + net.Verb(c) + " ")
		default:
			text.WriteString(", ")
		}
		text.WriteString(v.name(c))
	}
	if more := r.count - len(r.changes) + max(len(named)-mostNamed, 0); more > 0 {
		fmt.Fprintf(&text, " and %d more", more)
	}
	return text.String()
}

// changesOf prints every change of one entry.
func (v *View) changesOf(r row) {
	v.Say("")
	for _, c := range namedChanges(r.changes) {
		mark := ""
		if !v.isKept(c) {
			mark = " [not kept]"
		}
		v.line(terminal.Normal, "  %-8s  %s%s", net.Verb(c), v.name(c), mark)
	}
	if r.Gap != "" {
		v.line(terminal.Yellow, "It may not hold all that changed: %s", termtext.Line(r.Gap))
	}
}

type tableLine struct {
	cells []string
	style terminal.Style
}

// table aligns all columns but the last. If the screen is too narrow for that one,
// it goes on a line of its own.
func (v *View) table(lines []tableLine) {
	const gap = 2
	last := len(lines[0].cells) - 1
	widths := make([]int, last+1)
	for _, line := range lines {
		for i, cell := range line.cells {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	total := last * gap
	for _, width := range widths {
		total += width
	}
	folded := v.screen.Width > 0 && total > v.screen.Width

	for n, line := range lines {
		var aligned strings.Builder
		for i, cell := range line.cells[:last] {
			fmt.Fprintf(&aligned, "%-*s", widths[i]+gap, cell)
		}
		text := aligned.String()
		if !folded {
			v.line(line.style, "%s%s", text, line.cells[last])
			continue
		}
		v.line(line.style, "%s", strings.TrimRight(text, " "))
		if n > 0 {
			v.line(line.style, "%*s%s", widths[0]+gap, "", line.cells[last])
		}
	}
}
