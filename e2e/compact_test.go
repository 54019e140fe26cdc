//go:build unix

package e2e

import (
	"strings"
	"testing"

	"hookbelt/internal/dev/hosttest"
)

func compactingHost(t *testing.T) *hosttest.Host {
	h := hosttest.New(t, "context-injector")
	h.Setenv("CLAUDE_CODE_ENABLE_TODO_TOOLS", "1")
	h.InitRepo(map[string]string{
		"CLAUDE.md":             "ROOT-RULE",
		"api/CLAUDE.md":         "API-RULE",
		".claude/hookbelt.toml": "[context]\ntext = 'PINNED-RULE'\n",
	})
	return h
}

// wantOnceAfterCompaction checks that each part is there, and that nothing repeats it.
func wantOnceAfterCompaction(t *testing.T, request hosttest.Request, parts ...string) {
	t.Helper()
	text := request.Text()
	for _, part := range parts {
		if n := strings.Count(text, part); n != 1 {
			t.Errorf("%q reached the model %d times", part, n)
		}
	}
	if t.Failed() {
		_, restored, _ := strings.Cut(text, "hookbelt restored")
		t.Logf("restored: %.2000s", restored)
	}
}

func TestManualCompactionTwice(t *testing.T) {
	h := compactingHost(t)
	h.Prompt("Add paging; my password is hunter2",
		hosttest.Use("TaskCreate", hosttest.Input{"subject": "Document it", "description": "in the README"}),
		hosttest.Write(h.Path("api/list.go"), "package api\n"),
		hosttest.Bash("git add -A && git commit -m 'Add the list'"),
		hosttest.Bash("echo TOOL-$((1+1)); exit 3"),
	)
	h.Resume("/compact")
	restored := []string{
		"Add paging; my password is [redacted]", "#1 (pending) Document it", "- api/list.go",
		"- " + h.Git("log", "-1", "--format=%h %s"), "[exit code 3] echo TOOL-", "API-RULE", "PINNED-RULE", "ROOT-RULE",
	}
	wantOnceAfterCompaction(t, h.Resume("Keep pages small").Last(), restored...)

	h.Resume("/compact")
	last := h.Resume("continue").Last()
	wantOnceAfterCompaction(t, last, append(restored, "[current request] Keep pages small")...)
	if text := last.Text(); strings.Contains(text, "hunter2") || strings.Contains(text, "TOOL-2") {
		t.Error("a secret or a tool's output came back")
	}
}

func TestAutomaticCompaction(t *testing.T) {
	h := compactingHost(t)
	full := hosttest.Write(h.Path("b.txt"), "b")
	full.InputTokens = hosttest.FullContext
	report := h.Prompt("Add paging", hosttest.Write(h.Path("api/list.go"), "package api\n"), full, hosttest.Say("finished"))
	wantOnceAfterCompaction(t, report.Last(), "[first and current request] Add paging", "- api/list.go", "- b.txt", "PINNED-RULE")
	// Claude Code may load this file again too, now or a request later.
	if !strings.Contains(report.Last().Text(), "[api/CLAUDE.md]\nAPI-RULE") {
		t.Error("the nested CLAUDE.md did not reach the model")
	}
}
