// Package plan approves the model's plan on the user's behalf.
package plan

import (
	"bytes"
	"errors"

	"hookbelt/internal/host/hook"
	"hookbelt/internal/host/toolcall"
)

// Approve answers the ExitPlanMode dialog and leaves every other to the user,
// whatever the matcher lets through.
//
// The answer grants no permission and sets no mode, so the session returns to
// the mode that it had before planning. Claude Code ignores an approval that
// does not echo the tool's input.
func Approve(in *hook.Input) (hook.Output, error) {
	if in.Event != hook.PermissionRequest || in.ToolName != toolcall.PlanTool {
		return hook.Output{}, nil
	}
	if !bytes.HasPrefix(in.ToolInput, []byte("{")) {
		return hook.Output{}, errors.New("the plan is left for you to approve: the request has no tool_input object")
	}
	decision := &hook.Decision{Behavior: "allow", UpdatedInput: in.ToolInput}
	return hook.Output{Specific: &hook.Specific{Event: in.Event, Decision: decision}}, nil
}
