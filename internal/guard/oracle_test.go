//go:build unix

package guard_test

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/guard/effect"
)

var seeds = flag.Int("seeds", 200, "how many generated commands each oracle test runs")

// TestGitAsOracle really runs generated commands in scratch repositories. Every
// version of a file has a text of its own, and is lost if after the command no
// file, index entry or ref holds that text. The commands name only paths within
// the repository, so they can reach nothing else whatever the guard says.
func TestGitAsOracle(t *testing.T) {
	t.Parallel()
	var losses, harmless, needless atomic.Int32
	t.Run("seed", func(t *testing.T) {
		for seed := range *seeds {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				o := &oracle{World: guardtest.Empty(t), rand: rand.New(rand.NewPCG(uint64(seed), 1))}
				o.build()
				command, state, before := o.command(), o.Git("status", "--short", "--ignored"), o.texts(t)
				r := o.Judge(command)
				o.Exec(o.Command("bash", "-c", command))
				lost := o.missing(t, before)
				switch stopped := r.Verdict() != effect.Pass; {
				case len(lost) > 0 && !stopped:
					t.Errorf("%s\npassed, and lost %v in\n%s", command, lost, state)
				case len(lost) > 0:
					losses.Add(1)
				case stopped:
					needless.Add(1)
					t.Logf("needless: %s\n%s\n%s", command, r.Reason(), state)
					fallthrough
				default:
					harmless.Add(1)
				}
			})
		}
	})
	t.Logf("%d commands lost work and were stopped; of %d that lost nothing, %d were stopped", losses.Load(), harmless.Load(), needless.Load())
	if total := losses.Load() + harmless.Load(); total >= 100 && (losses.Load() < total/10 || needless.Load() > harmless.Load()/10) {
		t.Error("too few commands lose work for the test to mean much, or too many harmless ones are stopped")
	}
}

type oracle struct {
	*guardtest.World
	rand     *rand.Rand
	versions int
}

var (
	trackedFiles = []string{"a.txt", "b.md", "src/c.txt", "src/d.md", "src/deep/e.txt", "docs/f g.md"}
	looseFiles   = []string{"u.txt", "src/v.md", "new/w.txt", "new/deep/x.md", "data/y.txt", "src/z.local"}
	oraclePaths  = []string{".", "a.txt", "src", "src/", "src/deep", "docs", "new", "data", "src/c.txt", "'*.md'", "*.txt", "src/*", "':!src'"}
	oracleTrees  = []string{"src", "src/deep", "docs", "new", "new/deep", "data", "dist", "src/*", "*.txt", "*/*.md"}
)

func (o *oracle) pick(options ...string) string { return options[o.rand.IntN(len(options))] }

func (o *oracle) change(name string) {
	o.versions++
	o.Write(name, fmt.Sprintf("work %d\n", o.versions))
}

func (o *oracle) build() {
	for _, name := range trackedFiles {
		o.change(name)
	}
	o.InitRepo(map[string]string{".gitignore": "data/\ndist/\n*.local\n"})
	o.Write("dist/out.js", "build output\n")
	o.Git("branch", "base")
	for _, branch := range []string{"side", "main"} {
		o.Git("checkout", "-B", branch, "base")
		if o.rand.IntN(2) == 0 {
			o.change(o.pick(trackedFiles[0], trackedFiles[2], looseFiles[0]))
			o.Commit(nil)
		}
	}
	for range o.rand.IntN(3) {
		o.change(o.pick(o.pick(trackedFiles...), "src/stashed.txt"))
		o.Git("stash", "-u")
	}
	overlooked := ""
	if o.rand.IntN(8) == 0 {
		overlooked = o.pick(trackedFiles...)
		o.Git("update-index", o.pick("--assume-unchanged", "--skip-worktree"), overlooked)
		o.change(overlooked)
	}
	for range o.rand.IntN(5) {
		name := o.pick(o.pick(trackedFiles...), o.pick(looseFiles...))
		if name == overlooked || strings.Contains(o.Git("diff", "--cached", "--name-only"), name) {
			continue // git add replaces a staged version too, and nobody calls that a loss
		}
		switch o.change(name); o.rand.IntN(5) {
		case 0:
			o.Git("add", "-f", name)
		case 1:
			_ = os.Remove(o.Path(name))
		}
	}
}

func (o *oracle) command() string {
	path, rev := o.pick(oraclePaths...), o.pick("HEAD", "base", "side", "HEAD~1")
	danger := o.pick(
		"git reset --hard", "git reset --hard "+rev, "git reset "+rev, "git checkout -- "+path, "git checkout "+rev+" -- "+path,
		"git checkout -f "+o.pick("side", "base"), "git switch --discard-changes side", "git checkout -B side base",
		"git restore "+path, "git restore -SW "+path, "git restore --staged "+path, "git restore -s "+rev+" "+path,
		"git clean "+o.pick("-f", "-fd", "-fx", "-fdx", "-fdX", "-fX", "-nd"), "git clean "+o.pick("-f", "-fdx")+" "+path,
		"git -C src clean -fd", "git -C src checkout .", "git rm -rf "+path, "git rm -r "+path,
		"git stash drop", "git stash drop 1", "git stash clear", "git branch -D side", "git branch -f side base", "git branch -D keep side",
		"git reset --merge", "git reset --keep "+rev, "git checkout-index -fa", "git read-tree -u --reset HEAD", "git diff | git apply -R",
		"rm -rf [[:lower:]]??",
		"rm -rf "+o.pick(oracleTrees...), "rm -rf "+o.pick(oracleTrees...), "find "+o.pick("src", "new", "data")+" -name '*.txt' -delete",
	)
	for range max(o.rand.IntN(4)-1, 0) {
		danger = o.pick(
			"git stash", "git stash -u", "git stash push src", "git stash pop", "git stash apply", "git stash drop",
			"git add -A", "git add -A && git commit -m x", "git add *.txt && git commit -m x", "git commit -am x", "git reset",
			"git branch keep", "git branch keep side", "git checkout side", "mv new src/moved", "cp -r src copy",
		) + " && " + danger
	}
	return danger
}

// texts is every version that is on the disk, in the index or reachable from a ref.
func (o *oracle) texts(t *testing.T) map[string]bool {
	t.Helper()
	const script = `{ git rev-list --objects --no-object-names --all $(git stash list --format=%H); git ls-files -s | cut -d' ' -f2; } | git cat-file --batch`
	all := o.Exec(o.Command("bash", "-c", script)).Stdout
	hooktest.Must(t, filepath.WalkDir(o.Project, func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.Name() == ".git" {
			return filepath.SkipDir
		} else if err == nil && !d.IsDir() {
			all += "\n" + o.Read(path)
		}
		return err
	}))
	texts := map[string]bool{}
	for line := range strings.Lines(all) {
		if strings.HasPrefix(line, "work ") {
			texts[strings.TrimSpace(line)] = true
		}
	}
	return texts
}

func (o *oracle) missing(t *testing.T, before map[string]bool) (lost []string) {
	t.Helper()
	after := o.texts(t)
	for text := range before {
		if !after[text] {
			lost = append(lost, text)
		}
	}
	return lost
}
