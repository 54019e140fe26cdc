// Webhook POSTs the audit record on its standard input to webhook_url. The
// audit log and the guards start it; Claude Code does not.
package main

import (
	"fmt"
	"os"

	"hookbelt/internal/audit/webhook"
)

func main() {
	if err := webhook.Run(os.Stdin); err != nil {
		fmt.Fprintln(os.Stderr, "hookbelt webhook:", err)
		os.Exit(1)
	}
}
