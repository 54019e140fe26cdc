//go:build unix

package e2e

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/dev/hosttest"
)

// notifyHost is over SSH, so that no alert reaches the developer's desktop.
func notifyHost(t *testing.T) *hosttest.Host {
	t.Helper()
	h := hosttest.New(t, "notifier")
	h.InitRepo(nil)
	h.Setenv("SSH_CONNECTION", "192.0.2.1 1 192.0.2.2 22")
	h.Setenv("TERM_PROGRAM", "WarpTerminal")
	h.Write(filepath.Join(h.ConfigDir, "hookbelt.toml"), "[notify]\nmin_turn_seconds = 0\n")
	return h
}

func TestNotifierReachesTheTerminal(t *testing.T) {
	h := notifyHost(t)
	question := hosttest.Input{"question": "Which database?", "header": "DB", "multiSelect": false, "options": []hosttest.Input{
		{"label": "one", "description": "1"}, {"label": "two", "description": "2"},
	}}
	term := h.Interactive("go",
		hosttest.Use("Bash", hosttest.Input{"command": "until [ -e finish ]; do sleep 0.1; done", "run_in_background": true}),
		hosttest.Say("Work is under way."),
		hosttest.Say("Changed Vec<String>; all pass."),
		hosttest.Use("AskUserQuestion", hosttest.Input{"questions": []hosttest.Input{question}}),
		hosttest.Turn{Status: 400},
	)
	sequence := regexp.MustCompile("\x1b]777;notify;project \\(main\\);([^\a]*)\a")
	var want []string
	expect := func(alert string) {
		t.Helper()
		want = append(want, alert)
		var got []string
		term.WaitUntil(alert, func() bool {
			got = nil
			for _, match := range sequence.FindAllStringSubmatch(term.Raw(), -1) {
				got = append(got, match[1])
			}
			return len(got) >= len(want)
		})
		if !slices.EqualFunc(got, want, strings.HasSuffix) {
			t.Fatalf("the alerts are %q, want %q", got, want)
		}
	}

	term.WaitFor("Work is under way.")
	note := filepath.Join(h.ConfigDir, "hookbelt", "sessions", "*", "notify-turn.json")
	term.WaitUntil("the silent Stop", func() bool {
		notes, _ := filepath.Glob(note)
		return len(notes) == 1 && strings.Contains(h.Read(notes[0]), "under way")
	})
	h.Write("finish", "")
	expect(": Changed Vec<String>, all pass.")

	term.Submit("next step")
	expect("Claude has a question: Which database?")
	term.Keys("Enter")
	expect("Claude stopped on an error: API Error: 400 scripted failure")
}

func TestNotifierIsSilentUnderPrint(t *testing.T) {
	report := notifyHost(t).Prompt("go", hosttest.Say("ok"))
	ran := slices.ContainsFunc(report.Hooks, func(run hosttest.HookRun) bool { return run.Event == "Stop" && run.Outcome == "success" })
	if !ran || report.HookOutput("Stop") != "" {
		t.Errorf("the hooks were %+v", report.Hooks)
	}
}
