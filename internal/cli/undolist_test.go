//go:build unix

package cli

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/undo/store"
)

func TestUndoListsTextAsText(t *testing.T) {
	d := newUndoDesk(t)
	d.Write("a\x1b[2J", strings.Repeat("x", 1536))
	id := d.call("rm a*\n#\x1b]0;title\a")
	matches(t, d.undo(0, "COMMAND", "--list"),
		`^`+id+` +[-\d]{10} [:\d]{8} +loss +67040a83 +1\.5 KB +rm a\*\\n#\\x1b\]0;title\\a +deleted a\\x1b\[2J$`)
	for _, args := range []string{"--list " + id, "--diff", "--dry-run", id} {
		lacks(t, d.undo(0, `a\x1b[2J`, strings.Fields(args)...), "\x1b", "\a")
	}
}

func TestUndoListTellsEntriesApart(t *testing.T) {
	d := newUndoDesk(t)
	d.sh("seq 30 >code; for f in w x y z; do echo $f >$f; done")
	edit := d.call("echo 31 >>code")
	d.sh("echo 32 >>code")
	d.session = otherSession
	partly := d.call("touch a-new; rm x y")
	whole := d.call("rm z")
	d.undo(0, "Restored", whole)
	d.undo(0, "Restored", "x")
	d.begin("rm w")
	d.sh("rm w") // and then the call is killed

	d.Setenv("CLAUDE_CODE_SESSION_ID", hooktest.SessionID)
	matches(t, d.undo(0, "", "--list"),
		`^`+edit+` .* edit +this .* changed code$`,
		` edit +- .* \(outside any call\) +changed code$`,
		`^`+partly+` .* loss +bbbb2222 .* deleted x, y; created a-new \[partly restored\]$`,
		`^`+whole+` .* deleted z \[restored\]$`,
		` restore .* hookbelt undo x +created x$`,
		` loss .* rm w \(never reported back\) +deleted w$`)
	history := d.undo(0, "", "--list", "x")
	matches(t, history, `\AID .*\n.* created x\n`+partly+` .* deleted x \[restored\]\n\z`)
	matches(t, d.undo(0, "", "--list", partly), `^  deleted   y\n  created   a-new$`)
	d.undo(0, "No change of other is recorded", "--list", "other")

	row := gjson.Get(d.undo(0, "", "--list", "--json"), `#(id=="`+partly+`").[cause,kind,restored,kept,count,changes.#.change]`)
	if want := `["call","loss","part","all",3,["created","deleted","deleted"]]`; row.Raw != want {
		t.Errorf("got %s, want %s", row.Raw, want)
	}
}

// record writes entries straight into the journal, oldest first.
func (d *undoDesk) record(count int, fill func(i int, e *store.Entry) []store.Change) {
	d.t.Helper()
	d.call("touch first") // which makes the store
	s := store.In(d.ConfigDir + "/hookbelt")
	room := s.Room(store.NoLimit)
	defer room.Close()
	for i := range count {
		e := &store.Entry{ID: store.NewID(), Time: time.Now(), Cause: store.Call, Project: d.Project, Session: d.session, Command: fmt.Sprint("make ", i)}
		e.SetChanges(fill(i, e))
		hooktest.Must(d.t, s.Append(room, e))
	}
}

// relinked is a change that needs no copy in the store.
func (d *undoDesk) relinked(name string) store.Change {
	return store.Change{Path: d.Path(name), Before: store.Version{Kind: store.Symlink, Text: "a"}, After: store.Version{Kind: store.Symlink, Text: "b"}}
}

func TestUndoSaysWhatIsNotKept(t *testing.T) {
	d := newUndoDesk(t)
	unkept := store.Change{Path: d.Path("big"), Before: store.Version{Kind: store.File, Size: 9}, Loss: store.Deleted}
	d.record(3, func(i int, e *store.Entry) []store.Change {
		if i == 2 {
			e.Gap = "the disk was full"
		}
		return [][]store.Change{{unkept}, {d.relinked("link"), unkept}, {d.relinked("other")}}[i]
	})
	matches(t, d.undo(0, "", "--list"), `deleted big \[not kept\]$`, `deleted big; changed link \[partial\]$`, `changed other \[partial\]$`)
	d.undo(0, "may not hold all that changed: the disk was full", "other")
	d.undo(1, "Cannot restore 1 file:\n  big: no copy of it is kept", "--dry-run")
	d.undo(1, "Could not restore")
	d.undo(1, "Restored nothing")
	matches(t, d.undo(0, "", "--list"), `deleted big \[not kept\]$`)
}

func TestUndoListKeepsOldLossesInSight(t *testing.T) {
	d := newUndoDesk(t)
	d.Write("thesis", "mine")
	d.call("rm thesis")
	d.record(2000, func(i int, _ *store.Entry) []store.Change { return []store.Change{d.relinked(fmt.Sprint("f", i))} })
	matches(t, d.undo(0, "", "--list"), `\AID .*\n.* f1999$`, ` f1970\n.* deleted thesis\n1971 older ones are not shown`)
	for args, lines := range map[string]int{"--limit 5": 7, "--all": 2003, "f7": 2} {
		if got := strings.Count(d.undo(0, "", strings.Fields("--list "+args)...), "\n"); got != lines {
			t.Errorf("--list %s prints %d lines, want %d", args, got, lines)
		}
	}
}

func BenchmarkUndoOver10000Entries(b *testing.B) {
	d := deskFor(b)
	d.record(10_000, func(i int, _ *store.Entry) []store.Change {
		return []store.Change{d.relinked(fmt.Sprint("src/f", i)), d.relinked(fmt.Sprint("src/g", i%100))}
	})
	for _, args := range []string{"--list", "--list --all", "--list src/g7", "--dry-run src/f0"} {
		b.Run(args, func(b *testing.B) {
			for b.Loop() {
				d.undo(0, "src/", strings.Fields(args)...)
			}
		})
	}
}
