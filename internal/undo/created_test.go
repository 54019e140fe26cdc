package undo

import (
	"os"
	"testing"
	"time"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/sys/fspath"
)

// call is one tool call of the session "s" that is expected to write paths.
func (d *desk) call(run func(), paths ...string) {
	Expect("s", "call", d.request(paths...).Stake.Files)
	run()
	Confirm("s", "call")
}

func (d *desk) wantCreated(want bool, names ...string) {
	d.t.Helper()
	for _, name := range names {
		if got := Created("s")(d.Path(name)); got != want {
			d.t.Errorf("Created(%q) = %v", name, got)
		}
	}
}

func (d *desk) move(from, to string) { hooktest.Must(d.t, os.Rename(d.Path(from), d.Path(to))) }

// tick waits for the coarse clock that stamps files to move on.
func (d *desk) tick() {
	stamp := func() time.Time {
		info, err := os.Stat(d.Write(d.Temp+"/clock", "x"))
		hooktest.Must(d.t, err)
		return info.ModTime()
	}
	time.Sleep(20 * time.Millisecond)
	for start := stamp(); !stamp().After(start); {
		time.Sleep(time.Millisecond)
	}
}

func TestCreatedIsWhatACallMade(t *testing.T) {
	d := newDesk(t)
	d.Write("old", "the user's")
	d.call(func() {
		d.Write("out/deep/a", "new")
		d.Write("unexpected", "new")
		d.Write("temp", "replaced")
		d.move("temp", "old")
	}, "out", "old", "never")
	d.Write("out/added", "the user's")
	d.Write("never", "the user's")

	d.wantCreated(true, "out", "out/deep/a")
	d.wantCreated(false, "old", "unexpected", "never", "out/added", "missing")
	if Created("another session")(d.Path("out/deep/a")) {
		t.Error("the record is not the session's alone")
	}
}

func TestADeclinedCallCreatesNothing(t *testing.T) {
	d := newDesk(t)
	Expect("s", "declined", []string{d.Path("a")})
	d.Write("a", "the user's")
	d.call(func() { d.Write("b", "new") }, "b")
	d.wantCreated(false, "a")
}

func TestCreatedFollowsTheFileAndNotItsName(t *testing.T) {
	d := newDesk(t)
	names := []string{"renamed", "edited", "rewritten", "replaced"}
	d.call(func() {
		for _, name := range names {
			d.Write(name, "new")
		}
	}, names...)
	d.tick()

	d.move("renamed", "other")
	d.Write("edited", "changed in place")
	d.call(func() { d.Write("temp", "as by sed -i"); d.move("temp", "rewritten") }, "rewritten")
	hooktest.Must(t, os.Remove(d.Path("replaced")))
	d.Write("replaced", "the user's, likely under the same inode number")

	d.wantCreated(true, "other", "edited", "rewritten")
	d.wantCreated(false, "replaced")
}

func TestWhatACallMovesIsNotCreated(t *testing.T) {
	d := newDesk(t)
	d.Write("draft", "the user's")
	d.tick()
	Expect("s", "call", []string{d.Path("out")}, fspath.Clean(d.Path("out/far")))
	d.Write("out/own", "new")
	d.move("draft", "out/draft")
	d.Write("out/far/photo", "a move from another disk makes a new file")
	Confirm("s", "call")

	d.wantCreated(true, "out/own")
	d.wantCreated(false, "out/draft", "out/far", "out/far/photo")
}
