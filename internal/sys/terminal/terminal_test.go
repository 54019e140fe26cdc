package terminal

import (
	"testing"

	"hookbelt/internal/sys/platform"
)

func TestOnlyWindowsOldConsoleLacksColour(t *testing.T) {
	for _, name := range []string{"NO_COLOR", "TERM", "TERM_PROGRAM"} {
		t.Setenv(name, "")
	}
	for _, c := range []struct {
		system  platform.System
		session string
		want    bool
	}{{platform.MacOS, "", true}, {platform.Windows, "", false}, {platform.Windows, "1", true}} {
		platform.Pretend(t, c.system)
		t.Setenv("WT_SESSION", c.session)
		if showsColour() != c.want {
			t.Errorf("not so: %+v", c)
		}
	}
}
