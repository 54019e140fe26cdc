package hooktest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"hookbelt/internal/host/hook"
)

// patience ends a program that hangs. It is no measure of speed.
const patience = 10 * time.Minute

// Result is what a program did.
type Result struct {
	Stdout, Stderr string
	Code           int
}

func (r Result) String() string {
	return fmt.Sprintf("exit %d\nstdout: %s\nstderr: %s", r.Code, r.Stdout, r.Stderr)
}

// Command prepares a program to run in the project, in the sandbox's
// environment.
func (s *Sandbox) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = s.Project, s.Environ()
	return cmd
}

// Exec runs a command to its end. An exit code is a result and no failure.
func (s *Sandbox) Exec(cmd *exec.Cmd) Result {
	s.t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, 30*time.Second
	Must(s.t, cmd.Start())
	defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
	err := cmd.Wait()
	r := Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		s.t.Fatalf("%s: %v\n%s", cmd, err, r)
	}
	return r
}

// Run runs one of hookbelt's binaries, as in Run("hookbelt", nil, "version").
func (s *Sandbox) Run(binary string, stdin []byte, args ...string) Result {
	s.t.Helper()
	cmd := s.Command(Binary(s.t, binary), args...)
	cmd.Stdin = bytes.NewReader(stdin)
	return s.Exec(cmd)
}

// Hook gives a payload to a hook binary and returns its answer.
func (s *Sandbox) Hook(binary string, payload Payload) hook.Output {
	s.t.Helper()
	return s.Answer(s.Run(binary, payload))
}

// Answer decodes what a hook printed. The test fails unless the hook exited 0
// and printed either nothing or a single hook.Output.
func (s *Sandbox) Answer(r Result) hook.Output {
	s.t.Helper()
	out, err := decodeAnswer(r)
	if err != nil {
		s.t.Fatalf("%v\n%s", err, r)
	}
	return out
}

func decodeAnswer(r Result) (out hook.Output, err error) {
	if r.Code != 0 {
		return out, errors.New("the hook failed")
	}
	if r.Stdout == "" {
		return out, nil
	}
	dec := json.NewDecoder(strings.NewReader(r.Stdout))
	dec.DisallowUnknownFields()
	if err := dec.Decode(&out); err != nil {
		return out, fmt.Errorf("stdout is not a hook's answer: %w", err)
	}
	if strings.TrimSpace(r.Stdout[dec.InputOffset():]) != "" {
		return out, errors.New("stdout holds more than the answer")
	}
	return out, nil
}

// Verdict reads a guard's answer as "pass", "ask" or "deny", with its reason.
func Verdict(out hook.Output) (verdict, reason string) {
	if out.Specific == nil || out.Specific.PermissionDecision == "" {
		return "pass", ""
	}
	return out.Specific.PermissionDecision, out.Specific.Reason
}
