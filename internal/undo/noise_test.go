//go:build unix

package undo_test

import (
	"fmt"
	"strings"
	"testing"

	"hookbelt/internal/dev/nettest"
)

// A needless notice is as bad as a missed loss, since a noisy net gets switched off.
func TestEverydayWorkSaysNothing(t *testing.T) {
	t.Parallel()
	const save = "git commit -qam Save; "
	const remote = "git clone -q --bare . ~/origin.git; git remote add origin ~/origin.git; git fetch -q; "
	// conflicting leaves main and wip with different texts of one file.
	const conflicting = save + "prose ours > wip.txt; git add wip.txt; git commit -qm Ours"
	// The calls of a case are separated by " | then | ".
	for _, c := range []struct{ name, setup, calls string }{
		{"a build", "", "rm -r dist; mkdir dist; prose new > dist/app.js"},
		{"a build without git", "rm -rf .git", "rm -r dist; mkdir dist; prose new > dist/app.js"},
		{"object files", "prose object > src/a.o", "rm src/a.o"},
		{"a compiled program", "cp /bin/true app", "rm app; cp /bin/ls app"},
		{"caches", "mkdir src/__pycache__; prose code > src/__pycache__/a.pyc", "rm -r src/__pycache__"},
		{"an install", "", "rm -r node_modules; mkdir node_modules; prose new > node_modules/n.js"},
		{"a lock file", "prose lock > package-lock.json; git add package-lock.json; git commit -qm Lock", "prose one >> package-lock.json | then | prose two > package-lock.json"},
		{"logs", "prose server > server.out; mkdir logs; prose old > logs/app.txt", ": > debug.log; rm server.out logs/app.txt"},
		{"small edits", "", "sed -i s/notes7/seven/ notes.txt; echo more >> src/edited.txt; sed -i 1,5d drafts/idea.md"},
		{"a one-line file", "echo 1.2.3 > VERSION", "echo 1.2.4 > VERSION"},
		{"a formatter", "", `sed -i 's/ /\n\t"/; s/$/";/' notes.txt src/edited.txt`},
		{"line ends", "", `sed -i 's/$/\r/' notes.txt src/edited.txt`},
		{"a mode", "", "chmod +x notes.txt"},
		{"an atomic save", "", "(cat notes.txt; echo more) > new; mv new notes.txt"},
		{"clean tracked files", "", "prose other > src/clean.txt; rm .gitignore"},
		{"moves", "", "mv drafts essays; mv notes.txt src/; git mv src/edited.txt src/renamed.txt"},
		{"a move with an edit", "", "sed s/notes7/seven/ notes.txt > moved.txt; rm notes.txt"},
		{"a move in two calls", "", "cp notes.txt moved.txt | then | rm notes.txt"},
		{"a move of a repository", "git init -q lib; prose lib > lib/a; git -C lib add a; git -C lib commit -qm Lib", "mv lib library"},
		{"a symlink", "ln -s notes.txt latest", "ln -sf drafts/plan.md latest"},
		{"empty things", "touch empty; mkdir hollow", "rm empty; rmdir hollow"},
		{"staging", "", "git add -A | then | git reset -q | then | git add notes.txt | then | git rm -q --cached notes.txt"},
		{"a commit", "", "git add -A; git commit -qm Save | then | git rm -q notes.txt; git commit -qm Remove"},
		{"a commit and a switch", "", "git add -A; git commit -qm Save; git switch -q wip"},
		{"an amend", save, "prose other > src/edited.txt; git commit -qa --amend -m Better"},
		{"a soft reset", save, "git reset -q --soft HEAD~ | then | git commit -qm Again | then | git reset -q HEAD~"},
		{"a squash by reset", save + "git commit -q --allow-empty -m More", "git reset -q --soft HEAD~2; git commit -qm Squashed"},
		{"a rebase", save, "git rebase -q main wip | then | git switch -q main"},
		{"a rebase with autostash", "git switch -q wip", "git rebase -q --autostash --force-rebase main"},
		{"a rebase with a conflict", conflicting, "! git rebase -q main wip | then | prose both > wip.txt; git add wip.txt | then | GIT_EDITOR=true git rebase --continue"},
		{"a rebase that is given up", conflicting + "; git switch -q wip; git reset -q --hard main~2; echo 1 > one; git add one; git commit -qm One; prose theirs > wip.txt; git add wip.txt; git commit -qm Two", "! git rebase -q main | then | git rebase --abort"},
		{"a merge that is given up", conflicting, "! git merge -q wip | then | git merge --abort"},
		{"a merged branch", save, "git merge -q wip -m Merge | then | git branch -qd wip"},
		{"a squash-merged branch", save, "git merge -q --squash wip; git commit -qm Squash | then | git branch -qD wip"},
		{"a squash-merged branch, later", save + "git merge -q --squash wip; git commit -qm Squash; echo more >> wip.txt; git commit -qam More", "git branch -qD wip"},
		{"a pushed branch", remote, "git branch -qD wip"},
		{"a renamed branch", "", "git branch -m wip feature"},
		{"a tag", "git tag v1", "git tag -d v1"},
		{"switches", "", "git switch -q wip | then | git switch -q --detach main | then | git switch -q main"},
		{"stash and pop", "", "git stash -q | then | git stash pop -q | then | git stash -qu | then | git stash pop -q"},
		{"stash, apply and drop", "", "git stash -q | then | git stash apply -q | then | git stash drop -q"},
		{"a stash applied onto other changes", "sed -i 1d src/clean.txt; " + save, "git stash apply -q | then | git stash drop -q"},
		{"a stash of a sign", "git stash drop -q; sed -i '40s/$/;/' src/clean.txt; git stash -q; sed -i 1d src/clean.txt; " + save, "git stash pop -q"},
		{"a stash of staged work", "git add -A; echo more >> notes.txt", "git stash -q | then | git stash pop -q"},
		{"a pull", remote + "git push -q origin wip:main; git commit -qam Save", "git pull -q --rebase origin main"},
		{"a reset to the remote", remote + save + "git push -q origin main", "git reset -q --hard HEAD~ | then | git reset -q --hard origin/main"},
		{"a cherry-pick", save, "git cherry-pick wip | then | git branch -qD wip"},
		{"a revert", save, "git revert --no-edit HEAD"},
		{"a fixup", save + "echo fix >> src/edited.txt", "git commit -qa --fixup HEAD | then | GIT_SEQUENCE_EDITOR=true git rebase -qi --autosquash HEAD~2"},
		{"a rebase that stops", save + "git switch -q wip", "! git rebase -q --exec false main | then | git commit -q --amend -m Better | then | git rebase --abort"},
		{"a conflict that is resolved for one side", conflicting, "! git merge -q wip | then | git checkout -q --theirs wip.txt; git commit -qam Merge"},
		{"a pop with a conflict", "prose ours >> src/clean.txt; git commit -qm Ours src/clean.txt", "! git stash pop -q | then | sed -i '/^[<=>]/d' src/clean.txt; git reset -q | then | git stash drop -q"},
		{"a file from another branch", "", "git checkout -q wip wip.txt | then | git rm -qf wip.txt"},
		{"a file from an older commit", save, "git checkout -q HEAD~ src | then | git checkout -q HEAD src"},
		{"a split", "", "head -n 20 notes.txt > one.txt; tail -n 20 notes.txt > two.txt; rm notes.txt"},
		{"a merge of two files", "", "cat drafts/* > all.md; rm -r drafts"},
		{"a file is compressed, and unpacked", "", "gzip notes.txt | then | gunzip notes.txt.gz"},
		{"a sort", "", "sort -r -o notes.txt notes.txt"},
		{"an editor's files", "prose swap > .notes.txt.swp; prose old > notes.txt~; ln -s me@host '.#notes.txt'", "rm .notes.txt.swp notes.txt~ .#notes.txt"},
		{"a process id", "echo 123 > server.pid", "rm server.pid"},
		{"git gc", "", "git gc -q --prune=now"},
		{"an amend of the only branch, and git gc", onlyBranch, "git commit -q --amend -m Better" + expireAll},
		{"a worktree on no branch", "git worktree add -q --detach ~/side wip", "git worktree move ~/side ~/moved | then | git worktree remove ~/moved"},
		{"a build whose files alone are ignored", "echo '*.js' >> .gitignore; mkdir lib; prose old > lib/a.js", "rm -r lib; mkdir lib; prose new > lib/a.js"},
		{"git init", "rm -rf .git", "git init -q; git add .; git commit -qm First"},
		{"a worktree", "", "git worktree add -q ~/side wip | then | true | then | git worktree remove ~/side"},
		{"a worktree inside", "", "git worktree add -q side wip | then | git worktree remove side"},
		{"the agent's files", "", "mkdir try; prose a > try/a; prose b > b | then | prose c > b | then | mv try trial | then | rm -r trial b"},
		{"the agent's edit", "", "prose attempt >> src/clean.txt | then | git checkout -q src/clean.txt"},
		{"the agent's staged file", "", "prose a > a; git add a | then | git rm -qf a"},
		{"the agent's clone", "", "git clone -q . copy | then | rm -rf copy"},
		{"the agent's backup", "", "cp notes.txt notes.bak | then | sed -i s/notes7/seven/ notes.txt | then | rm notes.bak"},
		{"the agent's stash", "git stash -qu", "prose attempt >> src/clean.txt | then | git stash -q | then | git stash pop -q | then | git checkout -q src/clean.txt"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := newProject(t, dirtyProject, c.setup)
			for script := range strings.SplitSeq(c.calls, " | then | ") {
				if said := p.Program(script).Said; said != "" {
					t.Errorf("%s: %s", script, said)
				}
			}
			p.wantQuiet(p.Stop())
		})
	}
}

