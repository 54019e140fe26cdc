// Command bash-guard runs before each call of a tool that takes a command line.
package main

import "hookbelt/internal/host/before"

func main() { before.Main() }
