// Command file-guard judges the calls of Claude Code's file tools, and of MCP's.
package main

import (
	"hookbelt/internal/guard"
	"hookbelt/internal/host/before"
)

func main() { before.Main((*guard.Guard).FileTool) }
