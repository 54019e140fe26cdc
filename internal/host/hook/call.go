package hook

import (
	"github.com/tidwall/gjson"

	"hookbelt/internal/host/toolcall"
)

// Call is the tool call that the event is about. The error is toolcall.Parse's.
func (in *Input) Call() (toolcall.Call, error) { return toolcall.Parse(in.ToolName, in.ToolInput) }

// Ending is how a tool call ended.
type Ending uint8

// The endings.
const (
	Succeeded Ending = iota
	Failed
	Interrupted
	// InBackground is a command that has been answered for, and still runs.
	InBackground
)

// Ending tells how the call of a PostToolUse or PostToolUseFailure event ended.
func (in *Input) Ending() Ending {
	switch {
	case in.IsInterrupt || gjson.GetBytes(in.ToolResponse, "interrupted").Bool():
		return Interrupted
	case in.Event == PostToolUseFailure:
		return Failed
	case in.ToolName == toolcall.MonitorTool || gjson.GetBytes(in.ToolResponse, "backgroundTaskId").Str != "":
		return InBackground
	}
	return Succeeded
}

// ExitCode is the exit code of a command that failed, or 0 if none is given.
func (in *Input) ExitCode() int { return toolcall.ExitCode(in.Error) }
