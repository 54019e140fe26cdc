//go:build unix

package cli

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"hookbelt/internal/dev/hooktest"
)

const (
	toSee     = "To see the difference"
	toForce   = "To go ahead anyway"
	toGetBack = "To get it back"
)

func TestUndoWalksBackAndSkipsWhatNeverRan(t *testing.T) {
	d := newUndoDesk(t)
	d.undo(0, "Nothing to undo")
	d.sh("printf 1 >a; printf 2 >b; printf 3 >c")
	d.call("rm a")
	d.begin("echo >b") // declined, and then done another way
	id := d.call("rm b")
	d.begin("echo >c")
	d.undo(0, "Would restore 1 file", "--dry-run")
	d.want("b", "")

	matches(t, d.undo(0, ""), `\ARestored 1 file from `+id+` \([-\d]{10} [:\d]{8}\), before: rm b\n  b\nThe same turn also lost a, by: rm a\n.*\n\z`)
	d.want("a", "", "b", "2")
	d.Write("b", "edited since")
	d.undo(0, "before: rm a")
	d.undo(0, "Nothing to undo")
	d.want("a", "1", "b", "edited since", "c", "3")
}

func TestUndoKeepsEditsMadeAfterADeclinedDelete(t *testing.T) {
	d := newUndoDesk(t)
	d.Write("dir/a", "1")
	if verdict := d.begin("rm -r dir"); verdict != "ask" {
		t.Fatalf("the verdict is %s", verdict)
	}
	d.Write("dir/a", "2")
	d.undo(0, "Nothing to undo")
	d.want("dir/a", "2")
	d.undo(0, "before: (outside any call)", "dir/a")
	d.want("dir/a", "1")
}

func TestUndoSkipsWhatWasCommittedInstead(t *testing.T) {
	d := newUndoDesk(t)
	d.InitRepo(map[string]string{"a": "1", "b": "1"})
	d.sh("printf 2 >a; printf 2 >b; printf only >c")
	d.call("rm c")
	d.begin("git reset --hard") // declined
	d.sh("git commit -qam two; printf 3 >a; git commit -qam three; printf 4 >b")
	d.undo(0, "before: rm c")
	d.want("a", "3", "b", "4", "c", "only")
}

func TestUndoCanBeUndone(t *testing.T) {
	d := newUndoDesk(t)
	d.sh("printf old >a; printf file >b; mkdir c; printf below >c/d")
	d.call("printf new >a; rm -r b c; mkdir -p b/empty; printf inner >b/e; printf flat >c")
	out := d.undo(0, "a (over the present version)")
	matches(t, out, `^Removed 1 file, 1 folder:\n  b/e\n  b/empty/$`)
	d.want("a", "old", "b", "file", "c/d", "below")
	d.undo(0, "Nothing to undo")

	d.follow(out, toGetBack, 0, "Restored")
	d.want("a", "new", "b/e", "inner", "c", "flat")
	if !d.Exists("b/empty") {
		t.Error("the empty folder is gone")
	}
	d.undo(0, "Restored")
	d.want("a", "old", "b", "file", "c/d", "below")
}

func TestUndoGoesOnPastWhatGitHas(t *testing.T) {
	d := newUndoDesk(t)
	d.InitRepo(map[string]string{"a": "committed"})
	d.sh("printf edited >a; printf untracked >b")
	d.call("rm b")
	d.call("git checkout -q a")
	d.undo(0, "git checkout")
	d.undo(0, "rm b")
	d.want("a", "edited", "b", "untracked")
}

func TestUndoPicksPaths(t *testing.T) {
	d := newUndoDesk(t)
	d.sh("mkdir -p src/deep; printf 1 >src/deep/a; printf 2 >src/b; printf 3 >src2; printf 4 >./-x")
	id := d.call("rm -r src/deep src/b src2 ./-x")
	d.undo(1, "holds nothing at", id, "src", "typo")
	d.undo(1, `no earlier version of "typo"`, "typo")
	d.want("src/b", "")
	d.cwd = d.Path("src")
	d.undo(0, "Restored 1 file", id, "deep/")
	d.cwd = d.Project
	d.undo(0, "Restored 2 files", id, d.Path("src"), "--", "-x")
	d.want("src/deep/a", "1", "src/b", "2", "-x", "4", "src2", "")
	d.undo(0, "already matches", id, "src")
}

func TestUndoNamesTheCallOfEachPath(t *testing.T) {
	d := newUndoDesk(t)
	d.sh("printf 1 >a; printf 2 >b; printf 3 >c")
	d.call("rm a")
	d.call("rm b")
	d.call("rm c")
	matches(t, d.undo(0, "", "a", "b"), `before: rm a\n  a$`, `before: rm b\n  b$`)
	d.want("a", "1", "b", "2", "c", "")
}

