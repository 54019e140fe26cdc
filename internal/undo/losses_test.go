//go:build unix

package undo_test

import (
	"strings"
	"testing"

	"hookbelt/internal/dev/nettest"
)

// loss is a script that destroys something in dirtyProject, and a name that the hooks must then tell.
type loss struct{ name, setup, script, told string }

// check has a program that the guard cannot read cause the loss, and one plain undo bring all back.
func (l loss) check(t *testing.T) {
	p := newProject(t, dirtyProject, l.setup)
	files := withoutOutput(p.Tree())
	git := p.gitState()

	call := p.Program(l.script)
	p.wantSaid(call.Said, l.told, "hookbelt undo "+p.entryOf(call).ID)
	p.wantSaid(call.Context, l.told, "hookbelt undo "+p.entryOf(call).ID)
	p.User("mkdir -p " + p.Project)
	p.Undo()
	p.wantBack(files)
	p.wantGitBack(git)
}

// withoutOutput leaves out what dirtyProject has of build output, which is not kept.
func withoutOutput(tree nettest.Tree) nettest.Tree {
	for name := range tree {
		if strings.HasPrefix(name, "dist") || strings.HasPrefix(name, "node_modules") || name == "debug.log" {
			delete(tree, name)
		}
	}
	return tree
}

func TestLostFilesAreToldAndComeBack(t *testing.T) {
	t.Parallel()
	for _, l := range []loss{
		{"an untracked folder", "", "rm -r drafts", "drafts/"},
		{"an ignored file", "", "rm data/rows.csv", "rows.csv"},
		{"an env file", "", "echo DEBUG=1 > .env", ".env"},
		{"emptied", "", ": > notes.txt", "notes.txt"},
		{"blanked line by line", "", "sed -i 's/.*//' notes.txt", "notes.txt"},
		{"replaced", "", "prose other > notes.txt", "notes.txt"},
		{"an archive over edits", "", "git archive HEAD src | tar x --no-same-permissions", "edited.txt"},
		{"a reversed patch", "", "git diff | git apply -R", "edited.txt"},
		{"renames that collide", "", "mv drafts/idea.md drafts/1.md; mv drafts/plan.md drafts/1.md", "idea.md"},
		{"a file becomes a folder", "", "rm notes.txt; mkdir notes.txt; echo x > notes.txt/x", "notes.txt"},
		{"a folder becomes a file", "", "rm -r drafts; echo x > drafts", "drafts"},
		{"a folder becomes a symlink", "", "rm -r drafts; ln -s src drafts", "drafts"},
		{"a folder becomes a symlink to itself", "", "rm -r drafts; ln -s drafts drafts", "drafts"},
		{"a folder becomes a symlink to one like it", "", "mv drafts ~/; echo x > ~/drafts/plan.md; ln -s ~/drafts drafts", "drafts"},
		{"a file becomes a symlink", "", "ln -sf src/clean.txt notes.txt", "notes.txt"},
		{"a read-only folder", "chmod 555 drafts", "chmod 755 drafts; rm -r drafts", "drafts"},
		{"an odd name", `prose odd > $'-a b\n\xff*'`, `rm ./-a*`, "-a b"},
		{"a log among data", "prose journal > data/events.log", "rm data/events.log", "events.log"},
		{"a tracked log", "echo x > CHANGES.log; git add -f CHANGES.log; git commit -qm Log; prose log >> CHANGES.log", "rm CHANGES.log", "CHANGES.log"},
		{"two files that are alike", "cp notes.txt copy.txt", "rm notes.txt copy.txt", "notes.txt"},
		{"an archive of something else", "touch -d 2020-01-01 notes.txt", "echo x | gzip > notes.txt.gz; rm notes.txt", "notes.txt"},
		{"only a part is kept", "", "head -n 20 notes.txt > one.txt; rm notes.txt", "notes.txt"},
		{"only the start of a large file is kept", "seq 400000 > rows", "head -n 100000 rows > sample; rm rows", "rows"},
		{"moved into build output", "", "mv notes.txt node_modules/", "notes.txt"},
		{"all but the git folder", "", "find . -mindepth 1 -maxdepth 1 ! -name .git -exec rm -rf {} +", "drafts/"},
		{"a full folder among many small ones", "mkdir a{1..13} photos; for d in a{1..13}; do echo $d > $d/f; done; seq 2 > photos/1; seq 3 > photos/2", "rm -r a{1..13} photos", "photos/"},
		{"more files than a record holds", "mkdir many; for i in {1..80}; do echo $i > many/$i; done", "rm -r many", "many/"},
	} {
		t.Run(l.name, l.check)
	}
}

