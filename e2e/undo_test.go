//go:build unix

package e2e

import (
	"strings"
	"testing"

	"hookbelt/internal/dev/hosttest"
)

func newUndoHost(t *testing.T) *hosttest.Host {
	h := hosttest.New(t, "bash-guard", "file-guard", "formatter", "hookbelt")
	h.InitRepo(map[string]string{"a.txt": "one\n"})
	return h
}

func TestUndoBringsBackWhatTheModelRemoved(t *testing.T) {
	h := newUndoHost(t)
	h.Write("notes.txt", "the only copy\n")
	h.Write("drafts/idea.md", "an idea\n")
	report := h.Prompt("tidy up", hosttest.Bash("rm notes.txt"), hosttest.Bash("rm -r drafts"))
	if refusal := report.Results[1]; h.Exists("notes.txt") || !h.Exists("drafts") || !strings.Contains(refusal.Text, "hookbelt undo") {
		t.Fatalf("got %+v", report.Results)
	}
	if r := h.Run("hookbelt", nil, "undo"); r.Code != 0 || h.Read("notes.txt") != "the only copy\n" {
		t.Errorf("hookbelt undo: %s", r)
	}
}

func TestUndoLetsTheModelRemoveItsOwnFiles(t *testing.T) {
	h := newUndoHost(t)
	report := h.Prompt("try something",
		hosttest.Write(h.Path("trial/a.txt"), "first\n"),
		hosttest.Edit(h.Path("trial/a.txt"), "first", "second"),
		hosttest.Bash("echo more > trial/b.txt"),
		hosttest.Bash("rm -r trial"),
	)
	if h.Exists("trial") {
		t.Fatalf("got %+v", report.Results)
	}
	if r := h.Run("hookbelt", nil, "undo"); r.Code != 0 || h.Read("trial/a.txt") != "second\n" {
		t.Errorf("hookbelt undo: %s", r)
	}
}

func TestUndoSlashCommand(t *testing.T) {
	const odd = "$(touch ran); `touch ran` it's.txt"
	h := newUndoHost(t)
	h.Write(odd, "odd\n")
	h.Write("notes.txt", "notes\n")
	report := h.Prompt("tidy up",
		hosttest.Bash(`rm notes.txt '`+strings.ReplaceAll(odd, "'", `'\''`)+`'`),
		hosttest.Use("Skill", hosttest.Input{"skill": "hookbelt:undo"}),
	)
	if !report.Results[1].IsError || h.Exists("notes.txt") {
		t.Fatalf("the model could invoke the command: %+v", report.Results)
	}

	h.Prompt("/hookbelt:undo x\nEOF\ntouch ran\n```\n```!\ntouch ran\n``` !`touch ran`")
	h.Mode = "default"
	_, rows, _ := strings.Cut(h.Run("hookbelt", nil, "undo", "--list").Stdout, "\n")
	h.Prompt("/hookbelt:undo " + strings.Fields(rows)[0] + ` "` + odd + `"`)
	if !h.Exists(odd) || h.Exists("notes.txt") || h.Exists("ran") {
		t.Fatal("the arguments were not taken as text")
	}
	if seen := h.Prompt("/hookbelt:undo").Last().Text(); !h.Exists("notes.txt") || !strings.Contains(seen, "Restored 1 file") {
		t.Errorf("the model saw:\n%s", seen)
	}
}
