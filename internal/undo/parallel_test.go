//go:build unix

package undo_test

import (
	"fmt"
	"sync"
	"testing"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/dev/nettest"
	"hookbelt/internal/undo/store"
)

func TestManySessionsAtOnce(t *testing.T) {
	const sessions = 8
	p := newProject(t, dirtyProject, fmt.Sprintf("for i in $(seq %d); do prose file$i > file$i; done", sessions))
	had := p.Tree()
	p.Start()
	var all sync.WaitGroup
	for i := range sessions {
		all.Go(func() {
			session := p.other(fmt.Sprint("session", i))
			session.Program(fmt.Sprint("rm file", i+1))
			session.Start()
		})
	}
	all.Wait()
	for range sessions {
		p.Undo()
	}
	p.wantTree(had)
}

func TestOverlappingCallsEachGetTheirOwnChanges(t *testing.T) {
	p := newProject(t, dirtyProject)
	long := p.BeginBash(nettest.UnknownProgram).Run("rm notes.txt")
	short := p.other("second").WriteTool("drafts/idea.md", "new\n")
	long.Run("rm data/rows.csv").End()
	if got := p.changedBy(long); got != "notes.txt data/rows.csv" {
		t.Errorf("the long call changed %s", got)
	}
	if got := p.changedBy(short); got != "drafts/idea.md" {
		t.Errorf("the short call changed %s", got)
	}
	p.wantSaid(long.Said, "notes.txt", "rows.csv")
}

// midway has another session look at the project while a call runs.
func (p project) midway() { p.other("second").Program("true") }

func TestWhatTheUserSavesDuringACallComesBack(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"notes.txt", "src/clean.txt", "new.txt"} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, dirtyProject)
			call := p.BeginBash(nettest.UnknownProgram)
			p.User("prose saved >> " + name)
			saved := p.Tree()
			p.midway()
			call.Run("rm " + name).End()
			p.Undo(name)
			p.wantTree(saved)
		})
	}
}

func TestAFileThatACallEmptiesAndRefillsComesBackAsItFirstWas(t *testing.T) {
	p := newProject(t, dirtyProject)
	had := p.Tree()
	call := p.BeginBash(nettest.UnknownProgram).Run("prose half > notes.txt")
	p.midway()
	call.Run("prose whole > notes.txt").End()
	p.Undo()
	p.wantTree(had)
}

func TestWhatACallDoesInPassingSaysNothing(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ first, then, nextCall string }{
		"a temporary file":      {"prose work > work.txt", "rm work.txt", "true"},
		"a file written afresh": {`mv notes.txt "$TMPDIR"`, `mv "$TMPDIR/notes.txt" .`, "true"},
		"its own output":        {"prose report > report.txt", "true", "rm report.txt"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, dirtyProject)
			call := p.BeginBash(nettest.UnknownProgram).Run(c.first)
			p.midway()
			p.wantQuiet(call.Run(c.then).End().Said)
			p.wantQuiet(p.Program(c.nextCall).Said)
		})
	}
}

func TestAKilledRestoreIsNotBlamedForALaterCall(t *testing.T) {
	p := newProject(t, manyFiles)
	p.Program("rm -r d")
	p.interruptUndo("KILL")
	p.wantCovered("d/100")
	p.Undo()
	p.want(`[ "$(ls -A d | wc -l)" = 301 ]`)
}

// The hook after a call can be killed between writing its record and removing the call's note.
func TestAChangeAfterARecordedCallIsNotTakenForItsOwn(t *testing.T) {
	p := newProject(t, dirtyProject)
	call := p.BeginBash(nettest.UnknownProgram).Run("prose generated > notes.txt")
	notes := p.TreeOf(p.Store().Path(store.Calls))
	call.End()
	for name, note := range notes {
		p.Write(p.Store().Path(store.Calls, name), note.Text)
	}
	p.User("echo my new line >> notes.txt")
	p.wantLeftAlone("notes.txt", p.entryOf(call).ID)
}

func TestAFileThatChangesWhileItIsRead(t *testing.T) {
	p := newProject(t, "prose notes > notes.txt", random("feed", 3000))
	writer := p.Command("bash", "-c", `while [ ! -e "$TMPDIR/stop" ] && [ -d "$TMPDIR" ]; do echo more >> feed; seq 20000 > churn; done`)
	hooktest.Must(t, writer.Start())
	p.Program("true")
	p.Program("rm notes.txt")
	p.Write(p.Temp+"/stop", "")
	hooktest.Must(t, writer.Wait())

	feed := p.Read("feed")
	p.Program("rm feed")
	p.Undo("feed", "notes.txt")
	if p.Read("feed") != feed || !p.Exists("notes.txt") {
		t.Error("the files are not as they last were")
	}
	p.wantSoundStore()
}