func TestAnEditThatGitHidesIsAnOnlyCopy(t *testing.T) {
	t.Parallel()
	const stripped = `git config filter.strip.clean 'grep -v output'; echo '*.ipynb filter=strip' > .gitattributes
		(prose cell; prose output) > a.ipynb; git add .gitattributes a.ipynb; git commit -qm Notebook`
	const crlf = `git config core.autocrlf true; rm src/clean.txt; git checkout -q src/clean.txt; `
	for _, l := range []loss{
		{"assume-unchanged", "git update-index --assume-unchanged src/edited.txt", "git show HEAD:src/edited.txt > src/edited.txt", "edited.txt"},
		{"skip-worktree", "git update-index --skip-worktree src/edited.txt", "rm src/edited.txt", "edited.txt"},
		{"a filter that strips", stripped, "rm a.ipynb; git checkout -q a.ipynb", "a.ipynb"},
		{"autocrlf", crlf, "rm -r src", "edited.txt"},
		{"mixed line ends", crlf + "sed -i '1s/\\r//' src/clean.txt", "rm src/clean.txt", "clean.txt"},
	} {
		t.Run(l.name, l.check)
	}
}

// collect removes all that git no longer needs, at once.
const collect = "; git reflog expire --expire-unreachable=now --all; git gc -q --prune=now"

// onlyBranch leaves dirtyProject with two commits and one ref. After expireAll, no
// reflog holds the earlier tip of that.
const (
	onlyBranch = "git stash clear; git branch -qD wip; git commit -qam Second"
	expireAll  = "; git reflog expire --expire=now --all; git gc -q --prune=now"
)

func TestPrunedCommitsComeBackBesideLaterOnes(t *testing.T) {
	p := newProject(t, dirtyProject, onlyBranch)
	lost := p.Git("rev-parse", "HEAD")
	p.Program("git reset -q --hard HEAD~" + expireAll)
	p.Program("git add notes.txt; git commit -qm Later")
	p.Undo()
	p.want("git branch --contains " + lost + " | grep -q undo- && git log -1 --format=%s | grep -q Later")
}

func TestWhatGitLosesIsToldAndComesBack(t *testing.T) {
	t.Parallel()
	const staged = "prose staged > new.txt; git add new.txt; "
	const detached = "git switch -q --detach; git commit -q --allow-empty -m Loose; prose loose > loose.txt; git add loose.txt; git commit -qm Looser"
	for _, l := range []loss{
		{"a branch", "", "git branch -qD wip", "branch wip"},
		{"a branch, renamed first", "", "git branch -m wip old; git branch -qD old", "branch wip"},
		{"a branch, and git gc", "", "git branch -qD wip" + collect, "branch wip"},
		{"a packed branch, and git gc", "git gc -q", "git branch -qD wip" + collect, "branch wip"},
		{"a forced fetch", "", "git fetch -q . +main:wip", "branch wip"},
		{"a stash", "", "git stash clear", "stash"},
		{"a stash, and git gc", "", "git stash drop -q" + collect, "stash"},
		{"a stash whose file changes too", "", "git stash drop -q; prose other > src/clean.txt", "stash"},
		{"an older stash", "git stash -qu", "git stash drop -q stash@{1}", "stash"},
		{"a tag", "git tag -am Note v1 wip; git branch -qD wip", "git tag -d v1" + collect, "tag v1"},
		{"a hard reset", "", "git reset -q --hard", "edited.txt"},
		{"a hard reset past a commit", "git stash -q; git merge -q wip; git branch -qd wip; git stash pop -q", "git reset -q --hard HEAD~" + collect, "branch main"},
		{"a hard reset of the only branch, and git gc", onlyBranch, "git reset -q --hard HEAD~" + expireAll, "commits of the branch main"},
		{"a staged file", staged, "git reset -q --hard" + collect, "new.txt"},
		{"a version in the index alone", staged + "rm new.txt", "git reset -q" + collect, "new.txt"},
		{"a staged version behind a later edit", staged + "prose later > new.txt", "git reset -q --hard" + collect, "new.txt"},
		{"a switch over an ignored file", "git switch -qc seeded; git add -f data; git commit -qm Seed; git switch -q main; mkdir data; prose real > data/rows.csv", "git switch -q seeded", "rows.csv"},
	} {
		t.Run(l.name, l.check)
	}
	t.Run("commits on no branch", func(t *testing.T) {
		p := newProject(t, dirtyProject, detached)
		commit := p.Git("rev-parse", "HEAD")
		p.wantSaid(p.Program("git switch -q main"+collect).Said, "no branch")
		p.Undo()
		p.want("git branch --contains " + commit + " | grep -q .")
	})
}

