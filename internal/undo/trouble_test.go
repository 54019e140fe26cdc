//go:build unix

package undo_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/dev/nettest"
	"hookbelt/internal/undo/snapshot"
	"hookbelt/internal/undo/store"
)

// wantSoundStore checks that every copy that the journal names is whole.
func (p project) wantSoundStore() {
	p.t.Helper()
	reader := store.Reader{Store: p.Store()}
	defer reader.Close()
	for _, e := range p.Entries() {
		for _, c := range e.Changes {
			if c.Before.Kind != store.File || !c.Before.Kept() {
				continue
			}
			if err := reader.WriteTo(context.Background(), io.Discard, c.Before, c.GitDir); err != nil {
				p.t.Errorf("%s in %s: %v", c.Path, e.ID, err)
			}
		}
	}
}

// wantCovered checks that the loss of a file is told, and that plain undo brings it back.
func (p project) wantCovered(name string) {
	p.t.Helper()
	text := p.Read(name)
	p.wantSaid(p.Program("rm "+name).Said, filepath.Base(name), "To bring it back")
	p.Undo()
	if p.Read(name) != text {
		p.t.Errorf("%s is not as it was", name)
	}
}

func TestLookingLeavesNoTraceAndRunsNothingOfTheRepositorys(t *testing.T) {
	const traps = `printf '#!/bin/sh\necho "$0 $*" >> ~/sprung\ncat\n' > ~/trap; chmod +x ~/trap
		for hook in post-index-change reference-transaction post-checkout pre-auto-gc; do cp ~/trap .git/hooks/$hook; done
		echo '* filter=trap diff=trap' > .gitattributes
		for key in filter.trap.clean filter.trap.smudge diff.trap.textconv diff.external core.fsmonitor core.pager; do git config $key ~/trap; done`
	p := newProject(t, dirtyProject, traps)
	had := p.TreeOf(p.Project)
	call := p.BeginBash(nettest.UnknownProgram)
	if written := p.TreeOf(p.Project).Differs(had); len(written) > 0 {
		t.Errorf("before the call: %s", written)
	}
	call.Run("rm -r drafts .git/refs/heads/wip .git/refs/stash .git/logs/refs/stash; prose other > src/clean.txt")
	had = p.TreeOf(p.Project)
	p.wantSaid(call.End().Said, "drafts", "wip", "stash")
	p.Undo("--dry-run")
	if written := p.TreeOf(p.Project).Differs(had); len(written) > 0 {
		t.Errorf("after the call: %s", written)
	}
	p.Undo()
	p.want("[ ! -e ~/sprung ]")
}

func TestPipesAndSocketsAreNeverOpened(t *testing.T) {
	p := newProject(t, dirtyProject, "mkfifo pipe drafts/pipe.log .git/pipe; ln -s pipe link; ln -s /dev/zero zeros")
	short, err := os.MkdirTemp("", "") // a socket's path cannot be long
	hooktest.Must(t, err)
	defer func() { _ = os.RemoveAll(short) }()
	listener, err := net.Listen("unix", short+"/socket")
	hooktest.Must(t, err)
	defer func() { _ = listener.Close() }()
	hooktest.Must(t, os.Rename(short+"/socket", p.Path("socket")))

	p.wantQuiet(p.Program("rm pipe; mkfifo other").Said)
	p.wantSaid(p.Program("rm notes.txt; mkfifo notes.txt").Said, "notes.txt")
	p.wantLeftAlone("notes.txt")
	p.User("rm notes.txt")
	p.Undo()
	p.want("[ -f notes.txt ] && [ -S socket ]")
}

func TestADamagedRecordCostsOnlyItself(t *testing.T) {
	t.Parallel()
	damages := map[string]func(string) string{
		"emptied": func(string) string { return "" },
		"cut":     func(text string) string { return text[:len(text)/2] },
		"altered": func(text string) string { return text[:len(text)/2] + "\x00\xff" + text[len(text)/2:] },
	}
	for _, pattern := range []string{"inventories/*", "journal", "tally", "calls/*"} {
		for how, damage := range damages {
			t.Run(pattern+" "+how, func(t *testing.T) {
				p := newProject(t, "for name in a b c; do prose $name > $name; done")
				p.Program("rm a")
				call := p.BeginBash(nettest.UnknownProgram)
				paths, _ := filepath.Glob(p.Store().Path(pattern))
				if len(paths) == 0 {
					t.Fatal("there is nothing to damage")
				}
				for _, path := range paths {
					p.Write(path, damage(p.Read(path)))
				}
				call.End()
				p.wantCovered("b")
				p.Start()
				if pattern != "journal" {
					p.Undo()
					p.want("[ -s a ]")
				}
			})
		}
	}
}

