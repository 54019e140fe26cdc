//go:build unix

package cli

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"hookbelt/internal/config"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/undo"
)

// undoDesk saves chosen stakes, as the guard would, and runs hookbelt undo.
type undoDesk struct {
	*hooktest.Sandbox
	t   *testing.T
	cwd string
}

func newUndoDesk(t *testing.T) *undoDesk {
	s := hooktest.New(t)
	s.Enter()
	return &undoDesk{s, t, s.Project}
}

func (d *undoDesk) save(command string, stake effect.Stake, files ...string) string {
	d.t.Helper()
	for _, name := range files {
		stake.Files = append(stake.Files, d.Path(name))
	}
	deletes := func(string) bool { return strings.HasPrefix(command, "rm ") }
	id, err := undo.Save(d.t.Context(), config.Defaults().Undo, undo.Request{Project: d.Project, Command: command, Stake: stake, Deletes: deletes})
	hooktest.Must(d.t, err)
	return id
}

func (d *undoDesk) sh(command string) {
	d.t.Helper()
	if r := d.Exec(d.Command("sh", "-ec", command)); r.Code != 0 {
		d.t.Fatalf("%s: %s", command, r)
	}
}

// lose saves files and then runs the command.
func (d *undoDesk) lose(command string, files ...string) string {
	d.t.Helper()
	id := d.save(command, effect.Stake{}, files...)
	d.sh(command)
	return id
}

// undo checks the exit code and that the output holds a text, and returns it.
func (d *undoDesk) undo(code int, text string, args ...string) string {
	d.t.Helper()
	var out strings.Builder
	if got := undoCommand.Run(&Env{Stdout: &out, Stderr: &out, Cwd: d.cwd}, args); got != code || !strings.Contains(out.String(), text) {
		d.t.Fatalf("undo %q exited %d, want %d and %q:\n%s", args, got, code, text, &out)
	}
	return out.String()
}

// want takes pairs of name and text. An empty text stands for no file.
func (d *undoDesk) want(pairs ...string) {
	d.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if text, _ := os.ReadFile(d.Path(pair[0])); string(text) != pair[1] {
			d.t.Fatalf("%s is %q, want %q", pair[0], text, pair[1])
		}
	}
}

func TestUndoWalksBackAndSkipsWhatNeverRan(t *testing.T) {
	d := newUndoDesk(t)
	d.undo(0, "Nothing to undo")
	d.sh("printf 1 >a; printf 2 >b; printf 3 >c")
	d.lose("rm a", "a")
	d.save("echo >b", effect.Stake{}, "b") // declined, and then done another way
	d.lose("rm b", "b")
	d.save("echo >c", effect.Stake{}, "c")
	d.undo(0, "Would restore 1 file", "--dry-run")
	d.want("b", "")

	d.undo(0, "before: rm b\n  b\n")
	d.want("a", "", "b", "2")
	d.Write("b", "edited since")
	d.undo(0, "before: rm a")
	d.undo(0, "Nothing to undo")
	d.want("a", "1", "b", "edited since", "c", "3")
}

func TestUndoKeepsEditsMadeAfterADeclinedDelete(t *testing.T) {
	d := newUndoDesk(t)
	d.Write("a", "1")
	id := d.save("rm a", effect.Stake{}, "a")
	d.Write("a", "2")
	if out := d.undo(0, "", "--dry-run"); !strings.Contains(out, "Nothing to undo") {
		t.Error(out)
	}
	d.undo(0, "Restored", id)
	d.want("a", "1")
}

func TestUndoSkipsWhatWasCommittedInstead(t *testing.T) {
	d := newUndoDesk(t)
	d.InitRepo(map[string]string{"a": "1", "b": "1"})
	d.sh("printf 2 >a; printf 2 >b; printf only >c")
	d.lose("rm c", "c")
	d.save("git reset --hard", effect.Stake{}, "a", "b") // declined
	d.Setenv("GIT_COMMITTER_DATE", time.Now().Add(time.Minute).Format(time.RFC3339))
	d.sh("git commit -qam two; printf 3 >a; git commit -qam three; printf 4 >b")
	d.undo(0, "before: rm c")
	d.want("a", "3", "b", "4", "c", "only")
}

func TestUndoCanBeUndone(t *testing.T) {
	d := newUndoDesk(t)
	d.sh("printf old >a; printf file >b; mkdir c; printf below >c/d")
	d.lose("printf new >a; rm -r b c; mkdir -p b/empty; printf inner >b/e; printf flat >c", "a", "b", "c/d")
	out := d.undo(0, "a (over the present version)")
	d.want("a", "old", "b", "file", "c/d", "below")

	d.undo(0, "Restored", out[strings.LastIndex(out, " ")+1:len(out)-1])
	d.want("a", "new", "b/e", "inner", "c", "flat")
	if !d.Exists("b/empty") {
		t.Error("the empty folder is gone")
	}
	d.undo(0, "Another plain undo reverses this one")
	d.want("a", "old", "b", "file", "c/d", "below")
}

