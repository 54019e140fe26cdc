// Audit-log is the hook that records tool calls and changes of settings.
package main

import (
	"hookbelt/internal/audit"
	"hookbelt/internal/host/after"
	"hookbelt/internal/host/hook"
)

func main() { hook.Run("audit-log", audit.Enabled(), after.Handle) }
