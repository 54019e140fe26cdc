//go:build unix

package guard_test

import (
	"os"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/hooktest"
)

func TestStashesAreRenumbered(t *testing.T) {
	t.Parallel()
	w := guardtest.Clean(t)
	w.Write("docs/new.md", "untracked\n")
	w.Git("stash", "-u", "-m", "older")
	w.Write("src/app.ts", "changed\n")
	w.Git("stash", "-m", "newer")
	w.Check([]guardtest.Case{
		{Command: "git stash && git stash drop", Want: "ask git.stash-drop", Says: "newer"},
		{Command: "git stash pop && git stash drop", Want: "ask git.stash-drop", Says: "older"},
		{Command: "git stash apply && git reset --hard && git stash drop", Want: "ask git.stash-drop", Says: "newer"},
		{Command: "git stash pop && rm -r src", Want: "ask files.only-copy", Says: "newer"},
		{Command: "git stash pop 1 && git clean -fd", Want: "ask git.clean", Says: "older"},
		{Command: "git stash pop 1 && rm docs/n*", Want: "ask files.only-copy", Says: "older"},
		{Command: "git stash pop && rm -r docs dist && git clean -fd", Want: "pass"},
	})
	if r := w.Judge("git stash drop; git stash drop"); len(r.Stops) != 2 || r.Stops[0].What == r.Stops[1].What {
		t.Errorf("at stake: %v", r.Stops)
	}
	hooktest.Must(t, os.Remove(w.Path("a.txt")))
	w.Check([]guardtest.Case{
		{Command: "git stash && git stash drop", Want: "pass"},
		{Command: "git stash && git stash drop 2", Want: "ask git.stash-drop", Says: "older"},
	})
}

func TestASaveCanFail(t *testing.T) {
	t.Parallel()
	w := guardtest.Clean(t)
	w.Write("a.txt", "stashed\n")
	w.Git("stash")
	w.Write("src/app.ts", "changed\n")
	w.Check([]guardtest.Case{
		{Command: "git stash; git reset --hard", Want: "ask git.discard"},
		{Command: "git stash && echo saved; git reset --hard", Want: "ask git.discard"},
		{Command: "git add -A\ngit commit -m wip\ngit reset --hard HEAD", Want: "ask git.discard"},
		{Command: "git commit -am wip | tail -1 && rm -r src", Want: "ask files.only-copy"},
		{Command: "git stash apply; git stash drop", Want: "ask git.stash-drop"},
		{Command: "git stash apply && git stash drop", Want: "pass"},
		{Command: "sh -c 'git stash'; git reset --hard", Want: "ask git.discard"},
		{Command: "sh -c 'git stash && echo saved' && git reset --hard", Want: "pass"},
		{Command: "git add -A; git -C . commit -m wip && npm test && git reset --hard", Want: "pass"},
		{Command: "git stash || exit 1; git reset --hard", Want: "pass"},
		{Command: "set -e; git stash; git reset --hard", Want: "pass"},
		{Command: "set -e; git add -A && git commit -m wip || exit; git reset --hard", Want: "pass"},
		{Command: "if git stash; then git reset --hard; fi", Want: "pass"},
		{Command: "(env A=1 git stash >/dev/null) && git reset --hard", Want: "pass"},
		{Command: "git stash; npm test; git stash pop", Want: "pass"},
	})
}

func TestEditsThatGitOverlooks(t *testing.T) {
	t.Parallel()
	const odd = `legacy/"odd\name".js`
	for mark, reset := range map[string]string{"--assume-unchanged": "ask git.discard", "--skip-worktree": "pass"} {
		w := guardtest.Clean(t)
		w.Commit(map[string]string{odd: "committed\n"})
		w.Git("update-index", mark, "docs/guide.md", odd)
		w.Write("docs/guide.md", "local settings\n")
		w.Check([]guardtest.Case{
			{Command: "rm -r docs", Want: "ask files.only-copy", Says: "docs/guide.md"},
			{Command: "git stash && rm -r docs", Want: "ask files.only-copy"},
			{Command: "git reset --hard", Want: reset},
			{Command: "git rm -r docs", Want: reset},
			{Command: "rm -r legacy; git stash", Want: "pass"},
		})
		w.Write("a.txt", "gives a stash something to do\n")
		w.Check([]guardtest.Case{{Command: "git stash", Want: reset}})
	}
}

