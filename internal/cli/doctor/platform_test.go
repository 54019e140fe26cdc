//go:build unix

package doctor

import (
	"path/filepath"
	"testing"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/host/settings"
	"hookbelt/internal/sys/platform"
)

func TestWhatGitBashForgivesIsNoMistakeOnWindows(t *testing.T) {
	s := hooktest.New(t)
	s.Enter()
	s.Write("plain.sh", "true\n")
	s.Write("crlf.sh", "#!/bin/sh\r\n")
	for system, want := range map[platform.System]int{platform.MacOS: 1, platform.Windows: 0} {
		platform.Pretend(t, system)
		for _, program := range []string{"not-installed", "/c/tools/check.sh", "./plain.sh", "./crlf.sh"} {
			r := &reading{host: &settings.Settings{}, dir: s.Project}
			r.program([]string{program})
			if len(r.found) != want {
				t.Errorf("%s on %s: got %v", program, system, r.found)
			}
		}
	}
}

func TestWindowsRunsHandlersInGitBash(t *testing.T) {
	s := hooktest.New(t)
	s.Enter()
	expectShell := func(want string) {
		t.Helper()
		if got := posixShell(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	platform.Pretend(t, platform.Windows)
	t.Setenv("PATH", filepath.Dir(s.Write("Git/cmd/git", "#!/bin/sh\n")))
	expectShell("sh")
	expectShell(s.Write("Git/bin/bash.exe", ""))
	chosen := s.Write("own/bash.exe", "")
	t.Setenv("CLAUDE_CODE_GIT_BASH_PATH", chosen)
	expectShell(chosen)
	platform.Pretend(t, platform.MacOS)
	expectShell("/bin/sh")
}
