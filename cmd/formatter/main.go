// Command formatter runs after each tool call. Besides formatting what Claude
// wrote, it takes the steps of undo, masking and the audit log, since one process
// is quicker than four. With the argument "masker" it is masking's other half,
// which works from the shell.
package main

import (
	"os"

	"hookbelt/internal/host/after"
	"hookbelt/internal/host/masking"
)

func main() {
	if len(os.Args) > 1 && os.Args[1] == masking.Subcommand {
		masking.Main(os.Args[2:])
	} else {
		after.Main()
	}
}
