package format

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"hookbelt/internal/format/fmttool"
	"hookbelt/internal/sys/wordlist"
)

const (
	runLimit  = 10 * time.Second
	maxOutput = 8 * fmttool.MaxFile
)

// output is what a program that came to its own end left behind.
type output struct {
	stdout, stderr string
	code           int
	// unread marks a program that left some of its input.
	unread bool
}

// execute runs a tool, with no shell. An exit code is no error.
func execute(ctx context.Context, tool *fmttool.Choice, args []string, input string) (output, error) {
	ctx, cancel := context.WithTimeout(ctx, runLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, tool.Program[0], slices.Concat(tool.Program[1:], args)...)
	cmd.Dir = tool.Dir
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), isWithheld), tool.Env...)
	cmd.WaitDelay = time.Second // a daemon that it started may hold the pipes
	if err := confine(cmd); err != nil {
		return output{}, err
	}

	// The read end stays open here, to show whether the input was taken.
	r, w, err := os.Pipe()
	if err != nil {
		return output{}, fmt.Errorf("could not be started: %w", err)
	}
	defer func() { _ = r.Close() }()
	go func() {
		_, _ = io.WriteString(w, input) // fails if the tool is gone
		_ = w.Close()
	}()
	stdout, stderr := &cappedBuffer{overflow: cancel}, &cappedBuffer{overflow: cancel}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = r, stdout, stderr

	err = cmd.Run()
	left, _ := r.Read(make([]byte, 1))
	if err := fault(ctx, err, stdout.full || stderr.full); err != nil {
		return output{unread: left > 0}, err
	}
	return output{stdout.text.String(), stderr.text.String(), cmd.ProcessState.ExitCode(), left > 0}, nil
}

// fault words why a program did not come to its own end, or is nil if it did.
func fault(ctx context.Context, err error, overflowed bool) error {
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case overflowed:
		return errors.New("printed without end, and was stopped")
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return errors.New("did not finish in time, and was stopped")
	case ctx.Err() != nil:
		return ctx.Err()
	case exited && !exit.Exited():
		return fmt.Errorf("crashed: %w", err)
	case err != nil && !exited:
		return fmt.Errorf("could not be run: %w", err)
	}
	return nil
}

// isWithheld picks the variables that a formatter does not get: the plugin's
// options, which include a token, and those that would force colours.
func isWithheld(variable string) bool {
	return wordlist.HasAnyPrefix(variable, "CLAUDE_PLUGIN_OPTION_", "FORCE_COLOR=", "CLICOLOR_FORCE=")
}

type cappedBuffer struct {
	text     strings.Builder
	full     bool
	overflow func()
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if b.full = b.full || b.text.Len()+len(p) > maxOutput; b.full {
		b.overflow()
		return 0, io.ErrShortWrite
	}
	return b.text.Write(p)
}
