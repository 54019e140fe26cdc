//go:build unix

package guard_test

import (
	"testing"

	"hookbelt/internal/dev/guardtest"
)

var gitCases = []guardtest.Case{
	{Command: "git stash pop; git stash clear", Want: "ask git.stash-drop"},
	{Command: "git stash pop && git stash clear", Want: "pass"},
	{Command: "git branch -m wip old && git branch -D old", Want: "ask"},
	{Command: "git branch -m wip old; git branch -M feature next; git branch -D merged", Want: "pass"},
	{Command: `ssh web 'git branch -m a b'; git branch -m "$(pick)" b`, Want: "pass"},
	{Command: "test -f x || git branch -m wip old", Want: "pass"},
	{Command: "git branch -m wip old && git branch -m old older", Want: "pass"},
	{Command: "git fetch origin +main:wip", Want: "ask"},
	{Command: "git fetch -f . main:refs/heads/wip", Want: "ask"},
	{Command: "git fetch origin main:wip +main:merged '+refs/heads/*:refs/remotes/origin/*' +pull/1/head:wip", Want: "pass"},
	{Command: "git reset --hard", Want: "ask git.discard", Says: "git reset --hard would discard uncommitted changes in 4 files (a.txt, b.txt, file.txt, …). Commit or stash them first. [git.discard]"},
	{Command: "git -c a=b --no-pager -C src reset --ha", Want: "ask git.discard"},
	{Command: "git checkout a.txt", Want: "ask git.discard"},
	{Command: "git checkout -qf main", Want: "ask git.discard"},
	{Command: "git checkout -- '*.ts'", Want: "ask git.discard"},
	{Command: "git restore *.txt", Want: "ask git.discard"},
	{Command: "cd docs && git restore :/", Want: "ask git.discard"},
	{Command: "git restore $(git diff --name-only)", Want: "ask git.discard"},
	{Command: "git rm -f a.txt", Want: "ask git.discard"},
	{Command: "git checkout-index -fa", Want: "ask git.discard"},
	{Command: "git add -A && git reset --hard", Want: "ask git.discard"},
	{Command: "git -c alias.undo='reset --hard' undo", Want: "ask git.discard"},
	{Command: "git -c 'alias.x=!git checkout .' x", Want: "ask git.discard"},
	{Command: "cd docs && git checkout .", Want: "pass"},
	{Command: "git restore . ':!*.txt' ':(exclude)src'", Want: "pass"},
	{Command: "git checkout main; git checkout -p; git reset; git reset --soft HEAD~1; git rm --cached a.txt; git rm a.txt", Want: "pass"},
	{Command: "git add -A && git checkout .", Want: "pass"},
	{Command: "git commit -am x && git reset --hard", Want: "pass"},
	{Command: "git commit -am x && git reset --hard HEAD~1", Want: "ask git.discard"},
	{Command: "cp a.txt /tmp/a && git checkout a.txt", Want: "pass"},
	{Command: "git stash; git reset --hard", Want: "ask git.discard"},
	{Command: "git commit -am x && git reset --hard origin/feature", Want: "ask git.discard"},
	{Command: "git commit -am x && git reset --soft HEAD~1 && git reset --hard", Want: "ask git.discard"},
	{Command: "git checkout -b t && git commit -am x && git checkout feature && git branch -D t", Want: "ask git.commits"},
	{Command: "git rm -r --cached . && git reset --hard", Want: "ask git.discard"},
	{Command: "git diff --quiet HEAD && git reset --hard", Want: "pass"},
	{Command: `if [ -n "$(git status --porcelain)" ]; then exit 1; fi; git reset --hard`, Want: "pass"},
	{Command: "git diff --quiet; git reset --hard", Want: "ask git.discard"},
	{Command: `[ -z "$(git status --porcelain=v1)" ] && git reset --hard && git clean -fd`, Want: "pass"},
	{Command: `[[ $(git -C . status -s 2>/dev/null) == "" ]] && git reset --hard`, Want: "pass"},
	{Command: "s=`git status --short`; test \"$s\" && exit 1; git reset --hard", Want: "pass"},
	{Command: `[[ -n $(git status -s) || -n $(./check) ]] && exit; git reset --hard`, Want: "pass"},
	{Command: "git --no-pager diff-index --quiet HEAD -- || exit; git reset --hard", Want: "pass"},
	{Command: `[ -z "$(git status -s -uno)" ] && git reset --hard`, Want: "pass"},
	{Command: `[ -z "$(git status -s -uno)" ] && git clean -fd`, Want: "ask git.clean"},
	{Command: `[ -n "$(git status -s)" ] && git reset --hard`, Want: "ask git.discard"},
	{Command: `[ -z "$(git status -s docs)" ] && git reset --hard`, Want: "ask git.discard"},
	{Command: `[ -z "$(git status -s | grep docs)" ] && git reset --hard`, Want: "ask git.discard"},
	{Command: `[ -z "$(git -C repo status -s)" ] && git reset --hard`, Want: "ask git.discard"},
	{Command: `[ -z "$(./check && git status -s)" ] && git reset --hard`, Want: "ask git.discard"},
	{Command: `[[ -z $(git status -s) || -z $(./check) ]] && git reset --hard`, Want: "ask git.discard"},
	{Command: "sh -c 'git diff --quiet HEAD; true' && git reset --hard", Want: "ask git.discard"},
	{Command: "git checkout $(git merge-base HEAD main); git rebase --abort; git clean -d", Want: "pass"},
	{Command: "git diff --name-only --diff-filter=U | xargs git checkout --theirs", Want: "pass"},
	{Command: "git branch --merged | grep -v main | xargs git branch -D", Want: "pass"},
	{Command: "git commit -am x && git reset HEAD~1 && git checkout .", Want: "ask git.discard"},
	{Command: "git stash & git reset --hard", Want: "ask git.discard"},
	{Command: "git stash || git reset --hard", Want: "ask git.discard"},
	{Command: "make && git stash; git reset --hard", Want: "ask git.discard"},
	{Command: "make && git stash && git reset --hard", Want: "pass"},
	{Command: "git stash push a.txt && git reset --hard", Want: "ask git.discard"},
	{Command: "git stash && git stash pop && git reset --hard", Want: "ask git.discard"},
	{Command: "git stash && git stash drop", Want: "ask git.stash-drop"},
	{Command: "git stash && git stash apply && git stash drop", Want: "pass"},
	{Command: `git -C "$REPO" reset --hard`, Want: "ask files.unknown-target"},
	{Command: "GIT_DIR=repo/.git git reset --hard", Want: "ask files.unknown-target"},

	{Command: "git clean -f", Want: "ask git.clean", Says: "2 files (notes.txt, src/new feature.ts)"},
	{Command: "git clean -f drafts", Want: "ask git.clean"},
	{Command: "git clean -fdX", Want: "ask git.clean", Says: "data/app.sqlite"},
	{Command: "git clean -fdX dist build node_modules", Want: "pass"},
	{Command: "git clean -fd -e notes.txt -e drafts -e renders/ -e '*.ts'", Want: "pass"},
	{Command: "git clean -fdx repo", Want: "pass"},
	{Command: "git clean -ffdx repo", Want: "ask git.clean"},
	{Command: "git stash -u && git clean -fd", Want: "pass"},

	{Command: "git stash clear", Want: "ask git.stash-drop"},
	{Command: "git stash drop 'stash@{3}'", Want: "pass"},
	{Command: "git stash apply && git stash drop", Want: "pass"},
	{Command: "git branch -D wip", Want: "ask git.commits", Says: "1 commit of wip"},
	{Command: "git branch --delete --force merged wip", Want: "ask git.commits"},
	{Command: "git checkout -B wip main", Want: "ask git.commits"},
	{Command: "git update-ref -d refs/heads/wip", Want: "ask git.commits"},
	{Command: "git stash && git checkout wip && git reset --hard HEAD~1", Want: "ask git.commits"},
	{Command: "git branch -d wip; git branch -D missing", Want: "pass"},
	{Command: "git tag keep wip && git branch -D wip", Want: "pass"},
	{Command: "git push origin wip && git branch -D wip", Want: "pass"},
	{Command: "git merge wip && git branch -D wip", Want: "pass"},
	{Command: "git branch | xargs git branch -D", Want: "ask files.unknown-target"},
	{Command: "git worktree remove -f project-feature", Want: "ask git.worktree"},
	{Command: "git worktree remove ../project-feature", Want: "pass"},

	{Command: "git push origin +HEAD:main", Want: "deny git.default-branch"},
	{Command: "git push --force-with-lease origin main", Want: "deny git.default-branch"},
	{Command: "git push --mirror", Want: "deny git.default-branch"},
	{Command: "git switch main && git push -f", Want: "deny git.default-branch"},
	{Command: "git push -d origin refs/heads/main", Want: "deny git.default-branch", Says: "ask the user"},
	{Command: "git push -fu origin $(git branch --show-current)", Want: "ask git.force-push"},
	{Command: "git push -nf origin main; git push --force-with-lease; git push origin --delete feature", Want: "pass"},
	{Command: "git push --prune origin 'refs/heads/*'", Want: "ask git.history"},
	{Command: "git filter-branch --tree-filter x", Want: "ask git.history"},
}

