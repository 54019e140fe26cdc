package hook

import (
	"encoding/json"

	"hookbelt/internal/host/toolcall"
)

// Sample makes up the payload of an event about a call, with which to try a hook.
// It takes the call's tool, command and path.
func Sample(event Event, call toolcall.Call) Input {
	input, _ := json.Marshal(struct { // plain strings cannot fail
		Command  string `json:"command,omitempty"`
		FilePath string `json:"file_path,omitempty"`
	}{call.Command, call.Path})
	return Input{Event: event, ToolName: call.Tool, ToolInput: input}
}
