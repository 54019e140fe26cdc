package detach

import (
	"path/filepath"
	"testing"

	"hookbelt/internal/sys/platform"
)

func TestSiblingOnEachSystem(t *testing.T) {
	for system, want := range map[platform.System]string{platform.MacOS: "webhook", platform.Windows: "webhook.exe"} {
		platform.Pretend(t, system)
		path, err := Sibling("webhook")
		if err != nil || filepath.Base(path) != want {
			t.Errorf("%s: got %s, %v", system, path, err)
		}
	}
}
