// Audit-log is the hook that records tool calls and changes of settings.
package main

import (
	"hookbelt/internal/audit"
	"hookbelt/internal/audit/recorder"
	"hookbelt/internal/host/hook"
)

func main() { hook.Run("audit-log", audit.Enabled(), recorder.Handle) }