func TestUndoGoesOnPastWhatGitHas(t *testing.T) {
	d := newUndoDesk(t)
	d.InitRepo(map[string]string{"a": "committed"})
	d.sh("printf edited >a; printf untracked >b")
	d.lose("rm b", "b")
	d.lose("git checkout -q a", "a")
	d.undo(0, "git checkout")
	d.undo(0, "rm b")
	d.want("a", "edited", "b", "untracked")
}

func TestUndoPicksPaths(t *testing.T) {
	d := newUndoDesk(t)
	d.sh("mkdir -p src/deep; printf 1 >src/deep/a; printf 2 >src/b; printf 3 >src2; printf 4 >./-x")
	id := d.lose("rm -r src/deep src/b src2 ./-x", "src/deep/a", "src/b", "src2", "-x")
	d.undo(1, "holds nothing at", id, "src", "typo")
	d.want("src/b", "")
	d.cwd = d.Path("src")
	d.undo(0, "Restored 1 file", id, "deep/")
	d.cwd = d.Project
	d.undo(0, "Restored 2 files", id, d.Path("src"), "--", "-x")
	d.want("src/deep/a", "1", "src/b", "2", "-x", "4", "src2", "")
	d.undo(0, "already matches", id, "src")
}

func TestUndoRestoresModesAndTimes(t *testing.T) {
	d := newUndoDesk(t)
	d.sh("mkdir -p top/locked; printf 1 >top/locked/a; touch -t 202001020304 top/locked/a; chmod 4751 top/locked/a; chmod 550 top/locked; chmod 1775 top")
	t.Cleanup(func() { d.sh("chmod -R u+w .") })
	d.lose("chmod u+w top/locked; rm -rf top", "top/locked/a")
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
	d.lose("rm -r dir soft hard; ln -s ../outside dir; ln -s ../outside/file soft; ln ../outside/file hard", "dir/sub/a", "soft", "hard")
	d.undo(1, "dir is now a symlink", "--dry-run")
	d.undo(1, "dir is now a symlink")
	d.want("soft", "2", "hard", "3", "../outside/file", "theirs")
	if d.Exists("../outside/sub") {
		t.Error("it wrote through the link")
	}
}

func TestUndoStaysInItsProject(t *testing.T) {
	d := newUndoDesk(t)
	d.InitRepo(map[string]string{"sub/tracked": "x"})
	d.sh("printf 1 >a; mkdir ../project2; ln -s project ../alias")
	id := d.lose("rm a", "a")
	d.cwd = d.Project + "2"
	d.undo(0, "This project has no copies")
	d.undo(0, "This project has no copies", "--list")
	d.undo(0, id, "--list", "--all")
	d.cwd = d.Home + "/alias/sub"
	d.undo(0, "Restored")
	d.want("a", "1")
}

func TestUndoListsTextAsText(t *testing.T) {
	d := newUndoDesk(t)
	d.Write("a\x1b[2J", strings.Repeat("x", 1536))
	id := d.save("rm a*\n\x1b]0;title\a", effect.Stake{}, "a\x1b[2J")
	row := regexp.MustCompile(`(?m)^` + id + ` +[-\d]{10} [:\d]{8} +1\.5 KB +rm a\*\\n\\x1b\]0;title\\a +1 file \(a\\x1b\[2J\)$`)
	if out := d.undo(0, "COMMAND", "--list"); !row.MatchString(out) {
		t.Errorf("got\n%s", out)
	}
}

func TestUndoPurges(t *testing.T) {
	d := newUndoDesk(t)
	d.Write("a", "1")
	id := d.lose("rm a", "a")
	d.undo(0, "Would remove", "--purge", "--dry-run")
	d.undo(0, id, "--list")
	d.undo(0, "Removed all undo copies (1)", "--purge")
	d.undo(1, "there is no copy", id)
	if d.Exists(d.ConfigDir + "/hookbelt/undo") {
		t.Error("the store is still there")
	}
}

func TestUndoRefusesMixedArguments(t *testing.T) {
	d := newUndoDesk(t)
	for _, args := range []string{"--list --purge", "--purge id", "--list id", "--all", "--force"} {
		d.undo(2, "Usage:", strings.Fields(args)...)
	}
}

func TestTypedWordsAreOnlySplit(t *testing.T) {
	got := typedWords(" id 'a b' \"it's\"\t$(x);`y` C:\\dir it's 'open é\n")
	if want := []string{"id", "a b", "it's", "$(x);`y`", `C:\dir`, "it's", "'open", "é"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
