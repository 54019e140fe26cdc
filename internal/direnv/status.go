package direnv

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
)

// State is how direnv stands towards a folder.
type State int

// The states, from the least set up to the most.
const (
	Missing State = iota // direnv is not on the PATH
	NoFile               // no .envrc governs the folder
	Blocked              // it has not been allowed since it last changed, or was denied
	Allowed
)

// Status is what Inspect found.
type Status struct {
	State State
	File  string // the .envrc, if there is one
}

// Inspect asks direnv about a folder. It evaluates nothing.
func Inspect(ctx context.Context, dir string) (Status, error) {
	out, err := command(ctx, dir, "status").CombinedOutput() // --json is newer than some distributions' direnv
	if errors.Is(err, exec.ErrNotFound) {
		return Status{State: Missing}, nil
	}
	if err != nil {
		return Status{}, fmt.Errorf("direnv status in %q: %s (%w)", dir, uncoloured(string(out)), err)
	}
	status := Status{State: NoFile}
	for line := range strings.Lines(string(out)) {
		line = strings.TrimRight(line, "\r\n")
		if path, ok := strings.CutPrefix(line, "Found RC path "); ok {
			status = Status{Blocked, path}
		}
		if line == "Found RC allowed 0" || line == "Found RC allowed true" {
			status.State = Allowed
		}
	}
	return status, nil
}
