//go:build unix

package undo_test

import (
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/dev/nettest"
	"hookbelt/internal/undo/store"
)

// wantLeftAlone checks that an undo changes nothing, names a file, and fails.
func (p project) wantLeftAlone(name string, args ...string) {
	p.t.Helper()
	had := p.Tree()
	r := p.TryUndo(args...)
	if r.Code != 1 {
		p.t.Errorf("hookbelt undo %q: want exit 1, got %s", args, r)
	}
	p.wantSaid(r.Stdout+r.Stderr, name)
	p.wantTree(had)
}

func TestPlainUndoGoesBackLossByLossAndNeverForward(t *testing.T) {
	p := newProject(t, dirtyProject)
	p.Program("rm notes.txt")
	p.Program("rm -r drafts")
	p.Program("sed -i s/unsaved7/seven/ src/edited.txt")
	p.Undo()
	p.want("[ -e drafts/idea.md ] && [ ! -e notes.txt ]")
	p.Undo()
	p.want("[ -e notes.txt ] && grep -q seven src/edited.txt")
	all := p.Tree()
	p.Undo()
	p.wantTree(all)
}

func TestPlainUndoPrefersAToldLossToTheAgentsScratch(t *testing.T) {
	p := newProject(t, dirtyProject)
	p.Program("prose try > try.txt; rm notes.txt")
	p.Program("rm try.txt")
	p.Undo()
	p.want("[ -e notes.txt ] && [ ! -e try.txt ]")
}

func TestADeclinedCallIsNotBlamed(t *testing.T) {
	t.Parallel()
	for name, decline := range map[string]func(*nettest.Call){
		"as the transcript shows": (*nettest.Call).Decline,
		"with no sign of it":      func(*nettest.Call) {},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, dirtyProject)
			p.Bash("rm notes.txt")
			decline(p.BeginBash("git reset --hard"))
			p.User("prose newer > src/edited.txt")
			p.wantQuiet(p.Prompt())
			p.Undo()
			p.want("[ -e notes.txt ] && grep -q newer src/edited.txt")
		})
	}
}

func TestAKilledCallIsSettledByTheNextLook(t *testing.T) {
	p := newProject(t, dirtyProject)
	call := p.BeginBash(nettest.UnknownProgram).Run("rm notes.txt; prose other > drafts/idea.md")
	p.wantSaid(p.Prompt(), "notes.txt", p.entryOf(call).ID)
	p.TryUndo()
	p.want("[ -e notes.txt ] && grep -q other drafts/idea.md") // which the user may have written
	p.Undo("--force")
	p.want("grep -q idea drafts/idea.md")

	p.User("rm notes.txt")
	p.wantQuiet(p.Program("true").Said)
}

func TestACommandInTheBackground(t *testing.T) {
	p := newProject(t, dirtyProject)
	p.BeginBash(nettest.UnknownProgram).EndInBackground()
	p.User("prose rewritten > drafts/idea.md") // by the user
	p.wantQuiet(p.Program("true").Said)
	p.User("rm notes.txt") // by the command
	p.wantSaid(p.Program("true").Said, "notes.txt")
	p.Undo()
	p.want("[ -e notes.txt ] && grep -q rewritten drafts/idea.md")
}

func TestALaterChangeIsLeftAloneUnlessForced(t *testing.T) {
	p := newProject(t, dirtyProject)
	original := p.Tree()
	p.Program("prose generated > notes.txt")
	p.User("echo my new line >> notes.txt")
	later := p.Tree()
	p.wantLeftAlone("notes.txt")
	p.Undo("--force")
	p.wantTree(original)

	entries := p.Entries()
	restore := entries[len(entries)-1]
	if restore.Cause != store.Restore {
		t.Fatalf("the last entry is %v", restore.Cause)
	}
	p.Undo(restore.ID)
	p.wantTree(later)
}

func TestALaterChangeOfModeStays(t *testing.T) {
	p := newProject(t, dirtyProject)
	p.Program("prose generated > notes.txt")
	p.User("chmod 600 notes.txt")
	p.Undo()
	if got := p.Tree()["notes.txt"]; got.Mode != 0o600 || !strings.HasPrefix(got.Text, "notes") {
		t.Errorf("notes.txt is %v", got)
	}
}

