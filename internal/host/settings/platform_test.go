package settings_test

import (
	"testing"

	"hookbelt/internal/host/settings"
	"hookbelt/internal/sys/platform"
)

func TestManagedDirOnEachSystem(t *testing.T) {
	for system, want := range map[platform.System]string{
		platform.Linux:   "/etc/claude-code",
		platform.MacOS:   "/Library/Application Support/ClaudeCode",
		platform.Windows: `C:\Program Files\ClaudeCode`,
	} {
		platform.Pretend(t, system)
		if got := settings.ManagedDir(); got != want {
			t.Errorf("%s: got %s", system, got)
		}
	}
}
