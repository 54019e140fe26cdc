//go:build unix

package undo_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/dev/nettest"
	"hookbelt/internal/undo/store"
)

// For more seeds: go test ./internal/undo -run Property -seeds 300

// Whatever a program does, and wherever a hook is killed, every version that was
// there when a call began can be had again.
func TestPropertyEveryVersionComesBack(t *testing.T) {
	eachSeed(t, func(w *world) {
		var versions []version
		for range 6 {
			w.t.Log("the user")
			w.change(w.random.IntN(3))
			if w.oneIn(4) {
				w.t.Log("a call is blocked, as the hook before it is killed")
				w.Prompt()
				w.KillAfter = w.aMoment()
				w.BeginBash(nettest.UnknownProgram)
			}

			had := w.Tree()
			versions = append(versions, versionsOf(had)...)
			onlyFiles := w.programChanges(had)
			if onlyFiles != nil && w.oneIn(2) {
				versions = append(versions, versionsOf(w.Tree())...)
				w.wantCallUndone(onlyFiles, had)
			}
		}
		w.wantAllReachable(versions)
	})
}

// programChanges makes a call of an unknown program. It returns the call if that
// changed nothing but files, and its end was seen.
func (w *world) programChanges(had nettest.Tree) *nettest.Call {
	w.t.Log("a call")
	whole := w.TreeOf(w.Project)
	call := w.BeginBash(nettest.UnknownProgram)
	if written := w.TreeOf(w.Project).Differs(whole); len(written) > 0 {
		w.t.Fatalf("the hook wrote into the project: %s", written)
	}
	w.change(1 + w.random.IntN(5))
	usesGit, killed := w.oneIn(3), w.oneIn(4)
	if usesGit {
		w.useGit("git reset -q --hard", "git clean -qfdx", "git stash -qu", "git stash pop -q", "git add -A",
			"git add -A; git commit -qm More", "git checkout -qf side", "git checkout -qf main")
	}
	if killed {
		w.t.Log("    the hook after it is killed")
		w.KillAfter = w.aMoment()
	}
	call.End()
	if usesGit || killed || len(w.Tree().Lacks(had)) == 0 {
		return nil
	}
	return call
}

func (w *world) wantCallUndone(call *nettest.Call, had nettest.Tree) {
	w.t.Log("undo of that call")
	w.Undo(w.entryOf(call).ID)
	if w.wantBack(had); w.t.Failed() {
		w.t.FailNow()
	}
}

// Over any history of two sessions, no restore makes a version unreachable, and
// none overwrites a later change unless it is forced.
func TestPropertyNoRestoreLosesWork(t *testing.T) {
	eachSeed(t, func(w *world) {
		h := &history{world: w, sessions: []project{w.project, w.other("second")}, usersOwn: map[version]bool{}}
		h.call()
		for range 16 {
			pick(w, h.call, h.call, h.call, h.killedCall, h.declinedCall, h.userEdits, h.userEdits, h.userSwitches,
				h.nextTurn, h.restore, h.restore, h.restore)()
		}
		w.wantAllReachable(h.versions)
	})
}

// history is what the test knows of a random history.
type history struct {
	*world
	sessions []project
	// versions were on the disk when a call or a restore began.
	versions []version
	// usersOwn are texts that the user has written, and that nothing has touched since.
	usersOwn map[version]bool
}

func (h *history) begin(command string) *nettest.Call {
	session := pick(h.world, h.sessions...)
	h.t.Logf("    in session %.6s", session.ID)
	h.versions = append(h.versions, versionsOf(h.Tree())...)
	return session.BeginBash(command)
}

// forgetTouched drops from usersOwn what is no longer on the disk.
func (h *history) forgetTouched() {
	now := h.Tree()
	for v := range h.usersOwn {
		if now[v.name] != v.File {
			delete(h.usersOwn, v)
		}
	}
}

func (h *history) call() {
	h.t.Log("a call")
	call := h.begin(nettest.UnknownProgram)
	h.change(1 + h.random.IntN(3))
	if h.oneIn(5) {
		h.useGit("git reset -q --hard", "git add -A; git commit -qm More", "git checkout -qf side", "git stash -qu")
	}
	call.End()
	h.forgetTouched()
}

func (h *history) killedCall() {
	h.t.Log("a call that is killed")
	h.begin(nettest.UnknownProgram)
	h.change(h.random.IntN(3))
	h.forgetTouched()
}

func (h *history) declinedCall() {
	h.t.Log("a call that is declined")
	h.begin(pick(h.world, "git reset --hard", "rm -r a b.txt", nettest.UnknownProgram)).Decline()
}

func (h *history) userEdits() {
	name := h.name()
	if files := versionsOf(h.Tree()); len(files) > 0 && !h.oneIn(4) {
		name = pick(h.world, files...).name
	}
	h.t.Logf("the user writes %q", name)
	h.write(name, h.text()+fmt.Sprintln("the user's", h.written))
	h.usersOwn[version{name, h.Tree()[name]}] = true
	h.forgetTouched()
}

func (h *history) userSwitches() {
	h.t.Log("the user")
	h.useGit("git switch -q side || git switch -q main", "git add -A; git commit -qm Mine; git switch -q main", "git add -A; git commit -qm Mine; git switch -q side")
	h.forgetTouched()
	clear(h.usersOwn) // they may be committed now
}

func (h *history) nextTurn() {
	session := pick(h.world, h.sessions...)
	h.t.Logf("a new turn in session %.6s", session.ID)
	session.Prompt()
}

func (h *history) restore() {
	args := h.restoreArguments()
	// To name a path is to ask for its previous version, whoever made the present one.
	spares := len(args) == 0 || !strings.HasPrefix(args[0], "./")
	if h.oneIn(5) {
		args = append([]string{"--force"}, args...)
		spares = false
	}
	if h.oneIn(5) {
		h.KillAfter = 2 * h.aMoment()
	}
	h.t.Logf("undo %q, killed after %v", args, h.KillAfter)
	had := h.Tree()
	r := h.TryUndo(args...)
	h.t.Log(r)
	if r.Code > 1 {
		h.t.Fatal("undo has crashed")
	}

	now := h.Tree()
	for _, v := range versionsOf(had) {
		// One that was killed may not have got as far as a look.
		if r.Code >= 0 || now[v.name] != v.File {
			h.versions = append(h.versions, v)
		}
	}
	for v := range h.usersOwn {
		if spares && now[v.name] != v.File {
			h.t.Fatalf("the user's %q was overwritten", v.name)
		}
	}
	h.forgetTouched()
}

func (h *history) restoreArguments() []string {
	// An entry that may hold the user's own change is restored only by someone who means it.
	entries := slices.DeleteFunc(h.Entries(), func(e *store.Entry) bool {
		return e.Cause != store.Call && (e.Cause != store.Restore || e.Extent < store.AllButChanged)
	})
	switch way := pick(h.world, "plain", "plain", "path", "id", "turn"); {
	case way == "path" && len(h.versions) > 0:
		return []string{"./" + pick(h.world, h.versions...).name}
	case way == "id" && len(entries) > 0:
		return []string{pick(h.world, entries...).ID}
	case way == "turn":
		return []string{"--turn", pick(h.world, "1", "1", "2")}
	}
	return nil
}