func TestALostRepositoryIsToldAndComesBack(t *testing.T) {
	t.Parallel()
	const nested = "git init -q lib; cd lib; prose lib > a.c; git add .; git commit -qm Lib; prose more >> a.c; cd ..; "
	const submodule = `git init -q ~/origin; prose lib > ~/origin/a.c; git -C ~/origin add .; git -C ~/origin commit -qm Lib
		git -c protocol.file.allow=always submodule -q add ~/origin lib; git commit -qm Submodule; prose more >> lib/a.c`
	for _, l := range []loss{
		{"the git folder", "", "rm -rf .git", ".git"},
		{"the git folder, made anew", "", "rm -rf .git; git init -q", ".git"},
		{"the git folder, made anew with a commit", "", "rm -rf .git; git init -q; git add .; git commit -qm Fresh", ".git"},
		{"its objects", "", "rm -rf .git/objects/*", ".git"},
		{"the whole project", "", "cd ..; rm -rf project", "drafts/"},
		{"the whole project, packed", "git gc -q", "cd ..; rm -rf project", "drafts/"},
		{"a file in a nested repository", nested, ": > lib/a.c", "a.c"},
		{"a file in a submodule", submodule, "git -C lib checkout -q .", "a.c"},
		{"a submodule's folder", submodule, "rm -rf lib", "a.c"},
		{"a submodule, deinitialised", submodule, "git submodule -q deinit -f lib", "a.c"},
		{"the whole project with a submodule", submodule, "cd ..; rm -rf project", "drafts/"},
		{"SHA-256", "rm -rf .git; git init -q --object-format=sha256; git add src; git commit -qm First; prose more >> src/edited.txt", "cd ..; rm -rf project", "edited.txt"},
	} {
		t.Run(l.name, l.check)
	}
	t.Run("a nested repository", func(t *testing.T) {
		p := newProject(t, dirtyProject, nested)
		had := p.Tree()
		p.wantSaid(p.Program("rm -rf lib").Said, "lib/.git", "a.c")
		p.Undo()
		p.wantTree(had)
		p.want(`[ "$(git -C lib log --format=%s; git -C lib status -s)" = $'Lib\n M a.c' ]`)
	})
}

func TestLinkedWorktreesAreCoveredAndShareAHistory(t *testing.T) {
	t.Parallel()
	const worktree = "git worktree add -q ~/side wip; prose side > ~/side/draft.md; prose more >> ~/side/wip.txt"
	for name, script := range map[string]string{
		"cleaned":        "git -C ~/side clean -qf; git -C ~/side checkout -q .",
		"deleted":        "rm -rf ~/side",
		"removed by git": "git worktree remove --force ~/side",
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, dirtyProject, worktree)
			had := p.TreeOf(p.Home + "/side")
			delete(had, ".git")
			p.wantSaid(p.Program(script).Said, "draft.md", "wip.txt")
			p.Undo()
			if lacking := p.TreeOf(p.Home + "/side").Lacks(had); len(lacking) > 0 {
				t.Error(lacking)
			}
		})
	}
	t.Run("undo from the other", func(t *testing.T) {
		p := newProject(t, dirtyProject, worktree)
		p.Program("rm notes.txt")
		p.Cwd = p.Home + "/side"
		p.Undo()
		p.want("[ -s ~/project/notes.txt ]")
	})
}

func TestARemovedWorktreeComesBackAsAWorktree(t *testing.T) {
	t.Parallel()
	const work = "; cd $side; prose own > own.txt; git add own.txt; git commit -qm Own; prose draft > draft.md; prose more >> wip.txt"
	for _, c := range []struct{ name, side, start, afterwards, told, branch string }{
		{"beside the project", "~/side", "wip", "", "draft.md", "wip"},
		{"inside it", ".claude/worktrees/side", "wip", "", "draft.md", "wip"},
		{"with its branch", "~/side", "wip", "git branch -qD wip", "branch wip", "wip"},
		{"whose branch is in use", "~/side", "wip", "git switch -q wip", "draft.md", ""},
		{"on no branch", "~/side", "--detach wip", "", "commits that were on no branch", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			side := "side=" + c.side + "; "
			p := newProject(t, dirtyProject, side+"git worktree add -q $side "+c.start+work)
			const state = "cd $side; git rev-parse --show-toplevel HEAD; git status --short; cat *.*"
			had := p.User(side + state)
			p.wantSaid(p.Program(side+"git worktree remove --force $side; "+c.afterwards).Said, c.told)
			p.Undo()
			if now := p.User(side + state); now != had {
				t.Errorf("the worktree was:\n%.300s\nand is:\n%.300s", had, now)
			}
			p.want(side + `[ "$(git -C $side branch --show-current)" = "` + c.branch + `" ]`)
		})
	}
}

func TestADeletedWorktreeComesBackAsAWorktree(t *testing.T) {
	t.Parallel()
	for _, afterwards := range []string{"true", "git worktree prune"} {
		t.Run(afterwards, func(t *testing.T) {
			p := newProject(t, dirtyProject, "git worktree add -q ~/side wip; prose draft > ~/side/draft.md")
			p.Program("rm -rf ~/side")
			p.Program(afterwards)
			p.Undo()
			p.want(`[ "$(git -C ~/side status -sb)" = $'## wip\n?? draft.md' ] && [ $(git worktree list | wc -l) = 2 ]`)
		})
	}
}

