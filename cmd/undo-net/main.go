// Command undo-net takes undo's steps at the start of a session and around each
// turn. With arguments, it is the background process that finishes an inventory.
package main

import (
	"fmt"
	"os"

	"hookbelt/internal/host/turns"
)

func main() {
	if len(os.Args) < 2 {
		turns.Main()
	} else if err := turns.CatchUp(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "hookbelt undo-net:", err)
		os.Exit(1)
	}
}
