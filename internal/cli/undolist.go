package cli

import (
	"cmp"
	"fmt"
	"slices"
	"text/tabwriter"

	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/undo/net"
	"hookbelt/internal/undo/store"
)

const undoTime = "2006-01-02 15:04:05"

func (u *undoRun) printList(args []string) error {
	u.warnOfDamage()
	h := u.history
	entries := h.Entries
	if !u.all && len(args) == 0 {
		entries = h.InProject()
	}
	table := tabwriter.NewWriter(u.Stdout, 0, 0, 2, ' ', 0)
	rows := 0
	for _, e := range entries {
		changes, count := e.Changes, e.Count
		if len(args) > 0 {
			changes = h.At(e, u.absolute(args)[0])
			if count = len(changes); count == 0 {
				continue
			}
		}
		if rows++; rows == 1 {
			fmt.Fprintln(table, "ID\tTIME\tKIND\tSESSION\tCOMMAND\tFILES")
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", termtext.Line(e.ID), e.Time.Format(undoTime), u.kindOf(e, changes),
			termtext.Line(cmp.Or(e.Session[:min(len(e.Session), 8)], "-")), termtext.Cut(termtext.Line(cmp.Or(e.Command, "-")), 60), u.contents(e, changes, count))
	}
	if rows == 0 {
		fmt.Fprintln(u.Stdout, "No change is recorded.")
	}
	return table.Flush()
}

func (u *undoRun) kindOf(e *store.Entry, changes []store.Change) string {
	switch {
	case e.Cause == store.Outside || e.Cause == store.Restore:
		return e.Cause.String()
	case u.history.Restored(e):
		return "restored"
	case slices.ContainsFunc(changes, func(c store.Change) bool { return c.Loss != store.NoLoss }):
		return "loss"
	}
	return "edit"
}

func (u *undoRun) contents(e *store.Entry, changes []store.Change, count int) string {
	var names []string
	for _, c := range changes[:min(len(changes), 3)] {
		names = append(names, net.Describe(c, u.history.Here))
	}
	text := net.FirstOf(names, 3)
	if count > len(names) {
		text += fmt.Sprintf(" and %d more", count-len(names))
	}
	if e.Gap != "" || slices.ContainsFunc(changes, func(c store.Change) bool { return !c.Before.Kept() }) {
		text += " [partial]"
	}
	return text
}
