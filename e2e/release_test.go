//go:build unix

package e2e

import (
	"archive/zip"
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/dev/hosttest"
	"hookbelt/internal/dev/release"
)

func TestReleaseBuildsEveryTarget(t *testing.T) {
	c := newCheckout(t)
	progress := c.release()
	for _, target := range release.Targets() {
		folder := "dist/hookbelt-" + target.String()
		data := c.Read(folder + ".zip")
		if len(data) >= 30e6 {
			t.Errorf("%s.zip has %d bytes", folder, len(data))
		}
		mustMention(t, progress, folder+".zip")
		mustMention(t, c.Read("dist/checksums.txt"), fmt.Sprintf("%x  hookbelt-%s.zip\n", sha256.Sum256([]byte(data)), target))
		checkReleaseBinaries(c, target, folder)
		checkReleaseZip(c, folder, data)
	}
	native := c.Path("dist/hookbelt-" + release.Native().String() + "/bin/hookbelt")
	mustMention(t, c.run(native, "version"), hooktest.Source(t).Version)

	// Another folder, another time, and settings that a developer might have.
	other := newCheckout(t)
	other.Setenv("GOFLAGS", "-trimpath -tags=netgo")
	other.Setenv("TZ", "Asia/Tokyo")
	other.run("sh", "-c", "umask 077 && go run ./scripts/release darwin-arm64")
	if name := "dist/hookbelt-darwin-arm64.zip"; other.Read(name) != c.Read(name) {
		t.Errorf("%s differs when it is built twice", name)
	}
}

func checkReleaseBinaries(c checkout, target release.Target, folder string) {
	binaries, err := hooktest.Source(c.t).Binaries()
	hooktest.Must(c.t, err)
	for _, name := range binaries {
		info, err := buildinfo.ReadFile(c.Path(folder + "/" + target.BinaryPath(name)))
		hooktest.Must(c.t, err)
		mustMention(c.t, info.String(), "CGO_ENABLED=0", "GOOS="+target.OS, "GOARCH="+target.Arch)
		for _, dep := range info.Deps {
			mustMention(c.t, c.Read(folder+"/THIRD-PARTY-LICENSES.txt"), dep.Path+" "+dep.Version)
		}
	}
}

// checkReleaseZip holds that every handler of the source starts a binary that is
// executable in the zip.
func checkReleaseZip(c checkout, folder, data string) {
	archive, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	hooktest.Must(c.t, err)
	commands := regexp.MustCompile(`"command": "\$\{CLAUDE_PLUGIN_ROOT\}(.*)"`).FindAllStringSubmatch(c.Read(folder+"/hooks/hooks.json"), -1)
	if want := strings.Count(c.Read("hooks/hooks.json"), `"command":`); len(commands) != want {
		c.t.Errorf("%s has %d native handlers, want %d", folder, len(commands), want)
	}
	for _, command := range commands {
		if info, err := fs.Stat(archive, filepath.Base(folder)+command[1]); err != nil || info.Mode() != 0o755 {
			c.t.Errorf("%s in %s.zip: %v, %v", command[1], folder, info, err)
		}
	}
}

func TestReleaseRefusesAnUnknownTarget(t *testing.T) {
	c := newCheckout(t)
	r := c.Exec(c.Command("go", "run", "./scripts/release", "linux-amd64", "macos"))
	if r.Code == 0 || c.Exists("dist") {
		t.Error(r)
	}
	mustMention(t, r.Stderr, `unknown target "macos"`, "darwin-arm64")
}

func TestPublishMovesEveryBranchOrNone(t *testing.T) {
	c := newCheckout(t)
	c.serve()
	remote := func(args ...string) string {
		return c.Git(slices.Concat([]string{"--git-dir", c.Git("remote", "get-url", "origin")}, args)...)
	}
	build := func(target, binary string) {
		c.Write("dist/hookbelt-"+target+"/.claude-plugin/plugin.json", c.Read(".claude-plugin/plugin.json"))
		c.Write("dist/hookbelt-"+target+"/libexec/guard", "#!"+binary)
	}
	publish := func() hooktest.Result { return c.Exec(c.Command(c.Path("scripts/publish"), "origin")) }
	refused := func(cause string) {
		t.Helper()
		before := remote("show-ref")
		if r := publish(); r.Code == 0 || !strings.Contains(r.Stderr, cause) || remote("show-ref") != before {
			t.Errorf("want a refusal with %q, got %s", cause, r)
		}
	}
	refused("holds no plugin folder")

	build("darwin-arm64", "one")
	build("linux-amd64", "one")
	mustMention(t, publish().String(), "exit 0")
	tree := remote("ls-tree", "-r", "--format=%(objectmode) %(path)", "linux-amd64")
	if tree != "100644 .claude-plugin/plugin.json\n100755 libexec/guard" {
		t.Errorf("the branch holds:\n%s", tree)
	}
	mustMention(t, publish().String(), "exit 0", "already published")

	build("linux-amd64", "two")
	refused("another build of")
	c.raiseVersion()
	build("darwin-arm64", "two")
	refused("is not version " + nextVersion)
	build("linux-amd64", "two")
	mustMention(t, publish().String(), "exit 0")
	if got := remote("show", "darwin-arm64^:libexec/guard", "darwin-arm64:libexec/guard"); got != "#!one#!two" {
		t.Errorf("the branch's history is %q", got)
	}
	if got := c.Git("status", "--short", "--branch"); got != "## main" {
		t.Errorf("the checkout changed:\n%s", got)
	}
}

func TestManifestsAreValid(t *testing.T) {
	h := hosttest.New(t)
	for _, root := range []string{h.Plugin, newCheckout(t).Project} {
		for _, manifest := range []string{"plugin.json", "marketplace.json"} {
			mustMention(t, h.Claude("plugin", "validate", "--strict", filepath.Join(root, ".claude-plugin", manifest)), "Validation passed")
		}
	}
}

func TestWorkflowIsValid(t *testing.T) {
	s := hooktest.New(t)
	s.UseTool("shellcheck")
	workflow := s.Write("ci.yml", s.Read(filepath.Join(hooktest.Source(t).Root, ".github", "workflows", "ci.yml")))
	mustSucceed(t, s, s.Command(hooktest.Tool(t, "actionlint"), workflow))
}
