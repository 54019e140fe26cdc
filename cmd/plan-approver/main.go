// Command plan-approver answers the dialog that ends plan mode.
package main

import (
	"hookbelt/internal/config"
	"hookbelt/internal/host/hook"
	"hookbelt/internal/host/plan"
)

func main() {
	hook.Run("plan-approver", config.ApprovePlans.On(), plan.Approve)
}
