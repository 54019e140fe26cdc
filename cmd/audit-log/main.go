// Command audit-log records changes of settings, and clears away what has expired
// when a session starts.
package main

import (
	"context"

	"hookbelt/internal/audit"
	"hookbelt/internal/audit/recorder"
	"hookbelt/internal/host/hook"
	"hookbelt/internal/undo"
)

func main() {
	hook.RunSteps(
		hook.Step{Name: "audit-log", On: audit.Enabled(), Handle: recorder.Handle},
		hook.Step{Name: "undo", On: audit.Enabled(), Handle: expireCopies})
}

func expireCopies(in *hook.Input) (hook.Output, error) {
	if in.Event == hook.SessionStart {
		undo.Expire(context.Background())
	}
	return hook.Output{}, nil
}
