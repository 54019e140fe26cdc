//go:build unix

package guard_test

import (
	"os/exec"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/direnv"
	"hookbelt/internal/direnv/loaded"
	"hookbelt/internal/guard/command"
)

const (
	losesWork = "ask files.only-copy"
	cannotSay = "ask files.unknown-target"
)

// direnvWorld has an .envrc whose OUT is build output, and one in api whose OUT is work.
func direnvWorld(t *testing.T) *guardtest.World {
	w := guardtest.Empty(t)
	w.UseTool("direnv")
	w.InitRepo(map[string]string{
		".gitignore": "dist\n", ".envrc": "export OUT=$PWD/dist\n", "src/a": "",
		"api/.envrc": "touch evaluated\nsource_env vars\n", "api/vars": "export OUT=$PWD/drafts\n",
	})
	w.Write("dist/a.js", "built")
	w.Write("api/drafts/a.md", "only copy")
	w.Enter()
	return w
}

func inFolder(t *testing.T, w *guardtest.World, dir, program string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = w.Path(dir)
	hooktest.Must(t, cmd.Run())
}

func checkWithDirenv(t *testing.T, w *guardtest.World, want map[string]string) {
	t.Helper()
	for text, verdict := range want {
		g := w.Guard()
		g.Direnv = direnv.NewForecast(hooktest.SessionID)
		if r := g.Command(command.Bash, text); !guardtest.Holds(verdict, r) {
			t.Errorf("%s\n\twant %s\n\tgot  %s %s", text, verdict, r.Verdict(), r.Reason())
		}
	}
}

func TestAnEnvrcThatHasNotRunLeavesItsVariablesUnknown(t *testing.T) {
	w := direnvWorld(t)
	w.Setenv("OUT", w.Path("dist"))
	inFolder(t, w, "api", "direnv", "allow")
	checkWithDirenv(t, w, map[string]string{
		`rm -rf "$OUT"`:                         cannotSay,
		`rm -rf "${OUT:-dist}"`:                 cannotSay,
		`rm -rf "${OTHER:-dist}"`:               "pass",
		`cd api && rm -rf "${OTHER:-dist}"`:     cannotSay,
		`cd api && rm -rf ~/.cache/pip`:         "pass",
		`cd api && OUT=dist && rm -rf "$OUT"`:   "pass",
		`cd api && sh -c 'rm -rf ${OUT:-dist}'`: cannotSay,
	})
	if w.Exists("api/evaluated") {
		t.Error("judging evaluated the .envrc")
	}
}

func TestACommandIsJudgedWithDirenvsVariables(t *testing.T) {
	reloader := hooktest.Binary(t, "direnv-reloader")
	w := direnvWorld(t)
	for _, dir := range []string{".", "api"} {
		inFolder(t, w, dir, "direnv", "allow")
		inFolder(t, w, dir, reloader, "sync", loaded.Dir(hooktest.SessionID), "", "")
	}
	checkWithDirenv(t, w, map[string]string{
		`rm -rf "$OUT"`:                         "pass",
		`cd src && rm -rf "$OUT"`:               "pass",
		`cd api && rm -rf "$OUT"`:               losesWork,
		`cd api && rm -rf "${OUT:-dist}"`:       losesWork,
		`cd api && rm -rf "${OTHER:-dist}"`:     "pass",
		`cd api && sh -c 'rm -rf "$OUT"'`:       losesWork,
		`(cd api && ls); rm -rf "$OUT"`:         "pass",
		`sh -c 'cd api && rm -rf "$OUT"'`:       "pass",
		`OUT=dist; cd api && rm -rf "$OUT"`:     losesWork,
		`cd / && rm -rf "$OUT"`:                 cannotSay,
		`direnv exec api sh -c 'rm -rf "$OUT"'`: losesWork,
		`cd api && python3 -c "import os, shutil; shutil.rmtree(os.getenv('OUT'))"`: losesWork,
	})
	w.Write("api/vars", "export OUT=$HOME\n")
	checkWithDirenv(t, w, map[string]string{`cd api && rm -rf "${OUT:-dist}"`: cannotSay, `rm -rf "$OUT"`: "pass"})
}

func TestAllowingAnEnvrcAsks(t *testing.T) {
	const asks = "ask direnv.allow"
	guardtest.Empty(t).Check([]guardtest.Case{
		{Command: "direnv allow", Want: asks},
		{Command: "cd /tmp && /usr/bin/direnv permit .", Want: asks},
		{Command: "direnv exec . direnv grant api", Want: asks},
		{Command: "EDITOR=true direnv edit .", Want: asks},
		{Command: "echo $PWD/.envrc > ~/.local/share/direnv/allow/abc", Want: "ask"},
		{Command: `echo $PWD/.envrc > ~/.local/share/direnv/allow/$(sha256sum .envrc | cut -c-64)`, Want: "ask"},
		{Command: `echo '[whitelist]' >> ~/.config/direnv/direnv.toml`, Want: "ask"},
		{Command: "direnv status; direnv deny; direnv reload; ls ~/.local/share/direnv/allow", Want: "pass"},
		{Command: "direnv exec . echo allow", Want: "pass"},
	})
}