func TestADamagedCopyIsNeitherRestoredNorShared(t *testing.T) {
	p := newProject(t, "prose same > a")
	p.Program("rm a")
	copied := p.Store().Path(store.Contents, p.Store().Names(store.Contents)[0])
	p.Write(copied, strings.ToUpper(p.Read(copied)))
	p.wantLeftAlone("a")
	p.User("prose same > b")
	p.wantCovered("b")
}

func TestAStoreThatStaysLockedDoesNotHangACall(t *testing.T) {
	p := newProject(t, dirtyProject)
	p.Prompt()
	unlock, err := p.Store().Seize(context.Background())
	hooktest.Must(t, err)
	call := p.BeginBash(nettest.UnknownProgram)
	unlock()
	if call.Verdict != "pass" {
		t.Errorf("work does not go on: %s", call.Reason)
	}
	p.wantSaid(call.End().Said, "may not come back")
	p.wantCovered("notes.txt")
}

func TestARepositoryThatGitCannotReadIsStillCovered(t *testing.T) {
	t.Parallel()
	for name, damage := range map[string]string{
		"its index":  "echo rubbish > .git/index",
		"its config": "echo [ > .git/config",
		"its HEAD":   "echo rubbish > .git/HEAD",
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, dirtyProject, damage)
			p.Program("true")
			p.wantQuiet(p.Program("true").Said)
			p.wantCovered("src/edited.txt")
		})
	}
}

func TestWorkGoesOnAfterAPurge(t *testing.T) {
	p := newProject(t, dirtyProject)
	p.Program("rm -r drafts")
	p.Undo("--purge")
	if p.storeHas("idea says") {
		t.Error("a copy is left")
	}
	p.wantCovered("notes.txt")
}

// Once the clock is set back, all that was written before lies in the future.
func TestAClockSetBack(t *testing.T) {
	p := newProject(t, "for name in a b; do prose $name > $name; done; touch -t 209901010000 a b .")
	p.Program("rm a")
	p.shiftHistory(400 * 24 * time.Hour)
	p.Start()
	p.User("echo more >> b")
	p.wantCovered("b")
	p.want("[ ! -e a ]")
	p.Undo()
	p.want("[ -s a ]")
}

func TestTheHomeFolderIsNeverWalked(t *testing.T) {
	t.Parallel()
	for name, setup := range map[string]string{"plain": "", "a repository": "git init -q ~"} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, "prose diary > ~/diary; prose letter > ~/letter", setup)
			p.Cwd = p.Home
			p.Setenv("CLAUDE_PROJECT_DIR", p.Home)
			p.Program("true")
			p.Bash("rm letter")
			if p.storeHas("diary says") {
				t.Error("a file that no call named was copied")
			}
			p.Undo()
			p.want("[ -s letter ]")
		})
	}
}

func TestACrowdedFolderIsNamedOnceAndLeftOut(t *testing.T) {
	p := newProject(t, dirtyProject, "mkdir data/tiles")
	var original string
	for i := range snapshot.MaxUntracked + 1 {
		// Links are quicker to make than files, but a file can have only so many.
		name := fmt.Sprint("data/tiles/", i)
		if i%1000 == 0 {
			original = p.Write(name, "tile")
		} else {
			hooktest.Must(t, os.Link(original, p.Path(name)))
		}
	}
	p.wantSaid(p.Program("true").Said, "data/tiles", "guard.disposable")
	p.wantQuiet(p.Program("touch data/tiles/new").Said)
	p.wantCovered("data/rows.csv")
	p.wantStoreWithin(1)
}

func TestAKillAtAnyPointOfTheFirstLookHarmsNothing(t *testing.T) {
	p := newProject(t, dirtyProject, "mkdir many; for i in {1..200}; do echo $i > many/$i; done", random("photo", 3000))
	p.limit(5, 20)
	had := withoutOutput(p.Tree())
	p.Prompt()
	p.Undo("--purge")
	for after := time.Millisecond; after < 150*time.Millisecond; after += after / 3 {
		p.KillAfter = after
		p.BeginBash(nettest.UnknownProgram)
		p.wantStoreWithin(20)
	}
	p.Program("cd ..; rm -rf project; mkdir project")
	p.Undo()
	p.wantBack(had)
	p.want("git fsck --no-dangling")
}

// The first inventory of a large project is made in parts, and a loss can come between them.
func TestALargeProjectIsCoveredFromTheFirstCall(t *testing.T) {
	const large = `mkdir -p big/{1..110}
		for folder in big/*; do for i in {1..100}; do echo "$folder $i" > "$folder/$i"; done; done
		git init -q; git add big; git commit -qm Large
		prose edit >> big/99/99; prose notes > big/99/notes.txt`
	p := newProject(t, large)
	had := p.Tree()
	p.wantSaid(p.Program("rm -r big/9*").Said, "big/99/")
	p.Undo()
	p.wantTree(had)
	p.wantCovered("big/99/notes.txt")
}
