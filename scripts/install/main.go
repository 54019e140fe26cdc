// Command install builds the plugin for this machine and installs it in Claude
// Code. Claude Code runs a local plugin in place, so the build goes to its
// config folder and the checkout is not needed afterwards.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"hookbelt/internal/dev/release"
	"hookbelt/internal/sys/state"
)

const usage = `usage: go run ./scripts/install

Builds hookbelt for this machine and installs it in Claude Code. Run it again to
upgrade; your options are kept. CLAUDE_CONFIG_DIR chooses the config folder.
`

func main() {
	if len(os.Args) > 1 {
		fmt.Fprint(os.Stderr, usage)
		if os.Args[1] != "-h" && os.Args[1] != "--help" {
			os.Exit(2)
		}
		return
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "install:", err)
		os.Exit(1)
	}
}

func run() error {
	source, err := release.Find()
	if err != nil {
		return err
	}
	if state.ConfigDir() == "" {
		return errors.New("nowhere to install: neither CLAUDE_CONFIG_DIR nor a home folder is set")
	}
	dir, err := filepath.Abs(filepath.Join(state.ConfigDir(), "hookbelt-plugin"))
	if err != nil {
		return err
	}
	fmt.Printf("Building hookbelt %s for %s. The first build can take a minute.\n", source.Version, release.Native())
	if err := source.Replace(release.Native(), dir, demonstrate); err != nil {
		return err
	}
	fmt.Printf("\nThe plugin is in %s. It does not need this checkout.\n", dir)

	if _, err := exec.LookPath("claude"); err != nil {
		adviseRegistering(dir)
	} else if err := register(dir); err != nil {
		return err
	}
	advisePath(dir)
	adviseUninstalling(dir)
	return nil
}
