// Package after is the one process that runs after a tool call, or its failure.
//
// Claude Code spends 2 to 3 ms on each handler and runs them in no order. So all
// that follows a call is done here, as steps in a fixed order with one answer.
package after

import (
	"hookbelt/internal/audit"
	"hookbelt/internal/audit/recorder"
	"hookbelt/internal/config"
	"hookbelt/internal/format"
	"hookbelt/internal/host/hook"
	"hookbelt/internal/undo"
)

// Main is the process's main function.
func Main() {
	hook.RunSteps(
		// Undo goes first, to see the files as the call left them.
		hook.Step{Name: "undo", On: config.Undo.On(), Handle: noteCreated},
		hook.Step{Name: "formatter", On: config.Formatter.On(), Handle: format.Handle},
		hook.Step{Name: "audit-log", On: audit.Enabled(), Handle: recorder.AfterCall},
	)
}

func noteCreated(in *hook.Input) (hook.Output, error) {
	undo.Confirm(in.SessionID, in.ToolUseID)
	return hook.Output{}, nil
}