func TestGit(t *testing.T) {
	t.Parallel()
	guardtest.Dirty(t).Check(gitCases)
}

func TestSquashMergedBranchPasses(t *testing.T) {
	t.Parallel()
	w := guardtest.Clean(t)
	w.Git("switch", "-c", "topic", "main")
	w.Commit(map[string]string{"a.txt": "one\n"})
	w.Commit(map[string]string{"b.txt": "two\n"})
	w.Git("switch", "main")
	drop := func(want string) { w.Check([]guardtest.Case{{Command: "git branch -D topic", Want: want}}) }
	drop("ask git.commits")
	w.Git("merge", "--squash", "topic")
	w.Git("commit", "-m", "Squashed")
	drop("pass")
	w.Commit(map[string]string{"a.txt": "main has moved on\n"})
	drop("pass")
	w.Git("switch", "topic")
	w.Commit(map[string]string{"file.txt": "later work\n"})
	w.Git("switch", "main")
	drop("ask git.commits")
}

func TestGitStates(t *testing.T) {
	t.Parallel()
	w := guardtest.Clean(t)
	w.Git("config", "alias.nuke", "!git clean -fdx")
	w.Commit(map[string]string{"later.txt": "unpushed\n"})
	w.Write("a.txt", "staged\n")
	w.Git("add", "a.txt")
	w.Check([]guardtest.Case{
		{Command: "git nuke", Want: "ask git.clean"},
		{Command: "git checkout a.txt", Want: "pass"},
		{Command: "git checkout HEAD a.txt", Want: "ask git.discard"},
		{Command: "git restore --staged a.txt && git restore a.txt", Want: "ask git.discard"},
		{Command: "git stash && git reset --hard HEAD~1", Want: "ask git.commits"},
		{Command: "git stash && git reset HEAD~1 && git clean -fd", Want: "ask git.clean"},
		{Command: "git stash && git branch keep && git reset --hard HEAD~1", Want: "pass"},
	})
	w.Git("stash")
	w.Git("stash", "apply")
	w.Check([]guardtest.Case{{Command: "git stash drop", Want: "pass"}})

	w.Git("reset", "--hard")
	w.Git("switch", "main")
	w.Write("later.txt", "untracked here, tracked on feature\n")
	w.Check([]guardtest.Case{
		{Command: "git checkout -f feature", Want: "ask git.discard", Says: "later.txt"},
		{Command: "git checkout -f merged", Want: "pass"},
	})
}