func TestUndoOffersCommandsForWhatItLeavesAlone(t *testing.T) {
	const odd = "-it's $(touch ran)\x1b[2J"
	d := newUndoDesk(t)
	d.sh("mkdir dir; printf 1 >dir/a")
	d.Write(odd, "mine\n")
	d.call("rm dir/a; for f in ./-it*; do echo generated >\"$f\"; done")
	d.Write(odd, "generated\nlater\n")

	d.undo(1, "Would leave 1 file alone", "--dry-run")
	out := d.undo(1, "Left 1 file alone:\n  -it's $(touch ran)\\x1b[2J has changed since\n")
	lacks(t, out, "\x1b", toGetBack)
	d.want("dir/a", "1", odd, "generated\nlater\n")

	d.Write("dir/a", "edited after the restore")
	d.follow(out, toSee, 0, "-generated\n-later\n+mine\n")
	forced := d.follow(out, toForce, 0, "Restored 1 file")
	d.want("dir/a", "edited after the restore", odd, "mine\n")
	d.follow(forced, toGetBack, 0, "Restored 1 file")
	d.want(odd, "generated\nlater\n")
	if d.Exists("ran") {
		t.Error("a name was run as a command")
	}
}

func TestUndoCutsLongListsButInADryRun(t *testing.T) {
	d := newUndoDesk(t)
	d.InitRepo(map[string]string{"dir/a-tracked": "x"})
	d.sh("for i in $(seq 10 59); do echo $i >dir/f$i; done")
	d.call("rm -r dir")
	if out := d.undo(0, "Would restore 51 files", "--dry-run"); strings.Count(out, "\n") != 52 {
		t.Errorf("got\n%s", out)
	}
	out := d.undo(0, "Restored 51 files")
	matches(t, out, `rm -r dir\n  dir/f10$`, `^  dir/f29\n  and 31 more\n\z`)
	d.want("dir/f59", "59\n", "dir/a-tracked", "x")
}

func TestUndoOnlyPointsToALossOutsideAnyCall(t *testing.T) {
	d := newUndoDesk(t)
	d.sh("printf 1 >notes; seq 30 >code")
	d.call("touch new")
	d.sh("rm notes; echo 31 >>code")
	out := d.undo(0, "Nothing to undo")
	matches(t, out, `^The latest loss outside any call, seen at .*: notes$`)
	d.want("notes", "")
	d.follow(out, "To bring that back", 0, "Restored 1 file")
	if d.Read("notes") != "1" || !strings.HasSuffix(d.Read("code"), "31\n") {
		t.Error("want the loss back and the edit kept")
	}
	lacks(t, d.undo(0, "Nothing to undo"), "outside")
}

func TestUndoTakesBackATurn(t *testing.T) {
	d := newUndoDesk(t)
	d.InitRepo(map[string]string{"a": "1\n", "b": "1\n", "shared": "1\n"})
	d.prompt()
	d.call("echo early >early")
	d.prompt()
	d.call("echo 2 >>a; echo 2 >>b; echo 2 >>shared; mkdir made; echo new >made/new")
	d.sh("echo user >>shared")
	d.call("echo 3 >>shared")
	d.sh("echo user >>b")

	d.undo(1, "Would take back the last 2 turns", "--turn", "2", "--dry-run")
	out := d.undo(1, "Took back the last turn of session 67040a83, with 2 calls:", "--turn")
	matches(t, out, `^Restored 2 files:$`, `^  shared \(only back to a change that someone else made`,
		`^Removed 1 file:\n  made/new$`, `^  b has changed since$`, `hookbelt undo --list shared$`)
	d.want("a", "1\n", "b", "1\n2\nuser\n", "shared", "1\n2\nuser\n", "early", "early\n", "made/new", "")

	lacks(t, d.follow(out, toSee, 0, " 1\n-2\n-user\n"), "early")
	d.follow(out, toForce, 0, "Took back")
	d.want("b", "1\n", "early", "early\n")
	d.follow(out, toGetBack, 1, "made/new")
	d.want("a", "1\n2\n", "made/new", "new\n")
}

func TestUndoInASessionTakesBackThatSessionsTurn(t *testing.T) {
	d := newUndoDesk(t)
	d.call("printf 1 >ours")
	d.session = otherSession
	d.call("printf 2 >theirs")
	d.Setenv("CLAUDE_CODE_SESSION_ID", hooktest.SessionID)
	d.undo(0, "Removed 1 file:\n  ours\n", "--turn")
	d.undo(0, "no turn of this session", "--turn")
	d.want("ours", "", "theirs", "2")
}