// git lists a folder as ignored if all that it happens to hold is.
func TestIgnoredWorkDoesNotMakeItsFolderBuildOutput(t *testing.T) {
	p := newProject(t, dirtyProject, `mkdir -p public/uploads out bin; printf '%s\n' public/uploads '*.tsv' 'bin/*' >> .gitignore
		prose photo > public/uploads/a.jpg; prose results > out/run.tsv; prose built > bin/tool`)
	p.Program("rm -r public out bin")
	p.Undo()
	p.want("[ -s public/uploads/a.jpg ] && [ -s out/run.tsv ] && [ ! -e bin ]")
}

func TestWhatWasMovedToATempFolderAndDeletedThereComesBack(t *testing.T) {
	p := newProject(t, dirtyProject)
	had := p.Tree()
	p.wantQuiet(p.Bash("mv drafts " + p.Temp + "/aside").Said)
	p.Bash("rm -rf " + p.Temp + "/aside")
	p.Undo()
	p.wantTree(had)
}

func TestTheUsersLatestEditIsWhatComesBack(t *testing.T) {
	t.Parallel()
	for name, edit := range map[string]string{
		"a new line": "echo one more thought >> notes.txt",
		"the same size and time": `touch -r notes.txt "$TMPDIR/stamp"; printf N | dd of=notes.txt conv=notrunc status=none
			touch -r "$TMPDIR/stamp" notes.txt`,
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, "prose notes > notes.txt")
			p.Program("true")
			p.User(edit)
			had := p.Tree()
			p.wantSaid(p.Program("rm notes.txt").Said, "notes.txt")
			p.Undo()
			p.wantTree(had)
		})
	}
}

func TestBuildOutputIsCoveredOnceItIsTracked(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"dist/app.js", "debug.log"} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, dirtyProject)
			p.Program("git add -f " + name + "; git commit -qm Track")
			p.User("prose patch >> " + name)
			p.wantCovered(name)
		})
	}
}

func TestAProjectThatIsReachedThroughASymlink(t *testing.T) {
	p := newProject(t, dirtyProject, "ln -s project ~/link")
	p.Cwd = p.Home + "/link/src"
	p.Setenv("CLAUDE_PROJECT_DIR", p.Home+"/link")
	had := p.Tree()
	p.wantSaid(p.Bash("rm ~/link/notes.txt").Said, "deleted notes.txt")
	p.wantSaid(p.WriteTool(p.Home+"/link/drafts/idea.md", "new\n").Said, "replaced drafts/idea.md")
	p.Undo()
	p.Undo("../notes.txt")
	p.wantTree(had)
}

func TestEveryToolThatWritesIsCovered(t *testing.T) {
	t.Parallel()
	for name, call := range map[string]func(project) *nettest.Call{
		"a command that the guard reads": func(p project) *nettest.Call { return p.Bash("rm notes.txt") },
		"a command that fails": func(p project) *nettest.Call {
			return p.BeginBash(nettest.UnknownProgram).Run("rm notes.txt; false").End()
		},
		"Write": func(p project) *nettest.Call { return p.WriteTool("notes.txt", "# My analysis\n") },
		"an MCP tool with no path": func(p project) *nettest.Call {
			return p.Begin("mcp__studio__render_all", map[string]any{"fresh": true}).Run("rm notes.txt").End()
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, dirtyProject)
			had := p.Tree()
			p.wantSaid(call(p).Context, "notes.txt")
			p.Undo()
			p.wantTree(had)
		})
	}
}

func TestAForeseenLossOutsideTheProjectComesBack(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"rm ~/papers/old/a.txt", "rm -r ~/papers", "echo x > ~/papers/old/a.txt", "mv notes.txt ~/papers/old/a.txt"} {
		t.Run(command, func(t *testing.T) {
			p := newProject(t, "prose notes > notes.txt; mkdir -p ~/papers/old; prose paper > ~/papers/old/a.txt; chmod 700 ~/papers/old")
			had := p.TreeOf(p.Home, ".claude")
			p.Bash(command)
			p.Undo()
			if lacking := p.TreeOf(p.Home, ".claude").Lacks(had); len(lacking) > 0 {
				t.Error(lacking)
			}
		})
	}
}

func TestAnApprovedLossIsNotToldAgain(t *testing.T) {
	p := newProject(t, dirtyProject)
	had := p.Tree()
	call := p.Bash("rm -r drafts")
	p.wantSaid(call.Reason, "hookbelt undo")
	p.wantQuiet(call.Said)
	p.Undo()
	p.wantTree(had)
}
