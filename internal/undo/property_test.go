//go:build unix

package undo_test

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
)

var seeds = flag.Uint64("seeds", 80, "how many seeds TestUndoBringsBackWhatGitCannot tries")

// The guard, the shell and git are the real ones, and the snapshots are taken
// without any of hookbelt's code.
func TestUndoBringsBackWhatGitCannot(t *testing.T) {
	var losses uint64
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := newWorld(t, seed)
			command, before := w.command(), w.irreplaceable()
			t.Log(command)
			if !w.agent(command) {
				return
			}
			if w.repo {
				w.user("git reflog expire --expire=now HEAD; git prune")
			}
			if len(w.lacking(before)) > 0 {
				losses++
			}
			out := w.undo()
			if lacking := w.lacking(before); len(lacking) > 0 {
				t.Errorf("still lost: %q\n%s", lacking, out)
			}
		})
	}
	if losses < *seeds/2 && flag.Lookup("test.run").Value.String() == "" {
		t.Errorf("only %d of %d commands destroyed anything", losses, *seeds)
	}
}

// A held is what is at a path: bytes, or a symlink's target.
type held struct {
	mode fs.FileMode
	data string
}

func snapshot(t testing.TB, root string) map[string]held {
	t.Helper()
	all := map[string]held{}
	hooktest.Must(t, filepath.Walk(root, func(file string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		now := held{mode: info.Mode()}
		if info.Mode().IsRegular() {
			var data []byte
			data, err = os.ReadFile(file)
			now.data = string(data)
		} else if !info.IsDir() {
			now.data, err = os.Readlink(file)
		}
		all[strings.TrimPrefix(file, root+"/")] = now
		return err
	}))
	return all
}

// A world is a random project.
type world struct {
	*session
	*rand.Rand
	repo  bool
	files []string // all but those that were removed again
	moved string   // a name that the command empties without a loss
}

func newWorld(t *testing.T, seed uint64) *world {
	w := &world{session: newSession(t), Rand: rand.New(rand.NewPCG(seed, 0)), repo: seed%4 != 0}
	w.scatter(6)
	if w.repo {
		w.InitRepo(map[string]string{".gitignore": "*.private\n"})
		w.Git("switch", "--quiet", "--create", "wip")
		w.change()
		w.Commit(nil)
		w.Git("switch", "--quiet", "main")
		for range 2 {
			w.change()
			w.Git("stash", "--quiet")
		}
		w.scatter(2)
		w.change()
		w.Git("add", "--all")
		w.change()
	}
	w.scatter(5)
	return w
}

func (w *world) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *world) scatter(n int) {
	stems := []string{"plain", "two words", "-rf", "it's", `"quoted"`, "line\nbreak", "tab\t", "*", "[a]", `back\slash`, "$HOME", "日本語", ":colon", ".hidden", " "}
	if runtime.GOOS == "linux" {
		stems = append(stems, "latin-\xe9")
	}
	for range n {
		dir := w.pick("", "", "docs/", "docs/old notes/", "données/", "a/b/c/")
		name := fmt.Sprintf("%s%s%d%s", dir, w.pick(stems...), len(w.files), w.pick("", ".txt", ".txt", ".private"))
		w.files = append(w.files, name)
		w.fill(name)
	}
}

func (w *world) change() {
	for range 4 {
		w.fill(w.pick(w.files...))
	}
}

// fill puts a new file or symlink at name. No symlink leads out of the project.
func (w *world) fill(name string) {
	file := w.Path(name)
	hooktest.Must(w.t, os.MkdirAll(filepath.Dir(file), 0o755))
	_ = os.Remove(file)
	if w.IntN(6) == 0 {
		target, _ := filepath.Rel(filepath.Dir(file), w.Path(w.pick(w.files[0], "dangling", "docs")))
		hooktest.Must(w.t, os.Symlink(target, file))
		return
	}
	data := make([]byte, []int{0, 9, 300, 300, 5000, 140_000}[w.IntN(6)])
	for i := range data {
		data[i] = byte(w.Uint32())
	}
	hooktest.Must(w.t, os.WriteFile(file, data, 0o600))
	hooktest.Must(w.t, os.Chmod(file, []fs.FileMode{0o644, 0o644, 0o600, 0o755, 0o664, 0o444}[w.IntN(6)]))
}

