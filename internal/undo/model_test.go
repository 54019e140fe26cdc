//go:build unix

package undo_test

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"strings"
	"testing"
	"time"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/dev/nettest"
)

var (
	seedCount = flag.Int("seeds", 4, "how many seeds each property test tries")
	firstSeed = flag.Int("first-seed", 1, "the first of them")
)

// world is a random project, and the means to change it at random.
type world struct {
	project
	random *rand.Rand
	// repos are the tops of the work trees, from the project.
	repos []string
	// written counts the texts so far, each of which is like no other.
	written int
}

// eachSeed runs a property for each seed. A seed fixes all but the points at which kills strike.
func eachSeed(t *testing.T, property func(*world)) {
	t.Parallel()
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := &world{project: newProject(t), random: rand.New(rand.NewPCG(uint64(seed), 0))}
			w.populate(seed%4 != 0)
			property(w)
		})
	}
}

func pick[T any](w *world, choices ...T) T { return choices[w.random.IntN(len(choices))] }

func (w *world) oneIn(n int) bool { return w.random.IntN(n) == 0 }

// aMoment is a time within which a hook may be anywhere in its work.
func (w *world) aMoment() time.Duration {
	return time.Duration(1+w.random.IntN(pick(w, 8_000, 25_000, 60_000))) * time.Microsecond
}

func (w *world) populate(withGit bool) {
	w.change(8)
	if !withGit {
		return
	}
	w.Git("init", "--quiet", "--initial-branch=main", "--object-format="+pick(w, "sha1", "sha1", "sha256"))
	w.Git("config", "core.autocrlf", pick(w, "false", "true", "input"))
	w.Write(".git/info/exclude", "private\nnested\n")
	w.Commit(nil)
	w.Git("branch", "side")
	w.repos = []string{"."}
	if w.oneIn(2) {
		w.write("nested/a", w.text())
		w.User("cd nested; git init -q; git add .; git commit -qm First")
		w.repos = append(w.repos, "nested")
	}
	w.change(4)
	w.Git("add", "--all")
	w.change(4)
}

// name draws from few names, so that files, folders and links often take each other's place.
func (w *world) name() string {
	names := []string{"a", "a", "b.txt", "b.txt", "private", "two words", "-dash", "new\nline", "naïve*", `quo"te\`}
	name := pick(w, names...)
	for range pick(w, 0, 0, 1, 1, 2) {
		name = pick(w, names...) + "/" + name
	}
	if w.oneIn(6) {
		return "nested/" + name
	}
	return name
}

func (w *world) text() string {
	w.written++
	ending := pick(w, "\n", "\n", "\r\n", "\x00")
	var text strings.Builder
	for line := range pick(w, 0, 1, 30, 30, 30, 300) {
		fmt.Fprintf(&text, "text%d line%d%s", w.written, line, ending)
	}
	return text.String()
}

// clear makes way for something new at a name.
func (w *world) clear(name string) {
	above := "."
	for part := range strings.SplitSeq(path.Dir(name), "/") {
		above = path.Join(above, part)
		if info, err := os.Lstat(w.Path(above)); err == nil && !info.IsDir() {
			hooktest.Must(w.t, os.Remove(w.Path(above)))
		}
	}
	hooktest.Must(w.t, os.MkdirAll(w.Path(above), 0o755))
	hooktest.Must(w.t, os.RemoveAll(w.Path(name)))
}

func (w *world) write(name, text string) {
	w.clear(name)
	w.Write(name, text)
}

// change makes some random changes to the files.
func (w *world) change(count int) {
	for range count {
		tree := w.Tree()
		delete(tree, "nested") // its git folder stays
		if len(tree) == 0 || w.oneIn(3) {
			name := w.name()
			w.t.Logf("    write %q", name)
			w.write(name, w.text())
			continue
		}
		name := pick(w, tree.Names()...)
		w.changeOne(name, tree[name])
	}
}

func (w *world) changeOne(name string, was nettest.File) {
	ways := []string{"delete", "replace", "move", "link", "make a folder of"}
	if was.Mode.IsRegular() {
		ways = append(ways, "append to", "append to", "overwrite", "overwrite", "forge", "chmod", "copy")
	}
	way, other := pick(w, ways...), w.name()
	w.t.Logf("    %s %q (%q)", way, name, other)
	var err error
	switch way {
	case "delete":
		err = os.RemoveAll(w.Path(name))
	case "replace":
		w.write(name, w.text())
	case "move":
		aside := w.Temp + "/moving"
		hooktest.Must(w.t, os.Rename(w.Path(name), aside))
		w.clear(other)
		err = os.Rename(aside, w.Path(other))
	case "link":
		w.clear(name)
		err = os.Symlink(other, w.Path(name))
	case "make a folder of":
		w.write(name+"/a", w.text())
	case "append to":
		w.Write(name, was.Text+fmt.Sprintln("more", w.random.Int()))
	case "overwrite":
		w.Write(name, w.text())
	case "forge": // other bytes, with the same size and time
		info, statErr := os.Stat(w.Path(name))
		hooktest.Must(w.t, statErr)
		w.Write(name, strings.ToUpper(was.Text))
		err = os.Chtimes(w.Path(name), time.Time{}, info.ModTime())
	case "chmod":
		err = os.Chmod(w.Path(name), pick[fs.FileMode](w, 0o600, 0o640, 0o755))
	case "copy":
		w.write(other, was.Text)
	}
	hooktest.Must(w.t, err)
}

// useGit runs one of some git commands, which may well fail.
func (w *world) useGit(scripts ...string) {
	if len(w.repos) > 0 {
		script := pick(w, scripts...)
		w.t.Logf("    %s", script)
		w.User("(" + script + ") || true")
	}
}
