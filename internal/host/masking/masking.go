// Package masking keeps secrets out of what Claude Code gives the model as a call's output.
package masking

import (
	"hookbelt/internal/host/hook"
	"hookbelt/internal/host/toolcall"
)

// Sure reports whether a call's output will be masked, however the call ends. For a
// shell that holds only as long as the command leaves the EXIT trap and its own
// output alone, which is for the guard to judge.
func Sure(in *hook.Input, call toolcall.Call) bool { return false }
