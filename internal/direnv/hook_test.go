//go:build unix

package direnv

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hookbelt/internal/config"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/sys/state"
)

func TestTheEnvFileStaysShortAndHoldsNoValues(t *testing.T) {
	s := newSession(t, "bash")
	s.envrc("", "export BIG="+strings.Repeat("v", 20_000))
	first := s.Read(s.envFile)
	s.expect("", "echo ${#BIG}", "20000")
	for range 100 {
		s.hook("SessionStart-compact")
	}
	s.expect("", "echo ${#BIG}", "20000")
	if text := s.Read(s.envFile); text != first || len(text) > 1500 || strings.Count(text, "\n") != 1 {
		t.Errorf("the env file is %q", text)
	}
	s.expectEvaluations(1)
}

func TestBashWorksAsBefore(t *testing.T) {
	for name, change := range map[string]func(*session){
		"without direnv":   func(s *session) { s.Setenv("PATH", s.Temp) },
		"plugin removed":   func(s *session) { hooktest.Must(s.t, os.Remove(s.program)) },
		"resumed, without": func(s *session) { s.Setenv("CLAUDE_PID", "2") },
		"resumed, off": func(s *session) {
			s.SetOption(config.Direnv, "false")
			s.hook("SessionStart-resume")
		},
	} {
		t.Run(name, func(t *testing.T) {
			inEachShell(t, func(t *testing.T, s *session) {
				built := s.program
				s.program = filepath.Join(s.ConfigDir, "direnv-reloader") // a path that needs quoting
				hooktest.Must(t, os.Chmod(s.Write(s.program, s.Read(built)), 0o700))
				s.Setenv("CLAUDE_PID", "1")
				s.hook("SessionStart-startup")
				s.envrc("", "export A=1")
				s.expect("", "echo $A", "1")

				change(s)
				s.program = built
				s.expect("", "cd . && echo ran$A; typeset -f; :", "ran")
			})
		})
	}
}

// holders lists the files under root that hold a text, and checks that nobody
// else can read them.
func holders(t *testing.T, root, text string) (paths []string) {
	t.Helper()
	_ = filepath.WalkDir(root, func(path string, e fs.DirEntry, err error) error {
		if err != nil {
			return nil
		}
		if info, err := e.Info(); err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		if content, _ := os.ReadFile(path); strings.Contains(string(content), text) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func TestTheCacheIsPrivateAndShortLived(t *testing.T) {
	s := newSession(t, "bash")
	root := filepath.Join(s.ConfigDir, "hookbelt")
	s.envrc("", "export A=hunter2")
	s.expect("", "echo $A", "hunter2")
	files := holders(t, root, "hunter2")
	if len(files) != 1 {
		t.Fatalf("the value is in %q", files)
	}

	c, name, old := cache{filepath.Dir(files[0])}, filepath.Base(files[0]), time.Now().Add(-resultLife-time.Minute)
	r, _ := c.read(name)
	r.Time = old
	hooktest.Must(t, c.write(name, r))
	s.expect("", "echo $A", "hunter2")
	s.Write(files[0], "damaged")
	s.expect("", "echo $A", "hunter2")
	s.expectEvaluations(3)

	hooktest.Must(t, os.Chtimes(files[0], old, old))
	s.hook("SessionStart-clear")
	if left := holders(t, root, "hunter2"); left != nil {
		t.Errorf("expired, but left: %q", left)
	}

	s.expect("", "echo $A", "hunter2")
	s.hook("SessionEnd")
	if left := holders(t, root, "hunter2"); left != nil {
		t.Errorf("ended, but left: %q", left)
	}
}

func TestAKilledLoaderIsReplaced(t *testing.T) {
	s := newSession(t, "bash")
	s.envrc("", "export A=hunter2")
	s.expect("", "echo $A", "hunter2")
	file := holders(t, filepath.Join(s.ConfigDir, "hookbelt"), "hunter2")[0]
	old := time.Now().Add(-time.Minute)
	hooktest.Must(t, os.Rename(file, claimName(file)))
	hooktest.Must(t, os.Chtimes(claimName(file), old, old))
	s.expect("", "echo $A", "hunter2")
}

func TestAStateFolderThatCannotBeWritten(t *testing.T) {
	s := newSession(t, "bash")
	s.Write(filepath.Join(s.ConfigDir, "hookbelt/direnv", state.Name(hooktest.SessionID)), "a file is in the way")
	s.envrc("", "export A=hunter2")
	s.expect("", "echo $A", "hunter2")
	s.expect("", "echo $A", "hunter2")
	s.expectEvaluations(1)
	spare, _ := filepath.Glob(filepath.Join(s.Temp, "hookbelt-direnv-*"))
	if len(spare) != 1 || len(holders(t, spare[0], "hunter2")) != 1 {
		t.Fatalf("the spare folders are %q", spare)
	}

	hooktest.Must(t, os.Chmod(spare[0], 0o777))
	if r := s.Exec(s.call("", "echo ran$A")); r.Stdout != "ran\n" || !strings.Contains(r.Stderr, "no private folder") {
		t.Errorf("a shared folder was trusted: %s", r)
	}
}

// BenchmarkCommand compares a Bash call under an .envrc that takes 2 s with the
// same call without the plugin.
func BenchmarkCommand(b *testing.B) {
	s := newSession(b, "bash")
	s.Write(".env", "A=1\n")
	s.envrc("", "sleep 2; dotenv; PATH_add bin")
	f := s.Compare(b,
		hooktest.Contender{Name: "bare", Argv: []string{s.shell, "-c", "eval :"}},
		hooktest.Contender{Name: "loaded", Argv: []string{s.shell, "-c", s.script(":")}},
		hooktest.Contender{Name: "cd", Argv: []string{s.shell, "-c", s.script("cd .")}},
	)
	b.ReportMetric((f["loaded"].Median-f["bare"].Median).Seconds()*1000, "added-ms")
	s.expectEvaluations(1)
}
