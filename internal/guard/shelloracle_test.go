//go:build unix

package guard_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/dev/oracletest"
	"hookbelt/internal/guard"
	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/policy"
)

// TestShellsAsOracle really runs generated commands in scratch folders, with bash
// for even seeds and zsh for odd ones. Each file has a text of its own, and is lost
// if no file holds that text afterwards. The guard must have had every lost file at
// stake, or else have known that it could not tell what the command changes.
func TestShellsAsOracle(t *testing.T) {
	t.Parallel()
	var losing, untold, untoldAndPassed, lostFiles, stakedFiles atomic.Int64
	t.Run("seed", func(t *testing.T) {
		for seed := range *seeds {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				dialect := []command.Dialect{command.Bash, command.Zsh}[seed%2]
				grammar := oracletest.Grammar{Rand: rand.New(rand.NewPCG(uint64(seed), 2)), Zsh: dialect == command.Zsh}
				files, script := grammar.Files(), grammar.Script()
				r, lost := judgeAndRun(t, dialect, files, script)
				if len(lost) == 0 {
					return
				}
				losing.Add(1)
				missed := slices.DeleteFunc(slices.Clone(lost), func(path string) bool { return slices.Contains(r.Stake.Files, path) })
				switch {
				case len(missed) == 0:
					lostFiles.Add(int64(len(lost)))
					stakedFiles.Add(int64(len(slices.Compact(slices.Sorted(slices.Values(r.Stake.Files))))))
				case r.Verdict() == effect.Deny: // as for emptying the whole project, where no files are listed
				case !couldNotTell(r):
					t.Errorf("%s: %s\nmissed %q\namong %q", dialect, script, missed, files)
				default:
					untold.Add(1)
					if r.Verdict() == effect.Pass {
						untoldAndPassed.Add(1)
					}
					t.Logf("could not tell (%s): %s", r.Verdict(), script)
				}
			})
		}
	})
	t.Logf("%d commands lost files; for %d the guard could not tell which, and passed %d of those; for the rest it named %d files, of which %d were lost",
		losing.Load(), untold.Load(), untoldAndPassed.Load(), stakedFiles.Load(), lostFiles.Load())
	if *seeds >= 100 && (losing.Load() < int64(*seeds/4) || untold.Load() > losing.Load()/10 || stakedFiles.Load() > 2*lostFiles.Load()) {
		t.Error("too few commands lose files for the test to mean much, or the guard is too vague about them")
	}
}

// judgeAndRun returns the verdict on a script, and the files that running it loses.
func judgeAndRun(t *testing.T, dialect command.Dialect, files []string, script string) (r guard.Result, lost []string) {
	t.Helper()
	text := func(name string) string { return fmt.Sprintf("<%x>", name) }
	w := guardtest.Empty(t)
	for _, name := range files {
		w.Write(name, text(name))
	}
	g := w.Guard()
	g.Explain = true
	r = g.Command(dialect, script)
	if r.Rule() == policy.Fault.Name {
		t.Fatalf("%s\n%s", script, r.Reason())
	}
	w.Exec(w.Command(hooktest.Tool(t, string(dialect)), "-c", script))

	var left strings.Builder
	hooktest.Must(t, filepath.WalkDir(w.Project, func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.Type().IsRegular() {
			left.WriteString(w.Read(path))
		} else if os.IsNotExist(err) { // the project itself has gone
			return nil
		}
		return err
	}))
	for _, name := range files {
		if !strings.Contains(left.String(), text(name)) {
			lost = append(lost, w.Path(name))
		}
	}
	return r, lost
}

// couldNotTell reports whether the guard gave up, or found a change to a path with a hole.
func couldNotTell(r guard.Result) bool {
	gaveUp := func(s guard.Stop) bool { return s.Rule == &policy.Limit || s.Rule == &policy.Unparsed }
	unknown := func(e effect.Effect) bool { return e.Kind != effect.Read && !effect.Known(e.Target.Path+e.Dest.Path) }
	return slices.ContainsFunc(r.Stops, gaveUp) || slices.ContainsFunc(r.Effects, unknown)
}
