//go:build unix

package cli

import "testing"

const undoPrune = "git reflog expire --expire=now --all; git gc -q --prune=now"

// loseRefs makes a call, and then has git forget all that it can.
func (d *undoDesk) loseRefs(command string) string {
	d.t.Helper()
	id := d.call(command)
	d.sh(undoPrune)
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
	d.call("git reset -q --hard")
	d.sh("printf later >a; git add a;" + undoPrune)

	out := d.undo(1, "Left 1 file, 1 staged file alone")
	matches(t, d.follow(out, toSee, 0, ""), `^\+edited$`, `^--- the staged version of a \(now\)$`, `^\+staged$`)
	out = d.follow(out, toForce, 0, "Restored 1 file, 1 staged file")
	d.wantGit(index, "ls-files", "--stage")
	d.wantGit("staged", "show", ":a")
	d.want("a", "edited")

	d.sh(undoPrune)
	d.follow(out, toGetBack, 0, "before: hookbelt undo")
	d.wantGit("later", "show", ":a")
}

func TestUndoRestoresStashesInOrder(t *testing.T) {
	d := newUndoDesk(t)
	d.InitRepo(map[string]string{"a": "committed"})
	d.sh("printf 1 >a; git stash -q -m first; printf 2 >new; git stash -q -u -m second")
	list := d.Git("stash", "list")
	id := d.loseRefs("git stash clear")
	d.undo(0, `the stash "On main: first"`)
	d.wantGit(list, "stash", "list")
	d.undo(0, "already matches", id)
	d.undo(0, "[restored]", "--list")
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
	top := d.Git("rev-parse", "top")
	id := d.loseRefs("git branch -D top")
	d.loseRefs("git branch -D base")
	d.undo(0, "branch top", id)
	d.wantGit(top, "rev-parse", "top")
	d.wantGit("base", "show", "top:base")
	d.Git("fsck")
}

func TestUndoMovesABranchOnlyForward(t *testing.T) {
	d := newUndoDesk(t)
	d.InitRepo(map[string]string{"a": "1", "b": "1"})
	d.Commit(map[string]string{"a": "2", "b": "2"})
	main := d.Git("rev-parse", "main")
	d.Write("b", "edited")
	id := d.loseRefs("git reset -q --hard HEAD~")
	d.undo(0, "branch main\n")
	d.wantGit(main, "rev-parse", "HEAD")
	d.want("a", "2", "b", "edited")

	d.sh("git reset -q --hard HEAD~")
	d.Commit(map[string]string{"c": "other work"})
	head := d.Git("rev-parse", "HEAD")
	d.undo(0, "as the new branch undo-"+id+"/main", id)
	d.wantGit(head+"\n"+main, "rev-parse", "HEAD", "undo-"+id+"/main")
}
