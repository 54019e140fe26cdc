// Command formatter runs after each tool call. Besides formatting what Claude
// wrote, it takes undo's and the audit log's steps, since one process is quicker
// than three.
package main

import "hookbelt/internal/host/after"

func main() { after.Main() }
