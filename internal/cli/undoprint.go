package cli

import (
	"fmt"
	"strings"

	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/undo"
	"hookbelt/internal/undo/net"
)

func (u *undoRun) printPlan(plan *undo.Plan) error {
	var done, left []string
	for _, s := range plan.Steps {
		line := "  " + net.Describe(s.Change, u.history.Here)
		switch {
		case s.Err != nil:
			left = append(left, line+": "+termtext.Line(s.Err.Error()))
		case s.Left != "":
			left = append(left, line+" "+string(s.Left))
		default:
			done = append(done, line)
		}
	}
	if len(done) > 0 {
		fmt.Fprintf(u.Stdout, "Restored from %s:\n%s\n", plan.Entries[0].ID, strings.Join(done, "\n"))
	}
	if len(left) > 0 {
		fmt.Fprintf(u.Stdout, "Left alone:\n%s\n", strings.Join(left, "\n"))
		return ErrReported
	}
	return nil
}
