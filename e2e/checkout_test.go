//go:build unix

package e2e

import (
	"io/fs"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
)

// checkout is a developer's copy of the source, in a sandbox of its own, where
// a test can build, publish and change the version.
type checkout struct {
	*hooktest.Sandbox

	t *testing.T
}

func newCheckout(t *testing.T) checkout {
	t.Helper()
	c, root := checkout{hooktest.New(t), t}, hooktest.Source(t).Root
	hooktest.Must(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		unwanted := slices.Contains([]string{".git", ".tools", ".build", "dist", "libexec"}, name)
		switch {
		case err != nil:
			return err
		case unwanted && entry.IsDir():
			return fs.SkipDir
		case unwanted || entry.IsDir():
			return nil
		case entry.Type() == fs.ModeSymlink:
			target, _ := os.Readlink(filepath.Join(root, name))
			return os.Symlink(target, c.Path(name))
		}
		c.Write(name, c.Read(filepath.Join(root, name)))
		return nil
	}))
	lendGo(t, c.Sandbox)
	c.InitRepo(nil)
	return c
}

// run runs a program that has to succeed, and returns its output.
func (c checkout) run(program string, args ...string) string {
	c.t.Helper()
	return mustSucceed(c.t, c.Sandbox, c.Command(program, args...))
}

func (c checkout) release(targets ...string) string {
	c.t.Helper()
	return c.run("go", append([]string{"run", "./scripts/release"}, targets...)...)
}

func (c checkout) publish(target string) {
	c.t.Helper()
	c.release(target)
	c.run(c.Path("scripts/publish"), "origin")
}

const nextVersion = "99.0.0"

func (c checkout) raiseVersion() {
	c.t.Helper()
	const manifest = ".claude-plugin/plugin.json"
	c.Commit(map[string]string{manifest: strings.Replace(c.Read(manifest), hooktest.Source(c.t).Version, nextVersion, 1)})
}

// serve makes a bare repository the checkout's origin, and returns its URL.
// Claude Code refuses file:// marketplaces, so it is served on loopback.
func (c checkout) serve() string {
	c.t.Helper()
	bare := filepath.Join(c.Temp, "hookbelt.git")
	c.Git("clone", "--quiet", "--bare", ".", bare)
	c.Git("remote", "add", "origin", bare)
	server := httptest.NewServer(&cgi.Handler{
		Path: hooktest.Tool(c.t, "git"), Args: []string{"http-backend"},
		Env: append(c.Environ(), "GIT_PROJECT_ROOT="+c.Temp, "GIT_HTTP_EXPORT_ALL=1"),
	})
	c.t.Cleanup(server.Close)
	return server.URL + "/hookbelt.git"
}

// lendGo gives a sandbox the developer's Go and its caches, so that it builds
// quickly and without a network.
func lendGo(t *testing.T, s *hooktest.Sandbox) {
	t.Helper()
	outside := func(args ...string) []string {
		cmd := exec.Command("go", args...)
		cmd.Dir = hooktest.Source(t).Root
		return strings.Split(mustSucceed(t, s, cmd), "\n")
	}
	outside("mod", "download")
	paths := outside("env", "GOROOT", "GOCACHE", "GOMODCACHE")
	s.PrependPath(filepath.Join(paths[0], "bin"))
	s.Setenv("GOCACHE", paths[1])
	s.Setenv("GOMODCACHE", paths[2])
	s.Setenv("GOPROXY", "off")
	s.Setenv("GOFLAGS", "-trimpath")
	mustSucceed(t, s, s.Command("go", "telemetry", "off")) // its uploader would outlive the test
}

// hideTool leaves the sandbox's PATH with every program but one.
func hideTool(t *testing.T, s *hooktest.Sandbox, tool string) {
	t.Helper()
	links := t.TempDir()
	for _, dir := range filepath.SplitList(s.Getenv("PATH")) {
		entries, _ := os.ReadDir(dir) // a PATH may name a missing folder
		for _, e := range entries {
			if e.Name() != tool {
				_ = os.Symlink(filepath.Join(dir, e.Name()), filepath.Join(links, e.Name())) // the first of a name wins
			}
		}
	}
	s.Setenv("PATH", links)
}

func mustSucceed(t *testing.T, s *hooktest.Sandbox, cmd *exec.Cmd) string {
	t.Helper()
	r := s.Exec(cmd)
	if r.Code != 0 {
		t.Fatalf("%s: %s", cmd, r)
	}
	return r.Stdout
}

func mustMention(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}
