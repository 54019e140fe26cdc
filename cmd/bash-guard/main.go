// Command bash-guard judges the command lines of Bash, Monitor and PowerShell.
package main

import (
	"hookbelt/internal/guard"
	"hookbelt/internal/host/before"
)

func main() { before.Main((*guard.Guard).Tool) }