func TestCommitsThatLoseTheirLastRef(t *testing.T) {
	t.Parallel()
	w := guardtest.Dirty(t)
	w.Git("worktree", "add", "--detach", "../detached")
	w.Check([]guardtest.Case{{Command: "git worktree remove ../detached", Want: "pass"}})
	w.Git("-C", "../detached", "commit", "--allow-empty", "-m", "On no branch")
	w.Check([]guardtest.Case{
		{Command: "git worktree remove ../detached", Want: "ask git.worktree", Says: "1 commit"},
		{Command: "git branch keep wip && git branch -D wip keep", Want: "ask git.commits"},
		{Command: "git branch keep wip && git branch -D keep", Want: "pass"},
		{Command: "git tag --no-contains main wip wip; git branch -D wip", Want: "ask git.commits"},
	})
	w.Git("branch", "twin", "wip")
	w.Check([]guardtest.Case{{Command: "git branch -f twin main && git branch -D wip", Want: "ask git.commits"}})
}

func TestSubmodules(t *testing.T) {
	t.Parallel()
	w := guardtest.Clean(t)
	w.Git("-c", "protocol.file.allow=always", "submodule", "add", w.Path("repo"), "lib")
	w.Git("commit", "-m", "Add a submodule")
	w.Write("lib/main.c", "unsaved\n")
	w.Check([]guardtest.Case{
		{Command: "git reset --hard", Want: "pass"},
		{Command: "git rm -f lib", Want: "ask git.discard", Says: "lib/main.c"},
	})
	w.Git("config", "submodule.recurse", "true")
	w.Check([]guardtest.Case{{Command: "git reset --hard", Want: "ask git.discard", Says: "lib/main.c"}})
}

func TestRoundaboutLosses(t *testing.T) {
	t.Parallel()
	w := guardtest.Dirty(t)
	w.Git("clone", "repo", "nested")
	w.Write("nested/main.c", "unsaved\n")
	w.Write("mirror/drafts/extra.md", "only here\n")
	w.Write("src/util.ts", "staged\n")
	w.Git("add", "src/util.ts")
	w.Write("docs/more.txt", "untracked\n")
	hooktest.Must(t, os.Remove(w.Path("legacy/old.js")))
	w.Write("legacy/old.js/index.js", "a folder in the file's place\n")
	w.Check([]guardtest.Case{
		{Command: "git reset --merge", Want: "ask git.discard", Says: "1 file (src/util.ts)"},
		{Command: "git commit -m x && git reset --keep main", Want: "ask git.commits", Says: "src/util.ts"},
		{Command: "git checkout legacy", Want: "ask git.discard", Says: "index.js"},
		{Command: "git stash -u && git clean -ffd", Want: "ask git.clean", Says: "nested/main.c"},
		{Command: "git add *.txt && git commit -m x && rm -r docs", Want: "ask files.only-copy"},
		{Command: "mv repo moved && git -C moved reset --hard", Want: "ask git.discard"},
		{Command: "cp -r repo copy && git -C copy reset --hard", Want: "pass"},
		{Command: "git diff | git apply -R", Want: "ask git.discard"},
		{Command: "git diff -- a.txt | patch -Rp1", Want: "ask git.discard", Says: "1 file"},
		{Command: "git diff docs | git apply -R; git diff | git apply -R --check; git diff | tee x.patch | git apply -R", Want: "pass"},
		{Command: "ls drafts | sed 's/^/rm -rf /' | sh", Want: "ask files.unknown-target"},
		{Command: "ls drafts | sed 's/^/rm -rf /'; ls | sed 's|.*|rm -rf dist/&|' | sh", Want: "pass"},
		{Command: "rm -r drafts/[[:lower:]]*", Want: "ask files.only-copy"},
		{Command: "rm -r drafts/[[:digit:][:punct:]]*", Want: "pass"},
		{Command: "rsync -a --delete d* mirror/", Want: "ask files.only-copy", Says: "extra.md"},
	})
}

func TestOtherKindsOfRepository(t *testing.T) {
	t.Parallel()
	w := guardtest.Empty(t)
	w.Git("init", "--object-format=sha256", "-b", "main")
	w.Write("src/a.c", "first\n")
	w.Write("docs/b.md", "first\n")
	w.Git("add", ".")
	w.Check([]guardtest.Case{{Command: "git reset --hard", Want: "ask git.discard", Says: "2 files"}}) // no commit yet

	w.Git("commit", "-m", "Start")
	w.Git("sparse-checkout", "set", "src")
	w.Check([]guardtest.Case{{Command: "git reset --hard; rm -r src docs", Want: "pass"}})

	w.Git("switch", "--detach")
	w.Commit(map[string]string{"src/a.c": "second\n"})
	w.Check([]guardtest.Case{{Command: "git reset --hard main", Want: "ask git.commits", Says: "1 commit"}})

	w.Git("sparse-checkout", "disable")
	w.Git("update-index", "--assume-unchanged", "src/a.c")
	w.Write("src/a.c", "third\n")
	w.Check([]guardtest.Case{{Command: "git checkout .", Want: "ask git.discard", Says: "src/a.c"}})
}
