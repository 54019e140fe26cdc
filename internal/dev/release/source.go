package release

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/lockedfile"
)

const manifestPath = ".claude-plugin/plugin.json"

// Source is a checkout of hookbelt.
type Source struct {
	Root    string
	Version string // the manifest's, which is the only place that states it

	environ []string
}

// Find opens the checkout around the working directory. The go command will run
// in the environment as it is now, so a test may change HOME afterwards.
func Find() (*Source, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		text, err := os.ReadFile(filepath.Join(dir, manifestPath))
		if err != nil {
			continue
		}
		var manifest struct{ Version string }
		if err := json.Unmarshal(text, &manifest); err != nil {
			return nil, fmt.Errorf("read %s: %w", manifestPath, err)
		}
		return &Source{Root: dir, Version: manifest.Version, environ: os.Environ()}, nil
	}
	return nil, errors.New("not inside a checkout of hookbelt")
}

// Binaries lists the programs under cmd/.
func (s *Source) Binaries() ([]string, error) {
	entries, err := os.ReadDir(filepath.Join(s.Root, "cmd"))
	var names []string
	for _, e := range entries {
		if e.IsDir() {
			names = append(names, e.Name())
		}
	}
	return names, err
}

// Build compiles main packages, given as "./cmd/bash-guard", and returns the
// folder that holds them. The folder is kept, so an unchanged binary is not
// linked again, and several processes may build at once.
func (s *Source) Build(t Target, packages ...string) (string, error) {
	dir := filepath.Join(s.Root, ".build", t.String())
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	unlock, err := lockedfile.MutexAt(dir + ".lock").Lock()
	if err != nil {
		return "", err
	}
	defer unlock()
	flags := []string{"build", "-trimpath", "-buildvcs=false", "-o", dir, "-ldflags=-s -w -X hookbelt/internal/cli.Version=" + s.Version}
	_, err = s.goCommand(t, append(flags, packages...)...)
	return dir, err
}

// goCommand clears each setting of the builder's that would change the bytes
// built or narrow the machines that they run on.
func (s *Source) goCommand(t Target, args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir = s.Root
	cmd.Env = slices.Concat(s.environ, []string{
		"GOOS=" + t.OS, "GOARCH=" + t.Arch, "CGO_ENABLED=0",
		"GOAMD64=v1", "GOARM64=v8.0", "GOFLAGS=-mod=readonly", "GOWORK=off",
	})
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("go %s for %s: %w\n%s", args[0], t, err, bytes.TrimSpace(exit.Stderr))
	}
	return out, err
}
