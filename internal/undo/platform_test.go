//go:build unix

package undo

import (
	"os"
	"testing"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/sys/platform"
)

// A junction is a link that resolves to itself, as one that leads nowhere does here.
func TestOnlyWindowsRestoresThroughAJunction(t *testing.T) {
	s := hooktest.New(t)
	hooktest.Must(t, os.Symlink("junction", s.Path("junction")))
	hooktest.Must(t, os.Symlink(s.Temp, s.Path("symlink")))
	for system, want := range map[platform.System]bool{platform.MacOS: false, platform.Windows: true} {
		platform.Pretend(t, system)
		if err := checkFolder(s.Path("junction")); (err == nil) != want {
			t.Errorf("%s: got %v", system, err)
		}
		if checkFolder(s.Path("symlink")) == nil {
			t.Errorf("%s: it would restore through a symlink", system)
		}
	}
}
