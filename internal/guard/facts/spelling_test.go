package facts

import (
	"fmt"
	"os"
	"testing"
	"time"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/platform"
)

func TestNamesAreSpelledAsOnTheDisk(t *testing.T) {
	s := hooktest.New(t)
	s.Write("Notes.md", "")
	s.Write("οδος", "")
	for _, system := range []platform.System{platform.MacOS, platform.Windows} {
		platform.Pretend(t, system)
		folder := &node{kind: effect.Dir, origin: s.Project}
		for name, want := range map[string]string{"Notes.md": "Notes.md", "NOTES.MD": "Notes.md", "ΟΔΟΣ": "οδος", "other~1": "other~1"} {
			if got := folder.spelling(name); got != want {
				t.Errorf("%s on %s: got %s", name, system, got)
			}
		}
	}
}

func TestFolderIsListedOnceForAllNames(t *testing.T) {
	platform.Pretend(t, platform.MacOS)
	s := hooktest.New(t)
	s.Write("a", "")
	gone := s.Write("B", "")
	folder := &node{kind: effect.Dir, origin: s.Project}
	folder.child("a")
	hooktest.Must(t, os.Remove(gone))
	if got := folder.spelling("b"); got != "B" {
		t.Errorf("got %s, so the folder was listed again", got)
	}
}

func TestDrivesAreOnTheDiskOnlyOnWindows(t *testing.T) {
	for system, want := range map[platform.System]bool{platform.MacOS: false, platform.Windows: true} {
		platform.Pretend(t, system)
		drive, _, _ := New(time.Time{}).root("C:/Users")
		if (drive.origin != "") != want {
			t.Errorf("%s: the origin is %q", system, drive.origin)
		}
	}
}

// BenchmarkLocate looks up every name of a folder. The time for a name should
// not grow with the folder.
func BenchmarkLocate(b *testing.B) {
	for _, size := range []int{300, 3000} {
		s := hooktest.New(b)
		var paths []string
		for i := range size {
			paths = append(paths, fspath.Clean(s.Write(fmt.Sprintf("Photo%d.jpg", i), "")))
		}
		for _, system := range []platform.System{platform.Linux, platform.MacOS} {
			b.Run(fmt.Sprintf("%s/%d", system, size), func(b *testing.B) {
				platform.Pretend(b, system)
				for b.Loop() {
					f := New(time.Now().Add(time.Minute))
					for _, path := range paths {
						f.Locate(path, false)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*size), "ns/name")
			})
		}
	}
}
