package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/dev/release"
	"hookbelt/internal/sys/platform"
)

func adviseRegistering(dir string) {
	fmt.Printf(`
Not installed yet: claude is not on the PATH. Once Claude Code is installed, run

  claude plugin marketplace add %s
  claude plugin install %s
`, quote(dir), plugin)
}

func advisePath(dir string) {
	bin := filepath.Join(dir, "bin")
	switch {
	case slices.Contains(filepath.SplitList(os.Getenv("PATH")), bin):
		fmt.Println("\nhookbelt is on your PATH. Try: hookbelt doctor")
	case platform.Is(platform.Windows):
		fmt.Printf("\nTo put hookbelt on your PATH, run this in PowerShell and open a new terminal:\n\n"+
			"  [Environment]::SetEnvironmentVariable('Path', [Environment]::GetEnvironmentVariable('Path', 'User') + %s, 'User')\n", quote(";"+bin))
	case filepath.Base(os.Getenv("SHELL")) == "fish":
		fmt.Printf("\nTo put hookbelt on your PATH, run:\n\n  fish_add_path %s\n", quote(bin))
	default:
		fmt.Printf("\nTo put hookbelt on your PATH, add this to your shell's start-up file:\n\n  export PATH=\"$PATH\":%s\n", quote(bin))
	}
}

func adviseUninstalling(dir string) {
	call, remove := "", "rm -r"
	if platform.Is(platform.Windows) {
		call, remove = "& ", "Remove-Item -Recurse"
	}
	fmt.Printf(`
To uninstall (the first line deletes the undo copies):

  %s%s undo --purge
  claude plugin marketplace remove hookbelt
  %s %s
`, call, quote(filepath.Join(dir, release.Native().BinaryPath("hookbelt"))), remove, quote(dir))
}

// quote makes a path safe to paste into this system's shell.
func quote(path string) string {
	if platform.Is(platform.Windows) {
		return "'" + strings.ReplaceAll(path, "'", "''") + "'"
	}
	quoted, _ := syntax.Quote(path, syntax.LangBash) // fails only on a NUL, which no path holds
	return quoted
}
