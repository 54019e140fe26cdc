// Command audit-log records changes of settings, and clears away old records when a
// session starts.
package main

import (
	"hookbelt/internal/audit"
	"hookbelt/internal/audit/recorder"
	"hookbelt/internal/host/hook"
)

func main() { hook.Run("audit-log", audit.Enabled(), recorder.Handle) }
