package loaded

import (
	"os"
	"path/filepath"
	"testing"

	"hookbelt/internal/sys/platform"
)

func TestSandboxOnMacOSIgnoresTheUsersTempFolder(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	t.Setenv("CLAUDE_CODE_TMPDIR", "")
	for system, want := range map[platform.System]string{platform.Linux: os.TempDir(), platform.MacOS: "/tmp"} {
		platform.Pretend(t, system)
		if got := sandboxTemp(); filepath.Dir(got) != filepath.Clean(want) {
			t.Errorf("%s: got %s", system, got)
		}
	}
}
