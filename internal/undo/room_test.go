//go:build unix

package undo_test

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/undo/store"
)

// limit sets the limits for one copy and for all, in megabytes.
func (p project) limit(command, total int) {
	p.Configure(fmt.Sprintf("[undo]\nmax_command_mb = %d\nmax_total_mb = %d\n", command, total))
}

// random is a script that writes a file of so many kilobytes.
func random(name string, kilobytes int) string {
	return fmt.Sprintf("head -c %d /dev/urandom > %s\n", kilobytes<<10, name)
}

// wantStoreWithin checks the room that the store takes, in megabytes. A file that
// the project has too takes none, as du counts it for the project.
func (p project) wantStoreWithin(limit int) {
	p.t.Helper()
	kilobytes, err := strconv.Atoi(p.User("du -sk ~/project ~/.claude/hookbelt/undo | tail -n 1 | cut -f 1"))
	hooktest.Must(p.t, err)
	if kilobytes > limit<<10 {
		p.t.Errorf("the store takes %d kB, which is over its limit of %d MB", kilobytes, limit)
	}
}

// storeHas reports whether any file in the state folder holds some text.
func (p project) storeHas(text string) bool {
	for _, f := range p.TreeOf(p.ConfigDir + "/hookbelt") {
		if strings.Contains(f.Text, text) {
			return true
		}
	}
	return false
}

// shiftHistory moves the time of every entry, and makes a sweep due.
func (p project) shiftHistory(by time.Duration) {
	entries := p.Entries()
	for _, e := range entries {
		e.Time = e.Time.Add(by)
	}
	_, err := p.Store().RewriteJournal(p.Store().Room(store.NoLimit), entries)
	hooktest.Must(p.t, err)
	p.Write(p.Store().Path("tally"), "")
}

func TestAFileTooBigToCopyComesBack(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"deleted":             "rm film",
		"replaced":            "echo x > new; mv new film",
		"moved, then deleted": "mv film cut; rm cut",
		"moved out":           "mv film ~/",
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, random("film", 2000))
			p.limit(1, 20)
			had := p.Tree()
			p.Program("true")
			p.wantStoreWithin(1)
			p.wantSaid(p.Program(script).Said, "film", "hookbelt undo")
			p.Undo()
			p.wantTree(had)
			p.want("[ ! film -ef ~/film ]")

			p.wantSaid(p.Program("rm film").Said, "film")
			p.Undo()
			p.wantTree(had)
		})
	}
}

func TestMovingOrTouchingABigFileSaysNothing(t *testing.T) {
	p := newProject(t, random("film", 2000))
	p.limit(1, 20)
	bytes := p.Read("film")
	for _, script := range []string{"mv film cut", "chmod 600 cut", "touch cut", "echo more >> cut"} {
		p.wantQuiet(p.Program(script).Said)
	}
	p.Program("rm cut")
	p.Undo()
	if p.Read("cut") != bytes+"more\n" {
		t.Error("the file is not as it last was")
	}
}

func TestABigFileWrittenInPlaceIsNotPromisedBack(t *testing.T) {
	p := newProject(t, random("film", 2000))
	p.limit(1, 20)
	call := p.BeginBash("echo x > film")
	if call.Verdict != "ask" {
		t.Errorf("the guard lets it %s", call.Verdict)
	}
	call.Decline()
	p.wantSaid(p.Program("echo x > film").Said, "film", "No copy")
	p.wantLeftAlone("film")
}

func TestAnOrdinaryFileIsNeverLinked(t *testing.T) {
	p := newProject(t, dirtyProject, random("photo", 900))
	p.Program("true")
	p.want(`[ -z "$(find . -name .git -prune -o -type f -links +1 -print)" ]`)
}

func TestADeleteOverTheTotalLimitHasADay(t *testing.T) {
	p := newProject(t, "prose thesis > thesis.md", random("film", 6000))
	p.limit(1, 4)
	had := p.Tree()
	p.Program("rm thesis.md")
	p.wantSaid(p.Program("rm film").Said, "film", "max_total_mb")
	p.Program("prose more > more")
	p.Undo()
	p.Undo()
	p.wantBack(had)

	p.Program("rm thesis.md")
	p.Program("rm film")
	p.shiftHistory(-25 * time.Hour)
	p.Start()
	p.wantStoreWithin(4)
	p.Undo("thesis.md")
	p.want("[ -s thesis.md ]")
}

