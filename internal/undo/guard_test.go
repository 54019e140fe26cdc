//go:build unix

package undo_test

import (
	"cmp"
	"testing"

	"hookbelt/internal/config"
)

// wantVerdict shows a command to the guard, and does not run it.
func (p project) wantVerdict(command, want string) {
	p.t.Helper()
	call := p.BeginBash(command)
	if call.Verdict != want {
		p.t.Errorf("%s: got %s %q, want %s", command, call.Verdict, call.Reason, want)
	}
	call.Decline()
}

func TestTheAgentMayRemoveOnlyItsOwnFiles(t *testing.T) {
	t.Parallel()
	const made = "mkdir -p gen/deep && echo 1 > gen/a.txt && echo 2 > gen/deep/b.txt"
	for _, c := range []struct{ name, agent, user, command, want string }{
		{name: "its folder", command: "rm -r gen", want: "pass"},
		{name: "after its own edit", agent: "sed -i.bak s/1/2/ gen/a.txt && rm gen/a.txt.bak", command: "rm -r gen", want: "pass"},
		{name: "after its own rename", agent: "mv gen renamed", command: "rm -r renamed", want: "pass"},
		{name: "made by a call that failed", agent: "mkdir more && touch more/x && false", command: "rm -r more", want: "pass"},
		{name: "a copy", agent: "cp -R drafts more", command: "rm -r more", want: "pass"},
		{name: "with the user's folder", command: "rm -r gen drafts", want: "ask"},
		{name: "the user added a file", user: "echo mine > gen/deep/mine", command: "rm -r gen", want: "ask"},
		{name: "the user replaced a file", user: "rm gen/a.txt; echo mine > gen/a.txt", command: "rm -r gen", want: "ask"},
		{name: "it moved a file there", agent: "mkdir more && mv notes.txt more/", command: "rm -r more", want: "ask"},
		{name: "it moved a folder", agent: "mv drafts more", command: "rm -r more", want: "ask"},
		{name: "it overwrote the files", agent: "echo new > drafts/idea.md; echo new > drafts/plan.md", command: "rm -r drafts", want: "ask"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := newProject(t, dirtyProject)
			p.Bash(made)
			p.Bash(cmp.Or(c.agent, "true"))
			p.User(c.user)
			p.wantVerdict(c.command, c.want)
		})
	}
}

func TestOwnFilesAreThoseOfOneSessionWithUndoOn(t *testing.T) {
	p := newProject(t, dirtyProject)
	p.WriteTool("gen/a.txt", "written\n")
	p.other("second").wantVerdict("rm -r gen", "ask")
	p.SetOption(config.Undo, "false")
	p.wantVerdict("rm -r gen", "ask")
	p.SetOption(config.Undo, "true")
	p.wantVerdict("rm -r gen", "pass")
}

func TestADeclinedCallCreatesNothing(t *testing.T) {
	p := newProject(t, dirtyProject)
	p.BeginBash("mkdir gen && echo 1 > gen/a.txt").Decline()
	p.User("mkdir gen; echo mine > gen/a.txt")
	p.wantVerdict("rm -r gen", "ask")
}

func TestAProgramThatChangesAProtectedFileIsToldOf(t *testing.T) {
	p := newProject(t, dirtyProject)
	p.wantSaid(p.Program("echo DEBUG=1 >> .env").Context, "protected .env")
}

func TestWithUndoOffNothingIsKept(t *testing.T) {
	p := newProject(t, dirtyProject)
	p.SetOption(config.Undo, "false")
	p.wantQuiet(p.Bash("rm notes.txt").Said)
	if p.storeHas("notes says") {
		t.Error("there is a copy")
	}
}