func TestOutsideARepository(t *testing.T) {
	t.Parallel()
	w := guardtest.Empty(t)
	for _, name := range []string{"src/a.c", "dist/a.js", "node_modules/x/i.js", "env/pyvenv.cfg", "env/lib/x.py"} {
		w.Write(name, "text\n")
	}
	w.Check([]guardtest.Case{
		{Command: "rm -r src", Want: "ask files.only-copy"},
		{Command: "rm -r dist", Want: "ask files.only-copy"},
		{Command: "rm -r node_modules env", Want: "pass"},
		{Command: "git reset --hard; git init && git add . && git commit -m x && git reset --hard", Want: "pass"},
		{Command: "git init && git add . && git reset --hard", Want: "ask git.discard"},
	})
}

func TestConflicts(t *testing.T) {
	t.Parallel()
	w := guardtest.Clean(t)
	w.Commit(map[string]string{"go.sum": "ours\n"})
	w.Git("switch", "main")
	w.Commit(map[string]string{"go.sum": "theirs\n"})
	w.Exec(w.Command("git", "rebase", "feature"))
	w.Check([]guardtest.Case{
		{Command: "git checkout feature -- go.sum; git rebase --abort", Want: "pass"},
		{Command: "sed -i /===/d go.sum", Want: "ask protect.change"},
	})
	if files := w.Judge("git rebase --abort").Stake.Files; len(files) != 1 {
		t.Errorf("at stake: %q", files)
	}
	w.Write("a.txt", "has nothing to do with the rebase\n")
	w.Check([]guardtest.Case{{Command: "git rebase --abort", Want: "ask git.discard", Says: "(a.txt)"}})
}

// The project lies in a temp folder. Only here is that path known to be a project.
func TestPushToTempFolderElsewhere(t *testing.T) {
	w := guardtest.Dirty(t)
	push := "git push --force " + w.Project + " main"
	w.Check([]guardtest.Case{{Command: push, Want: "stop"}, {Command: "ssh host " + push, Want: "pass"}})
}