func TestVersionsOfABusyFileDoNotPushOutALastCopy(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"a database that grows": "echo row >> app.db",
		"a file made anew":      random("app.db", 700),
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, "prose thesis > thesis.md", random("app.db", 700))
			p.limit(1, 5)
			p.Program("rm thesis.md")
			var previous string
			for range 12 {
				previous = p.Read("app.db")
				p.Program(script)
				p.wantStoreWithin(5)
			}
			p.Undo("thesis.md", "app.db")
			if !p.Exists("thesis.md") || p.Read("app.db") != previous {
				t.Error("the deleted file or the latest version is not back")
			}
		})
	}
}

func TestTheUserIsWarnedBeforeALastCopyGoes(t *testing.T) {
	p := newProject(t)
	p.limit(1, 2)
	var warnings string
	dropped := 0
	for i := range 14 {
		name := fmt.Sprintf("photo%02d", i)
		p.User(random(name, 200))
		said := p.Program("rm " + name).Said
		p.wantStoreWithin(2)
		p.wantSaid(said, "To bring it back")

		dropped = 0
		for _, e := range p.Entries() {
			if c := e.Changes[0]; e.Cause == store.Call && !c.Before.Kept() {
				dropped++
				p.wantSaid(warnings, filepath.Base(c.Path))
			}
		}
		for line := range strings.Lines(said) {
			if strings.Contains(line, "last copy") {
				warnings += line
			}
		}
	}
	if dropped == 0 {
		t.Error("nothing was dropped")
	}
}

func TestWhatDoesNotFitIsNamedOnce(t *testing.T) {
	p := newProject(t, "prose thesis > thesis.md; for i in {1..12}; do "+random("photo$i", 200)+"done")
	p.limit(1, 2)
	p.wantSaid(p.Program("true").Said, "photo", "max_total_mb")
	p.wantQuiet(p.Program("echo more >> thesis.md").Said)
	p.wantStoreWithin(2)
	p.Program("rm thesis.md")
	p.Undo()
	p.want("grep -q more thesis.md")
}

func TestIdenticalContentIsKeptOnceAndCommittedContentNotAtAll(t *testing.T) {
	p := newProject(t, "git init -q; prose committed > a; git add a; git commit -qm First; prose same | tee b c > d")
	p.Program("rm b")
	if names := p.Store().Names(store.Contents); len(names) != 1 {
		t.Errorf("the store has %d copies, want 1", len(names))
	}
}

func TestOldCopiesExpire(t *testing.T) {
	p := newProject(t, "prose old > old; prose new > new")
	p.Program("rm old")
	p.shiftHistory(-15 * 24 * time.Hour)
	p.Program("rm new")
	p.Start()
	if p.storeHas("old says") || !p.storeHas("new says") {
		t.Error("want only the new copy")
	}
}

func TestShredErasesEveryCopy(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ earlier, command string }{
		"and removes":       {"true", "shred -u diary"},
		"in place":          {"true", "shred diary"},
		"of older versions": {"echo more >> diary", "shred -u diary"},
		"under an old name": {"mv diary moved", "shred -u moved"},
		"outside":           {"true", "shred -u ~/diary"},
	} {
		t.Run(name, func(t *testing.T) {
			hooktest.Tool(t, "shred")
			p := newProject(t, "prose other > other; prose private > diary")
			if name == "outside" {
				p.User("mv diary ~/")
				p.Bash("sed -i 1d ~/diary")
			}
			p.Program("rm other")
			p.Program(c.earlier)
			p.wantQuiet(p.Bash(c.command).Said)
			if p.storeHas("private says") || !p.storeHas("other says") {
				t.Error("want only the other file's copy")
			}
		})
	}
}

func TestTheStoreIsPrivate(t *testing.T) {
	p := newProject(t, "prose notes > notes.txt; git init -q ~/.claude")
	token := "ghp_" + strings.Repeat("aB3dE5gH7", 4)
	p.BeginBash("acme-tool --token " + token).Run("rm notes.txt").End()
	for name, f := range p.TreeOf(p.ConfigDir + "/hookbelt") {
		if f.Mode.Perm()&0o077 != 0 {
			t.Errorf("%s is %v", name, f.Mode)
		}
	}
	if p.storeHas(token) {
		t.Error("the command's secret is kept")
	}
	p.want(`[ -z "$(git -C ~/.claude status --short)" ]`)
	for _, command := range []string{"cat ~/.claude/hookbelt/undo/v2/content/*", "rm -r ~/.claude/hookbelt/undo", "hookbelt undo --purge"} {
		if p.BeginBash(command).Verdict == "pass" {
			t.Errorf("%s passes", command)
		}
	}
}
