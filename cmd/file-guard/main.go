// Command file-guard runs before each call of a file tool or an MCP tool.
package main

import "hookbelt/internal/host/before"

func main() { before.Main() }
