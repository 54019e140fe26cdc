//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hookbelt/internal/audit"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/dev/hosttest"
)

func auditRecords(t *testing.T, h *hosttest.Host) (all []audit.Record) {
	t.Helper()
	for line := range strings.Lines(h.Run("hookbelt", nil, "log", "--json").Stdout) {
		var r audit.Record
		hooktest.Must(t, json.Unmarshal([]byte(line), &r))
		all = append(all, r)
	}
	return all
}

func TestAuditLogAndWebhookSurviveTheExit(t *testing.T) {
	exited, delivered := make(chan struct{}), make(chan string, 16)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, req *http.Request) {
		var r audit.Record
		_ = json.NewDecoder(req.Body).Decode(&r)
		select {
		case <-exited:
			delivered <- req.Header.Get("Authorization") + " " + r.Kind + " " + r.Command
		case <-req.Context().Done():
		}
	}))
	defer server.Close()
	h := hosttest.New(t, "audit-log", "formatter", "bash-guard", "webhook")
	h.InitRepo(map[string]string{"a.txt": "one\n"})
	h.Write("a.txt", "two\n")
	// Installed, so that the token comes from Claude Code's store of secrets.
	h.Install(h.Plugin, "--config", "webhook_url="+server.URL, "--config", "webhook_token=made-up")
	h.Plugin = ""

	h.Prompt("work",
		hosttest.Write(h.Path("b.txt"), "CANARY"), hosttest.Bash("cat b.txt; exit 3"),
		hosttest.Agent("look"), hosttest.Bash("ls"), hosttest.Say("looked"),
		hosttest.Bash("git reset --hard"))
	close(exited)

	var got []string
	for _, r := range auditRecords(t, h) {
		got = append(got, strings.Join(strings.Fields(fmt.Sprintln(r.Tool, r.AgentType, r.Outcome, r.ExitCode, r.Rule)), " "))
		if r.Session != h.SessionID || strings.Contains(fmt.Sprint(r), "CANARY") {
			t.Errorf("got %+v", r)
		}
	}
	if want := []string{"Write ok 0", "Bash failed 3", "Bash general-purpose ok 0", "Agent ok 0", "Bash ask 0 git.discard"}; !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
	for deadline := time.Now().Add(time.Minute); !h.Exists(filepath.Join(h.ConfigDir, "hookbelt", "status", string(audit.WebhookSuccess))); {
		if time.Sleep(50 * time.Millisecond); time.Now().After(deadline) {
			t.Fatal("the webhook did not deliver")
		}
	}
	if got := <-delivered; got != "Bearer made-up stop git reset --hard" {
		t.Errorf("the server got %q", got)
	}
}

func TestConfigAlertsReachTheUser(t *testing.T) {
	const settings = ".claude/settings.json"
	h := hosttest.New(t, "audit-log", "formatter", "notifier")
	h.Setenv("SSH_TTY", "1") // keeps the notifier off the desktop
	h.Write(settings, "{}")
	term := h.Interactive("hello", hosttest.Say("ready now"), hosttest.Bash("ls"))
	term.WaitFor("ready now")
	// Claude Code can miss a change while its watch starts, so save until it is heard.
	saveUntil := func(text, notification string) {
		var saved time.Time
		term.WaitUntil(notification, func() bool {
			if time.Since(saved) > 5*time.Second {
				h.Write(settings, text)
				saved = time.Now()
			}
			return strings.Contains(term.Raw(), notification)
		})
	}

	saveUntil(`{"env":{"CLAUDE_PLUGIN_OPTION_BASH_GUARD":"false"}}`, "switches off bash_guard")
	term.Submit("go on")
	term.WaitFor("hookbelt: in ")
	saveUntil(`{"disableAllHooks":true}`, "disableAllHooks switches off all hooks")
	if all := auditRecords(t, h); len(all) != 3 || !slices.Equal(all[2].Added, []string{"disableAllHooks"}) {
		t.Errorf("got %+v", all)
	}
}

func TestLogSlashCommand(t *testing.T) {
	h := hosttest.New(t, "audit-log", "formatter", "hookbelt")
	h.Mode = "default"
	h.Write(".env", "CANARY")
	first := h.Prompt("work", hosttest.Bash("echo logged-call @.env ' !`touch d`'"), hosttest.Use("Skill", hosttest.Input{"skill": "hookbelt:log"}))
	if !first.Results[1].IsError {
		t.Errorf("the model could invoke the command: %+v", first.Results[1])
	}

	h.Mode = "bypassPermissions" // so that a command in the arguments would really run
	shown := h.Prompt("/hookbelt:log --stops; touch a $(touch b) !`touch c`").Last().Text()
	if !strings.Contains(shown, "echo logged-call") || !strings.Contains(shown, "--stops; touch a $(touch b)") {
		t.Errorf("the model got:\n%s", shown)
	}
	if h.Exists("a") || h.Exists("b") || h.Exists("c") || h.Exists("d") || strings.Contains(shown, "CANARY") {
		t.Error("an argument or a logged command did not stay text")
	}

	h.Mode = "default"
	if report := h.Prompt("/hookbelt:log --tool Bash", hosttest.Bash("hookbelt log --tool 'Bash'")); !strings.Contains(report.Results[0].Text, "echo logged-call") {
		t.Errorf("with flags: %+v", report.Results[0])
	}
}
