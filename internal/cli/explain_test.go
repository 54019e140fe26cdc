//go:build unix

package cli_test

import (
	"encoding/json"
	"strings"
	"testing"

	"hookbelt/internal/config"
	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/hooktest"
)

func TestExplain(t *testing.T) {
	t.Parallel()
	w := guardtest.Dirty(t)
	const command = "cd src && rm -r ../drafts"
	_, reason := hooktest.Verdict(w.Hook("bash-guard", w.Payload("PreToolUse-Bash").With("tool_input.command", command)))
	firstLine, _, _ := strings.Cut(reason, "\n")

	text := w.Run("hookbelt", nil, "explain", command).Stdout
	for _, want := range []string{"delete    " + w.Path("drafts") + " (recursively)", "ran git status", "ask: " + firstLine} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from\n%s", want, text)
		}
	}
	var got struct{ Verdict, Rule, Reason string }
	hooktest.Must(t, json.Unmarshal([]byte(w.Run("hookbelt", []byte(command), "explain", "-", "--json").Stdout), &got))
	if got.Verdict != "ask" || got.Rule != "files.only-copy" || got.Reason != reason || !w.Exists("drafts") {
		t.Errorf("got %+v", got)
	}
}

func TestExplainKnowsASessionsOwnFiles(t *testing.T) {
	t.Parallel()
	w := guardtest.Dirty(t)
	call := func(event, command string) hooktest.Payload {
		return w.Payload(event+"-Bash").With("tool_input.command", command).With("tool_use_id", command)
	}
	const create, remove = "mkdir mine && echo x > mine/a", "rm -r mine"
	w.Hook("bash-guard", call("PreToolUse", create))
	w.Exec(w.Command("sh", "-c", create))
	w.Hook("formatter", call("PostToolUse", create))

	verdict := func(args ...string) string {
		var got struct{ Verdict string }
		hooktest.Must(t, json.Unmarshal([]byte(w.Run("hookbelt", nil, append([]string{"explain", "--json", remove}, args...)...).Stdout), &got))
		return got.Verdict
	}
	if outside, inside := verdict(), verdict("--session", hooktest.SessionID[:8]); outside != "ask" || inside != "pass" {
		t.Errorf("explain says %s without the session and %s with it", outside, inside)
	}
	if got, _ := hooktest.Verdict(w.Hook("bash-guard", call("PreToolUse", remove))); got != "pass" {
		t.Errorf("the hook says %s", got)
	}
}

func TestExplainCountsOnMaskingAsTheHookDoes(t *testing.T) {
	t.Parallel()
	w := guardtest.Clean(t)
	w.Write(".env", "DB_PASSWORD=plum-otter-4417\n")
	check := func(when, want string) {
		t.Helper()
		var got struct{ Verdict string }
		hooktest.Must(t, json.Unmarshal([]byte(w.Run("hookbelt", nil, "explain", "--json", "cat .env").Stdout), &got))
		hooks, _ := hooktest.Verdict(w.Hook("bash-guard", w.Payload("PreToolUse-Bash").With("tool_input.command", "cat .env")))
		if got.Verdict != want || hooks != want {
			t.Errorf("%s: explain says %s and the hook %s", when, got.Verdict, hooks)
		}
	}
	w.Setenv("CLAUDE_CODE_SESSION_ID", hooktest.SessionID)
	check("without the trap", "ask")
	w.Setenv("CLAUDE_ENV_FILE", w.Write("../session-env/hook.sh", ""))
	w.Run("formatter", w.Payload("SessionStart-startup"), "masker")
	check("with the trap", "pass")
	w.Unsetenv("CLAUDE_CODE_SESSION_ID")
	check("from a terminal", "pass")
	w.SetOption(config.MaskSecrets, "false")
	check("with the option off", "ask")
}

func TestHelpAndMisuse(t *testing.T) {
	t.Parallel()
	s := hooktest.New(t)
	for _, c := range []struct {
		args []string
		code int
		says string
	}{
		{nil, 0, "explain  Show what the guards make"},
		{[]string{"help", "explain"}, 0, "--shell NAME"},
		{[]string{"version"}, 0, "hookbelt " + hooktest.Source(t).Version},
		{[]string{"explain", "ls"}, 0, "Verdict\n  pass"},
		{[]string{"explain", "rm", "-rf"}, 2, "Usage: hookbelt explain"},
		{[]string{"explain", "--shell", "fish", "ls"}, 2, `unknown shell "fish"`},
		{[]string{"forget"}, 2, `unknown command "forget"`},
	} {
		if r := s.Run("hookbelt", nil, c.args...); r.Code != c.code || !strings.Contains(r.Stdout+r.Stderr, c.says) {
			t.Errorf("%q: %s", c.args, r)
		}
	}
}
