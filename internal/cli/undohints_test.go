//go:build unix

package cli

import "testing"

func TestUndoSuggestsWhatANameMayMean(t *testing.T) {
	t.Parallel()
	for _, typed := range []string{"plan.md", "Drafts/Plan.md", "drafts/*.md", "*.md"} {
		t.Run(typed, func(t *testing.T) {
			d := newUndoDesk(t)
			d.sh("mkdir drafts; printf 1 >drafts/plan.md; printf 2 >drafts/b.txt")
			d.call("rm -r drafts")
			out := d.undo(1, "no earlier version", typed)
			d.want("drafts/plan.md", "")
			d.follow(out, "You may mean", 0, "Restored 1 file")
			d.want("drafts/plan.md", "1", "drafts/b.txt", "")
		})
	}
}

func TestUndoRefusesAnEmptyArgument(t *testing.T) {
	d := newUndoDesk(t)
	d.sh("printf 1 >a")
	d.call("printf 2 >>a")
	d.undo(2, "an empty argument", "")
	d.want("a", "12")
}

func TestUndoOutsideTheProjectOffersItsLoss(t *testing.T) {
	d := newUndoDesk(t)
	d.sh("printf 1 >a")
	d.call("rm a")
	d.cwd = d.Home
	out := d.undo(0, "Another project ("+d.Project+") lost project/a")
	d.want("a", "")
	d.follow(out, "To bring that back", 0, "Restored 1 file")
	d.want("a", "1")
}

func TestUndoTellsOfWhatElseTheTurnLost(t *testing.T) {
	d := newUndoDesk(t)
	d.sh("mkdir dir; printf 0 >old; printf 1 >dir/a; printf 2 >dir/b; printf 3 >c")
	d.prompt()
	d.call("rm old")
	d.prompt()
	d.call("rm dir/a")
	d.call("rm c")
	d.call("rm dir/b")
	d.follow(d.undo(0, "also lost dir/a", "dir"), "To bring that back too", 0, "Restored 1 file")
	d.want("dir/a", "1", "dir/b", "2", "c", "")
	lacks(t, d.undo(0, "before: rm c"), "also lost")
}

func TestTurnSaysWhatStaysInGit(t *testing.T) {
	const staged, committed = "still staged", "commits that were made stay"
	d := newUndoDesk(t)
	d.InitRepo(map[string]string{"a": "1"})
	d.prompt()
	d.call("printf 2 >a")
	lacks(t, d.undo(0, "Took back", "--turn"), staged, committed)
	d.prompt()
	d.call("printf 3 >a; git add a")
	d.undo(0, staged, "--turn")
	d.prompt()
	d.call("printf 4 >a; git commit -qam Four")
	lacks(t, d.undo(0, committed, "--turn"), staged)
}
