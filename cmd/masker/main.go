// Command masker is the hook that has each Bash call mask its own output where no
// hook can. With arguments, it is the program that those calls run.
package main

import (
	"fmt"
	"os"

	"hookbelt/internal/host/hook"
	"hookbelt/internal/host/masking"
)

func main() {
	if len(os.Args) < 2 {
		hook.Run("masker", true, masking.Install) // Install reads the option itself
	} else if err := masking.Command(os.Args[1:], os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "hookbelt masker:", err)
		os.Exit(1)
	}
}