func TestATurnDoesNotRemoveWhatItOnlyBroughtIn(t *testing.T) {
	p := newProject(t, dirtyProject, "prose download > ~/paper.pdf; sleep 0.05")
	p.Program("mv ~/paper.pdf .; prose new > new.txt")
	p.TryUndo("--turn")
	p.want("[ -e paper.pdf ] && [ ! -e new.txt ]")
}

func TestOneBranchsTextIsNotWrittenOverAnothers(t *testing.T) {
	p := newProject(t, dirtyProject, "git stash -q; git switch -q wip; prose theirs > src/edited.txt; git commit -qam Theirs; git switch -q main; git stash pop -q")
	p.Program("git checkout -q src")
	p.User("git switch -q wip")
	p.wantLeftAlone("edited.txt")
}

func TestAPathGoesBackVersionByVersion(t *testing.T) {
	p := newProject(t, "echo 1 > a; echo 1 > b")
	p.Program("echo 2 >> a; rm b")
	p.Program("echo 3 >> a")
	for _, want := range []string{"1\n2\n", "1\n"} {
		p.Undo("a")
		if got := p.Read("a"); got != want || p.Exists("b") {
			t.Errorf("a is %q, want %q and no b", got, want)
		}
	}
}

func TestATurnIsTakenBackButNotWhatOthersDid(t *testing.T) {
	p := newProject(t, dirtyProject)
	p.Program("echo first turn >> notes.txt")
	p.Prompt()
	p.Program("prose other > src/clean.txt; mkdir new; prose a > new/a; echo second turn >> notes.txt")
	p.other("second").Program("prose theirs > theirs.txt")
	p.User("prose mine > new/mine")
	p.WriteTool("new/b", "written\n")
	p.Bash("mv drafts essays")
	done := p.Tree()

	p.Undo("--turn")
	p.want("git diff --quiet src/clean.txt && grep -q first notes.txt && ! grep -q second notes.txt")
	p.want(`[ "$(ls new)" = mine ] && [ -e theirs.txt ] && [ -e drafts/idea.md ] && [ ! -e essays ]`)

	entries := p.Entries()
	p.Undo(entries[len(entries)-1].ID)
	p.wantBack(done)
}

func TestARestoreDoesNotWriteThroughALink(t *testing.T) {
	p := newProject(t, dirtyProject, "mkdir ~/elsewhere; echo theirs > ~/elsewhere/file")
	p.Program("rm drafts/idea.md notes.txt")
	p.User("rm -r drafts; ln -s ~/elsewhere drafts; ln ~/elsewhere/file notes.txt")
	p.TryUndo("--force")
	p.want(`[ "$(ls ~/elsewhere)" = file ] && [ "$(cat ~/elsewhere/file)" = theirs ] && grep -q notes notes.txt`)
}

// manyFiles makes a folder whose restore takes a while, and most of all at d/200.
const manyFiles = "mkdir d; for i in {100..400}; do echo $i > d/$i; done; head -c 8000000 /dev/urandom > d/200"

// interruptUndo sends a signal to the restore of manyFiles, when that is under way.
func (p project) interruptUndo(signal string) {
	p.Setenv("HOOKBELT", hooktest.Binary(p.t, "hookbelt"))
	p.User(`"$HOOKBELT" undo > /dev/null 2>&1 &
		until [ -e d/100 ] && [ -e d/199 ] || ! kill -0 $!; do :; done
		kill -` + signal + ` $! || true
		wait`)
}

func TestAnInterruptedRestoreCarriesOn(t *testing.T) {
	t.Parallel()
	// With only committed files left to restore, none of the rest is a loss.
	const committed = "git init -q; git add d; git commit -qm Data; echo edited > d/100"
	for _, c := range []struct{ name, signal, setup string }{
		{"interrupted", "TERM", ""},
		{"killed", "KILL", ""},
		{"with only committed files left", "KILL", committed},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := newProject(t, manyFiles, c.setup)
			had := p.Tree()
			p.Program("rm -r d")
			p.interruptUndo(c.signal)
			p.Undo()
			p.wantTree(had)
		})
	}
}