func TestUndoPrintsJSON(t *testing.T) {
	d := newUndoDesk(t)
	d.undo(0, `"entries":[],"steps":[]`, "--json")
	d.Write("a\u202e\u009b", "1")
	d.Write("b", "2")
	id := d.call("rm a*; printf generated >b")
	d.Write("b", "edited")
	const fields = `[dry_run,complete,entries.0.id,steps.#.outcome,steps.#.reason]`
	dry := d.undo(1, "", "--json", "--dry-run")
	if got := gjson.Get(dry, fields).Raw; got != `[true,false,"`+id+`",["restored","left"],["has changed since"]]` {
		t.Errorf("got %s from %s", got, dry)
	}
	done := d.undo(1, "", "--json")
	lacks(t, done, "\u202e", "\u009b")
	if !gjson.Valid(done) || gjson.Get(done, "id").Str != d.newest() || gjson.Get(done, "steps.0.path").Str != d.Path("a\u202e\u009b") {
		t.Errorf("got %s", done)
	}
}

func TestUndoRestoresModesAndTimes(t *testing.T) {
	d := newUndoDesk(t)
	d.sh("mkdir -p top/locked; printf 1 >top/locked/a; touch -t 202001020304 top/locked/a; chmod 4751 top/locked/a; chmod 550 top/locked; chmod 1775 top")
	t.Cleanup(func() { d.sh("chmod -R u+w .") })
	d.call("chmod u+w top/locked; rm -rf top")
	d.undo(0, "Restored")
	for name, want := range map[string]string{"top": "dtrwxrwxr-x", "top/locked": "dr-xr-x---", "top/locked/a": "urwxr-x--x"} {
		info, err := os.Stat(d.Path(name))
		hooktest.Must(t, err)
		if info.Mode().String() != want || !info.IsDir() && info.ModTime().After(time.Now().AddDate(-1, 0, 0)) {
			t.Errorf("%s is %v from %v, want %s", name, info.Mode(), info.ModTime(), want)
		}
	}
}

func TestUndoNeverWritesThroughALink(t *testing.T) {
	d := newUndoDesk(t)
	d.sh("mkdir -p dir/sub ../outside; printf 1 >dir/sub/a; printf 2 >soft; printf 3 >hard; printf theirs >../outside/file")
	id := d.call("rm -r dir soft hard; ln -s ../outside dir; ln -s ../outside/file soft; ln ../outside/file hard")
	d.undo(0, "Restored 3 files", id)
	d.want("dir/sub/a", "1", "soft", "2", "hard", "3", "../outside/file", "theirs")

	d.call("rm dir/sub/a")
	d.sh("rm -r dir; ln -s ../outside dir")
	d.undo(1, "dir is now a symlink")
	if d.Exists("../outside/sub") {
		t.Error("it wrote through the link")
	}
}

func TestUndoStaysInItsProject(t *testing.T) {
	d := newUndoDesk(t)
	d.InitRepo(map[string]string{"sub/tracked": "x"})
	d.sh("printf 1 >a; mkdir ../project2; ln -s project ../alias")
	id := d.call("rm a")
	d.cwd = d.Project + "2"
	d.undo(0, "no change is recorded for this project")
	out := d.undo(0, "No change is recorded for this project", "--list")
	d.follow(out, "other projects", 0, id)
	d.cwd = d.Home + "/alias/sub"
	d.undo(0, "Restored")
	d.want("a", "1")
}

func TestUndoWorksFromAFolderThatIsGone(t *testing.T) {
	d := newUndoDesk(t)
	d.InitRepo(nil)
	d.Write("drafts/a", "1")
	d.begin("rm -r drafts")
	d.expect(d.Exec(d.Command("sh", "-c", "cd drafts; rm -r ../drafts; hookbelt undo")), 0, "Restored 1 file")
	d.want("drafts/a", "1")
}

func TestUndoNamesWhatItCannotRestore(t *testing.T) {
	d := newUndoDesk(t)
	d.Write("a", "1")
	d.call("rm a")
	d.sh("rm ../.claude/hookbelt/undo/v2/content/*; echo damaged >>../.claude/hookbelt/undo/v2/journal")
	matches(t, d.undo(1, ""), `^Restored nothing from`, `^Could not restore 1 file:\n  a: no copy of it is kept$`, `skipped 1 damaged record`)
}

func TestUndoPurges(t *testing.T) {
	d := newUndoDesk(t)
	d.Write("a", "1")
	id := d.call("rm a")
	d.undo(0, "Would remove", "--purge", "--dry-run")
	d.undo(0, id, "--list")
	d.undo(0, "Removed all undo copies (1)", "--purge")
	d.undo(1, "no entry has that ID", id)
	if d.Exists(d.ConfigDir + "/hookbelt/undo") {
		t.Error("the store is still there")
	}
}

func TestUndoRefusesMixedArguments(t *testing.T) {
	d := newUndoDesk(t)
	for _, args := range []string{
		"--list --purge", "--purge id", "--purge --diff", "--list a b", "--list --diff", "--all", "--limit 3",
		"--list --limit -1", "--turn 0", "--turn x", "--turn --list",
	} {
		d.undo(2, "Usage:", strings.Fields(args)...)
	}
}