func TestAMoveAcrossTheProjectsEdgeSaysNothing(t *testing.T) {
	p := newProject(t, dirtyProject, "mkdir ~/papers; prose paper > ~/papers/a.txt")
	p.wantQuiet(p.Bash("mv ~/papers/a.txt .").Said)
	p.wantQuiet(p.Bash("mv notes.txt drafts ~/papers/").Said)
	p.wantQuiet(p.Bash("mv ~/papers/notes.txt ~/papers/b.txt").Said)
}

// Claude Code writes the rule when the user answers "don't ask again", which is between the two hooks.
func TestARuleFromThePermissionDialogSaysNothing(t *testing.T) {
	const allow = `echo '{"permissions": {"allow": ["Bash(%s:*)"]}}' > .claude/settings.local.json`
	p := newProject(t, "mkdir .claude", fmt.Sprintf(allow, "ls"))
	call := p.BeginBash(nettest.UnknownProgram)
	p.User("sleep 0.6; " + fmt.Sprintf(allow, "acme-tool") + "; sleep 0.05")
	p.wantQuiet(call.Run("true").End().Said)
	p.wantSaid(p.Program(fmt.Sprintf(allow, "rm")).Said, "settings.local.json")
}

func TestTheSandboxsPlaceholdersAreNoChange(t *testing.T) {
	const placeholders = ".bashrc .mcp.json .claude/settings.json"
	p := newProject(t, dirtyProject, "touch .keep; chmod 444 .keep; git add .keep; git commit -qm Keep")
	had := p.Tree()
	// A command in the background keeps them there while the hooks look.
	call := p.Program("mkdir -p .claude/.cc-writes; touch " + placeholders + "; chmod 444 " + placeholders)
	p.wantQuiet(call.Said)
	p.wantQuiet(p.Program("rm -f " + placeholders).Said)
	if entries := p.Entries(); len(entries) > 0 {
		t.Errorf("the journal has %+v", entries[0].Changes)
	}

	p.Program("touch .mcp.json; chmod 444 .mcp.json")
	p.Program("rm -f .mcp.json .keep; echo {} > .mcp.json")
	p.Undo("--turn")
	p.User("rmdir -p .claude/.cc-writes")
	p.wantTree(had)
}

func TestTheUsersOwnDeleteSaysNothing(t *testing.T) {
	p := newProject(t, dirtyProject)
	p.Program("true")
	p.User("rm -r drafts; git branch -qD wip")
	p.wantQuiet(p.Program("true").Said + p.Stop())
	p.Undo()
	p.want("[ ! -e drafts ]")
	p.Undo("drafts")
	p.want("[ -s drafts/idea.md ]")
}
