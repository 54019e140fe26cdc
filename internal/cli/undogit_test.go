//go:build unix

package cli

import (
	"testing"

	"hookbelt/internal/guard/effect"
)

const undoPrune = "git reflog expire --expire=now --all; git gc -q --prune=now"

func (d *undoDesk) ref(name, rev, message string) effect.Ref {
	return effect.Ref{Repo: d.Project, Name: name, Commit: d.Git("rev-parse", rev), Message: message}
}

func (d *undoDesk) loseRefs(command string, refs ...effect.Ref) string {
	id := d.save(command, effect.Stake{Refs: refs})
	d.undo(0, "already matches", id)
	d.sh(command + ";" + undoPrune)
	return id
}

func (d *undoDesk) wantGit(want string, args ...string) {
	d.t.Helper()
	if got := d.Git(args...); got != want {
		d.t.Fatalf("git %q gives %q, want %q", args, got, want)
	}
}

func TestUndoRestoresStagedVersions(t *testing.T) {
	d := newUndoDesk(t)
	d.InitRepo(map[string]string{"a": "committed", ".gitattributes": "* text"})
	d.sh("printf staged >a; chmod +x a; git add a; printf edited >a")
	index := d.Git("ls-files", "--stage")
	staged := effect.Staged{Repo: d.Project, Path: "a", Blob: d.Git("rev-parse", ":a"), Mode: "100755"}
	d.save("git reset --hard", effect.Stake{Staged: []effect.Staged{staged}}, "a")
	d.sh("git reset -q --hard; printf later >a; git add a;" + undoPrune)

	d.undo(0, "Restored 1 file, 1 staged file")
	d.wantGit(index, "ls-files", "--stage")
	d.wantGit("staged", "show", ":a")
	d.want("a", "edited")

	d.sh(undoPrune)
	d.undo(0, "before: hookbelt undo")
	d.wantGit("later", "show", ":a")
}

func TestUndoRestoresStashesInOrder(t *testing.T) {
	d := newUndoDesk(t)
	d.InitRepo(map[string]string{"a": "committed"})
	d.sh("printf 1 >a; git stash -q -m first; printf 2 >new; git stash -q -u -m second")
	list := d.Git("stash", "list")
	d.loseRefs("git stash clear", d.ref("refs/stash", "stash@{0}", "On main: second"), d.ref("refs/stash", "stash@{1}", "On main: first"))
	d.undo(0, "stash On main: first")
	d.wantGit(list, "stash", "list")
	d.sh("git stash apply -q; git stash apply -q 1; git fsck")
	d.want("a", "1", "new", "2")
}

func TestUndoRestoresABranchWhoseBaseWasDroppedLater(t *testing.T) {
	d := newUndoDesk(t)
	d.InitRepo(nil)
	for _, name := range []string{"base", "top"} {
		d.Git("switch", "-c", name)
		d.Commit(map[string]string{name: name})
	}
	d.Git("switch", "main")
	top := d.ref("refs/heads/top", "top", "")
	id := d.loseRefs("git branch -D top", top)
	d.loseRefs("git branch -D base", d.ref("refs/heads/base", "base", ""))
	d.undo(0, "branch top", id)
	d.wantGit(top.Commit, "rev-parse", "top")
	d.wantGit("base", "show", "top:base")
	d.Git("fsck")
}

func TestUndoMovesABranchOnlyForward(t *testing.T) {
	d := newUndoDesk(t)
	d.InitRepo(map[string]string{"a": "1", "b": "1"})
	d.Commit(map[string]string{"a": "2", "b": "2"})
	main := d.ref("refs/heads/main", "main", "")
	d.Write("b", "1") // an edit that the reset seems to leave alone
	id := d.save("git reset --hard HEAD~", effect.Stake{Refs: []effect.Ref{main}}, "b")
	d.sh("git reset -q --hard HEAD~;" + undoPrune)
	d.undo(0, "branch main\n")
	d.wantGit(main.Commit, "rev-parse", "HEAD")
	d.want("a", "2", "b", "1")

	d.sh("git reset -q --hard HEAD~")
	d.Commit(map[string]string{"c": "other work"})
	head := d.Git("rev-parse", "HEAD")
	d.undo(0, "as undo-"+id+"/main", id)
	d.wantGit(head+"\n"+main.Commit, "rev-parse", "HEAD", "undo-"+id+"/main")
}