// quote spells a name in bash, and in valid UTF-8 as a payload must be.
func quote(name string) string {
	name = "'./" + strings.ReplaceAll(name, "'", `'\''`) + "'"
	return strings.ReplaceAll(name, "\xe9", `'$'\xe9''`)
}

func (w *world) command() string {
	shapes := []string{
		"rm -f FILE", "rm -f FILE OTHER", "rm -rf DIR", "rm -rf DIR/*", "rm -f ./*.txt DIR/*.private", "cd DIR && rm -rf -- *",
		"find DIR -type f -delete", "find . -name '*.txt' -exec rm -f {} +", "find DIR -print0 | xargs -0 rm -rf",
		`for f in DIR/*; do rm -rf "$f"; done`, "mv DIR gone && rm -rf gone", "unlink FILE",
		"echo new > FILE", ": > FILE; rm -f OTHER", "echo new | tee FILE OTHER", "dd if=/dev/null of=FILE",
		"cp -f OTHER FILE", "mv -f MOVED FILE", "ln -sfn dangling FILE", "rm -f FILE && mkdir FILE",
	}
	if w.repo && w.IntN(2) == 0 {
		shapes = []string{
			"git reset --hard", "git reset --hard wip", "git checkout -- .", "git checkout -f wip", "git checkout HEAD -- DIR",
			"git restore .", "git restore --staged --worktree .", "git clean -fd", "git clean -fdx", "git clean -fX DIR",
			"git rm -rf DIR", "git reset --hard && git clean -fdx", "git stash drop", "git stash clear", "git branch -D wip",
		}
	}
	shape, other := w.pick(shapes...), w.pick(w.files...)
	if strings.Contains(shape, "MOVED") {
		w.moved = other
	}
	dir := w.pick("docs", "docs/old notes", "données", "a", "a/b")
	w.Write(path.Join(dir, "kept.txt"), "so that the folder is there")
	return strings.NewReplacer("FILE", quote(w.pick(w.files...)), "OTHER", quote(other), "MOVED", quote(other), "DIR", quote(dir)).Replace(shape)
}

// holdings is every file, index entry, stash entry and branch, by a label.
func (w *world) holdings() map[string]held {
	all := snapshot(w.t, w.Project)
	maps.DeleteFunc(all, func(name string, h held) bool { return h.mode.IsDir() || strings.HasPrefix(name, ".git/") })
	if !w.repo {
		return all
	}
	for record := range strings.SplitSeq(w.Git("ls-files", "--stage", "-z"), "\x00") {
		entry, name, _ := strings.Cut(record, "\t")
		all["staged: "+name] = held{data: entry}
	}
	for commit := range strings.FieldsSeq(w.Git("stash", "list", "--format=%H") + " " + w.Git("for-each-ref", "--format=%(objectname)", "refs/heads/wip")) {
		all["commit: "+commit] = held{}
	}
	w.Git("fsck", "--connectivity-only")
	return all
}

// irreplaceable leaves out of the holdings what is just as HEAD has it.
func (w *world) irreplaceable() map[string]held {
	all := w.holdings()
	delete(all, w.moved)
	if !w.repo {
		return all
	}
	names := func(args ...string) []string {
		return strings.Split(w.Git(append(args, "-z", "--name-only", "HEAD")...), "\x00")
	}
	edited, staged := names("diff", "--no-renames"), names("diff", "--no-renames", "--cached")
	for _, name := range names("ls-tree", "-r") {
		if !slices.Contains(edited, name) {
			delete(all, name)
		}
		if !slices.Contains(staged, name) {
			delete(all, "staged: "+name)
		}
	}
	return all
}

func (w *world) lacking(want map[string]held) (labels []string) {
	now := w.holdings()
	for label, was := range want {
		if is, ok := now[label]; !ok || is != was {
			labels = append(labels, label)
		}
	}
	return labels
}
