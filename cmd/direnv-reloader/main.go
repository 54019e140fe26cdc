// Command direnv-reloader is the hook that gives Bash calls direnv's
// environment. With arguments, it is the program that those calls consult.
package main

import (
	"fmt"
	"os"

	"hookbelt/internal/direnv"
	"hookbelt/internal/host/hook"
)

func main() {
	if len(os.Args) < 2 {
		hook.Run("direnv", true, direnv.Handle) // Handle reads the option itself
	} else if err := direnv.Command(os.Args[1:], os.Stdin, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "hookbelt direnv:", err)
		os.Exit(1)
	}
}
