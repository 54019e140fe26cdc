package hooktest

import (
	"encoding/json"
	"strings"
	"testing"

	"hookbelt/internal/dev/release"
)

func TestPayloadMovesIntoTheSandbox(t *testing.T) {
	s := New(t)
	p := s.Payload("PreToolUse-Edit").With("tool_input.new_string", "a && b").With("prompt_id", nil)
	in := p.Input()
	var edit struct {
		Path string `json:"file_path"`
		New  string `json:"new_string"`
	}
	Must(t, json.Unmarshal(in.ToolInput, &edit))
	if in.Cwd != s.Project || in.PromptID != "" || edit.Path != s.Path("a.txt") || edit.New != "a && b" {
		t.Errorf("got %s", p)
	}
}

func TestOnlyACleanAnswerIsAccepted(t *testing.T) {
	for r, clean := range map[Result]bool{
		{}:                                    true,
		{Stdout: `{"systemMessage":"a"}`}:     true,
		{Code: 2}:                             false,
		{Stdout: "\a{}"}:                      false,
		{Stdout: `{"systemMessage":"a"}{}`}:   false,
		{Stdout: `{"systemMessage":"a`}:       false,
		{Stdout: `{"system_message":"typo"}`}: false,
	} {
		if _, err := decodeAnswer(r); (err == nil) != clean {
			t.Errorf("%s\ngot error %v", r, err)
		}
	}
}

func TestSandboxHidesTheEnvironment(t *testing.T) {
	t.Setenv("GIT_DIR", "elsewhere")
	s := New(t)
	s.InitRepo(map[string]string{"a.txt": "one\n"})
	s.Write("a.txt", "two\n")
	if got := s.Git("status", "--short", "--branch"); got != "## main\n M a.txt" {
		t.Errorf("status is %q", got)
	}
	if env := strings.Join(s.Environ(), " "); strings.Contains(env, "elsewhere") {
		t.Errorf("the environment is %s", env)
	}
}

// BenchmarkNoise compares the empty program with itself. The distance of the
// ratio from 1 is the error of every other comparison on this machine.
func BenchmarkNoise(b *testing.B) {
	New(b).Compare(b, Contender{Name: "same", Argv: []string{build(b, release.Native(), "./internal/dev/hooktest/testdata/empty")}})
}
