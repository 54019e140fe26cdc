// Package hooktest runs hookbelt's real binaries in tests and benchmarks, cut
// off from the developer's home folder, settings and environment.
//
//	s := hooktest.New(t)
//	s.InitRepo(map[string]string{"a.txt": "one\n"})
//	s.Write("a.txt", "two\n")
//	out := s.Hook("bash-guard", s.Payload("PreToolUse-Bash").With("tool_input.command", "git reset --hard"))
package hooktest

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"hookbelt/internal/dev/release"
)

// The checkout is opened before any test can change the working directory or
// the environment.
var (
	source, errSource = release.Find()
	builds            sync.Map // binary's path to func() (string, error)
)

// Source is the checkout under test. Go's test cache cannot see what a child
// process compiles, so Source also makes the result depend on every source file.
func Source(t testing.TB) *release.Source {
	t.Helper()
	Must(t, errSource)
	Must(t, statSources())
	return source
}

var statSources = sync.OnceValue(func() error {
	for _, name := range []string{"go.mod", ".claude-plugin", "cmd", "hooks", "internal", "scripts"} {
		err := filepath.WalkDir(filepath.Join(source.Root, name), func(file string, _ fs.DirEntry, err error) error {
			if err == nil && !strings.HasSuffix(file, "_test.go") {
				_, err = os.Lstat(file)
			}
			return err
		})
		if err != nil && !os.IsNotExist(err) {
			return err
		}
	}
	return nil
})

// Binary builds cmd/name as a release does, and returns its path. All binaries
// share one folder, so one that starts a sibling finds it once that is built.
func Binary(t testing.TB, name string) string {
	t.Helper()
	return BinaryFor(t, release.Native(), name)
}

// BinaryFor is Binary for another system.
func BinaryFor(t testing.TB, target release.Target, name string) string {
	t.Helper()
	return build(t, target, "./cmd/"+name)
}

func build(t testing.TB, target release.Target, pkg string) string {
	t.Helper()
	src := Source(t)
	once, _ := builds.LoadOrStore(target.String()+pkg, sync.OnceValues(func() (string, error) {
		return src.Build(target, pkg)
	}))
	dir, err := once.(func() (string, error))()
	Must(t, err)
	return filepath.Join(dir, target.Executable(path.Base(pkg)))
}

// Must ends the test if err is not nil.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
