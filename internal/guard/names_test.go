//go:build unix

package guard_test

import (
	"slices"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

func TestWhatIsLeftInBuildOutput(t *testing.T) {
	t.Parallel()
	w := guardtest.Clean(t)
	w.Commit(map[string]string{"docs/.gitignore": "tmp/\nvendor/\nout/\ndeps/\n.nx/\nlogs/\n"})
	w.Git("worktree", "add", "docs/tmp/trees/one", "-b", "one")
	w.Git("clone", "repo", "node_modules/@team/patched")
	w.Git("-C", "repo", "tag", "v1")
	w.Git("clone", "--depth=1", "--branch=v1", "file://"+w.Path("repo"), "docs/deps/fetched")
	for _, name := range []string{"docs/vendor/a/b/LICENSE", "docs/vendor/a/b/tests/client.p12", "docs/.nx/cache/tasks.db"} {
		w.Write(name, "came with a tool\n")
	}
	w.Write(".env", "KEY=1\n")
	w.Write("dist/.env", "KEY=1\n")
	w.Check([]guardtest.Case{{Command: "rm -rf node_modules dist docs/tmp docs/vendor docs/deps docs/.nx", Want: "pass"}})

	for _, name := range []string{
		"docs/tmp/trees/one/a.txt", "node_modules/@team/patched/main.c", "dist/.env", "docs/out/a/b/dev.sqlite3", "docs/logs/000003.log", ".venv/.env",
	} {
		w.Write(name, "only here\n")
	}
	w.Check([]guardtest.Case{
		{Command: "rm -rf docs/tmp", Want: "ask files.only-copy", Says: "one/a.txt"},
		{Command: "rm -rf node_modules", Want: "ask files.only-copy", Says: "main.c"},
		{Command: "rm -rf node_modules/*", Want: "ask files.only-copy", Says: "main.c"},
		{Command: "rm -rf dist", Want: "ask files.only-copy", Says: "dist/.env"},
		{Command: "rm -rf .venv", Want: "ask files.only-copy", Says: ".venv/.env"},
		{Command: "rm -rf docs/out/a", Want: "ask files.only-copy", Says: "dev.sqlite3"},
		{Command: "rm docs/logs/*", Want: "ask files.only-copy", Says: "000003.log"},
		{Command: "find docs -name '*.sqlite3' -delete", Want: "ask files.only-copy", Says: "dev.sqlite3"},
		{Command: "find docs -name a.txt -delete", Want: "ask files.only-copy", Says: "one/a.txt"},
		{Command: "git clean -fdX docs/out", Want: "ask git.clean", Says: "dev.sqlite3"},
		{Command: "git clean -fdX docs/tmp; rm -rf dist/*.js node_modules/left-pad", Want: "pass"},
	})
}

func TestFoldersThatOnlySoundLikeOutput(t *testing.T) {
	t.Parallel()
	w := guardtest.Empty(t)
	w.InitRepo(map[string]string{
		".gitignore": "local.conf\nsites.d/\ntmp/*\n!tmp/.keep\nout/*.js\n", "conf.d/a.conf": "a", "build/make.sh": "make", "tmp/.keep": "",
	})
	for _, name := range []string{"conf.d/local.conf", "build/local.conf", "sites.d/shop", "tmp/cache/page", "out/app.js"} {
		w.Write(name, "ignored\n")
	}
	w.Check([]guardtest.Case{
		{Command: "rm -r conf.d", Want: "ask files.only-copy"},
		{Command: "rm -r sites.d", Want: "ask files.only-copy"},
		{Command: "rm -r build", Want: "ask files.only-copy"},
		{Command: "rm -r tmp out", Want: "pass"},
		{Command: `rm -rf ~/Library/Mobile\ Documents/com~apple~CloudDocs/thesis/cache`, Want: "ask"},
		{Command: "rm -rf ~/Library/CloudStorage/Dropbox/cache", Want: "ask"},
		{Command: "rm -rf ~/Library/Caches/app/documents", Want: "pass"},
	})
}

func TestDotfilesIgnoreEverything(t *testing.T) {
	t.Parallel()
	w := guardtest.Empty(t)
	w.Git("init", w.Home)
	w.Write(w.Home+"/.gitignore", "*\n")
	w.Write(w.Home+"/site/shop/src/main.py", "only here\n")
	w.Write(w.Home+"/build/robot/plan.md", "only here\n")
	w.Project = w.Home + "/site/shop"
	w.Check([]guardtest.Case{{Command: "rm -r src", Want: "ask files.only-copy"}, {Command: "rm -r ~/build/robot", Want: "ask"}})

	w.Write(w.Project+"/lib/util.py", "only here\n")
	g := w.Guard()
	g.FullStake = false
	if stake := g.Command(command.Bash, "rm lib/util.py").Stake; len(stake.Files) != 1 {
		t.Errorf("at stake: %+v", stake)
	}
}

// Undo leaves out a file in build output that is merely named.
func TestNamedFilesInOutputAreStaked(t *testing.T) {
	t.Parallel()
	w := guardtest.Clean(t)
	w.Git("clone", "repo", "build/clone")
	for name, want := range map[string]bool{"dist/.env": true, "dist/app.db": true, "build/clone/main.c": true, "dist/app.js": false} {
		w.Write(name, "text\n")
		g := w.Guard()
		g.FullStake = false
		if stake := g.Command(command.Bash, "rm "+name).Stake; slices.Contains(stake.Files, w.Path(name)) != want {
			t.Errorf("rm %s stakes %+v", name, stake)
		}
	}
}

func TestSearchesThatPickOnlyOutput(t *testing.T) {
	t.Parallel()
	w := guardtest.Empty(t)
	for expression, want := range map[string]bool{
		"-name '*.pyc' -delete":                           true,
		"-type d -name __pycache__ -exec rm -rf {} +":     true,
		`\( -name '*.pyc' -o -name .DS_Store \) -delete`:  true,
		"-path ./data -prune -o -name '*.pyc' | xargs rm": false,
		"-name '*.txt' -delete -o -name '*.pyc'":          false,
		`\( -name '*.txt' -o -name '*.pyc' \) -delete`:    false,
		"! -name '*.pyc' -delete":                         false,
		"-delete -name '*.pyc'":                           false,
		"-name __pycache__ -prune -o -name 'a*' -delete":  false,
	} {
		g := w.Guard()
		g.Explain = true
		picksOutput := func(e effect.Effect) bool { return e.Target.Select != nil && e.Target.Select.OnlyOutput }
		if got := slices.ContainsFunc(g.Command(command.Bash, "find . "+expression).Effects, picksOutput); got != want {
			t.Errorf("find . %s: OnlyOutput is %v", expression, got)
		}
	}
}
