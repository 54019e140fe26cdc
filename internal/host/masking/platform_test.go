package masking

import (
	"os"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/host/hook"
	"hookbelt/internal/sys/platform"
	"hookbelt/internal/sys/state"
)

func TestTrapIsNotTrustedOnWindows(t *testing.T) {
	s := hooktest.New(t)
	s.Enter()
	s.Write(state.SessionPath(hooktest.SessionID, trapNote), hook.HostProcess())
	for system, want := range map[platform.System]bool{platform.MacOS: true, platform.Windows: false} {
		platform.Pretend(t, system)
		if got := trapWorks(hooktest.SessionID); got != want {
			t.Errorf("%s: got %t", system, got)
		}
	}
}

func TestSessionsHomeIsRestoredExceptOnWindows(t *testing.T) {
	s := hooktest.New(t)
	s.Enter()
	for system, want := range map[platform.System]string{platform.MacOS: s.Home, platform.Windows: s.Temp} {
		platform.Pretend(t, system)
		t.Setenv("HOME", s.Temp)
		hooktest.Must(t, Command([]string{s.Home, s.Project, hooktest.SessionID, "lines"}, strings.NewReader(""), os.Stdout))
		if got := os.Getenv("HOME"); got != want {
			t.Errorf("%s: got %s", system, got)
		}
	}
}
