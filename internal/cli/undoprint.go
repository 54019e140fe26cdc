package cli

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/undo"
)

const (
	undoTime = "2006-01-02 15:04:05"
	// undoLines is how many steps a restore names. A dry run names them all.
	undoLines = 20
)

func (u *undoRun) warnOfDamage() {
	for _, e := range u.history.Damaged {
		fmt.Fprintf(u.Stderr, "hookbelt undo: the copy %s of %s is damaged and was skipped\n", termtext.Line(e.ID), e.Time.Format(undoTime))
	}
}

func (u *undoRun) printList() error {
	u.warnOfDamage()
	entries, project := u.history.Entries, "PROJECT\t"
	if !u.all {
		entries, project = u.history.In(u.here), ""
	}
	if len(entries) == 0 {
		fmt.Fprintln(u.Stdout, u.noCopies())
		return nil
	}
	table := tabwriter.NewWriter(u.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "ID\tTIME\tSIZE\t%sCOMMAND\tFILES\n", project)
	for _, e := range entries {
		if u.all {
			project = termtext.Line(e.Project) + "\t"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s%s\t%s\n", termtext.Line(e.ID), e.Time.Format(undoTime), byteSize(e.Size()), project,
			termtext.Cut(termtext.Line(e.Command), 60), u.contents(e))
	}
	return table.Flush()
}

// contents counts an entry's items and names the first few.
func (u *undoRun) contents(e *undo.Entry) string {
	const named = 3
	var names []string
	for _, item := range e.Items[:min(named, len(e.Items))] {
		names = append(names, termtext.Cut(u.itemName(item), 60))
	}
	if len(e.Items) > named {
		names = append(names, "…")
	}
	text := fmt.Sprintf("%s (%s)", countItems(e.Items), strings.Join(names, ", "))
	if e.Gap != "" {
		text += " [partial]"
	}
	return text
}

func countItems(items []undo.Item) string {
	nouns := []string{"file", "folder", "staged file", "ref"}
	counts := make([]int, len(nouns))
	for _, item := range items {
		counts[max(0, slices.Index([]undo.Kind{undo.File, undo.Folder, undo.Staged, undo.Ref}, item.Kind))]++
	}
	var parts []string
	for i, n := range counts {
		if n > 0 {
			parts = append(parts, termtext.Count(n, nouns[i]))
		}
	}
	return strings.Join(parts, ", ")
}

func (u *undoRun) itemName(item undo.Item) string {
	name := item.Location()
	if rest, ok := fspath.Below(u.here, name); ok && rest != "" {
		name = rest
	}
	switch {
	case item.Kind == undo.Folder:
		name += "/"
	case item.Kind == undo.Staged:
		name = "staged " + name
	case item.Name == undo.StashRef:
		name = "stash " + item.Text
	case item.Kind == undo.Ref:
		name = strings.Replace(item.Name, "refs/heads/", "branch ", 1)
	}
	return termtext.Line(name)
}

func (u *undoRun) printPlan(plan *undo.Plan) error {
	var done []undo.Item
	var lines, failures []string
	for _, s := range plan.Steps {
		line := "  " + u.itemName(s.Item)
		switch {
		case s.Err != nil:
			failures = append(failures, line+": "+termtext.Line(s.Err.Error()))
			continue
		case s.Branch != "":
			line += " (as " + termtext.Line(s.Branch) + ", since its own name cannot be moved safely)"
		case s.Replaces && s.Kind != undo.Ref:
			line += " (over the present version)"
		}
		done, lines = append(done, s.Item), append(lines, line)
	}
	e, verb := plan.Entry, "Restored"
	if u.dryRun {
		verb = "Would restore"
	}
	if len(done) > 0 {
		fmt.Fprintf(u.Stdout, "%s %s from the copy %s, taken %s before: %s\n%s", verb, countItems(done),
			e.ID, e.Time.Format(undoTime), termtext.Cut(termtext.Line(e.Command), 200), u.listing(lines))
	}
	if e.Gap != "" {
		fmt.Fprintf(u.Stdout, "This copy is partial: %s.\n", termtext.Line(e.Gap))
	}
	if plan.Backup != "" {
		if plan.Reversible {
			fmt.Fprintln(u.Stdout, `Another plain undo reverses this one. To go further back, pick a copy from "hookbelt undo --list".`)
		}
		fmt.Fprintf(u.Stdout, "What was there is saved. To get it back: hookbelt undo %s\n", plan.Backup)
	}
	if len(failures) > 0 {
		fmt.Fprintf(u.Stderr, "hookbelt undo: cannot restore from the copy %s:\n%s", e.ID, u.listing(failures))
		return ErrReported
	}
	return nil
}

func (u *undoRun) listing(lines []string) string {
	if more := len(lines) - undoLines; more > 1 && !u.dryRun {
		lines = append(lines[:undoLines], fmt.Sprintf("  and %d more", more))
	}
	return strings.Join(lines, "\n") + "\n"
}

func byteSize(n int64) string {
	if n < 1024 {
		return fmt.Sprintf("%d B", n)
	}
	size, unit := float64(n)/1024, 0
	for ; size >= 1024 && unit < 2; unit++ {
		size /= 1024
	}
	return fmt.Sprintf("%.1f %cB", size, "KMG"[unit])
}
