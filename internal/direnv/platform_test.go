package direnv

import (
	"strings"
	"testing"

	"hookbelt/internal/direnv/loaded"
	"hookbelt/internal/sys/platform"
)

func TestPathIsConvertedOnlyForGitBash(t *testing.T) {
	path := `C:\tools`
	u := &update{changes: loaded.Changes{"PATH": &path}}
	for system, want := range map[platform.System]bool{platform.MacOS: false, platform.Windows: true} {
		platform.Pretend(t, system)
		if script := u.script(); strings.Contains(script, "cygpath") != want {
			t.Errorf("%s: got %s", system, script)
		}
	}
}
