package undoview

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hookbelt/internal/sys/terminal"
	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/undo"
	"hookbelt/internal/undo/store"
)

// mostListed is how many things of one outcome a restore names. A dry run names all.
const mostListed = 20

// Outcome is what becomes of a step.
type Outcome string

// The outcomes.
const (
	Restored Outcome = "restored"
	Removed  Outcome = "removed"
	Left     Outcome = "left"
	Failed   Outcome = "failed"
	// Pending is a step that an interrupted restore did not reach.
	Pending Outcome = "pending"
)

func (r *Result) outcomeOf(s *undo.Step) Outcome {
	switch {
	case r.Interrupted && s.Err != nil: // the interrupt also ends any git that was at work
		return Pending
	case s.Err != nil:
		return Failed
	case s.Left != "":
		return Left
	case s.Removes():
		return Removed
	}
	return Restored
}

// Result is a plan, with how the user came to it.
type Result struct {
	*undo.Plan
	// Args are the arguments that the user gave, but for those that only choose the output.
	Args []string
	// Paths are the absolute paths among them.
	Paths []string
	// ByPath is set if the paths came without an ID.
	ByPath bool
	// DryRun is set if the plan has not been applied.
	DryRun      bool
	Interrupted bool
	// StillStaged is set if the index keeps some of what a turn's restore takes back.
	StillStaged bool
}

// with lists the steps that have an outcome, the weightiest first.
func (r *Result) with(outcome Outcome) []*undo.Step {
	return namedSteps(slices.DeleteFunc(slices.Clone(r.Steps), func(s *undo.Step) bool { return r.outcomeOf(s) != outcome }))
}

// Complete reports whether every step was taken, or would be.
func (r *Result) Complete() bool {
	return !r.Interrupted && !slices.ContainsFunc(r.Steps, func(s *undo.Step) bool { return !s.Due() })
}

// Changed lists the things that the restore has changed.
func (r *Result) Changed() []*undo.Step {
	if r.DryRun {
		return nil
	}
	return slices.Concat(r.with(Restored), r.with(Removed))
}

// tense picks the wording for a restore or for a dry run.
func (r *Result) tense(done, dry string) string {
	if r.DryRun {
		return dry
	}
	return done
}

// replaces reports whether a step takes the place of something that is there.
func replaces(s *undo.Step) bool { return s.Now.Kind != store.Missing && s.Now.Kind != store.Ref }

// Plan prints what a restore did, or would do, and what is left to do.
func (v *View) Plan(r *Result) {
	if r.Turns > 0 {
		v.turns(r)
	} else {
		v.entries(r)
	}
	if removed := r.with(Removed); len(removed) > 0 {
		v.line(terminal.Bold, "%s %s:", r.tense("Removed", "Would remove"), amount(removed))
		v.steps(r, removed)
	}
	v.caveats(r)
	if !r.DryRun && slices.ContainsFunc(r.Changed(), replaces) {
		v.offer("What was there is saved. To get it back", r.ID)
	}
	if failed := r.with(Failed); len(failed) > 0 {
		v.line(terminal.Red, "%s %s:", r.tense("Could not restore", "Cannot restore"), amount(failed))
		v.steps(r, failed)
	}
	if left := r.with(Left); len(left) > 0 {
		v.line(terminal.Yellow, "%s %s alone:", r.tense("Left", "Would leave"), amount(left))
		v.steps(r, left)
		v.waysToForce(r, left)
	}
	if r.Interrupted {
		v.interruption(r)
	}
}

// entries prints what is restored, under the call that it comes from.
func (v *View) entries(r *Result) {
	restored := r.with(Restored)
	for _, e := range r.Entries {
		source := fmt.Sprintf("from %s (%s), before: %s", termtext.Line(e.ID), e.Time.Format(timeLayout), deed(e, 100))
		steps := from(e, restored)
		if len(steps) == 0 {
			v.line(terminal.Bold, "%s nothing %s", r.tense("Restored", "Would restore"), source)
			continue
		}
		v.line(terminal.Bold, "%s %s %s", r.tense("Restored", "Would restore"), amount(steps), source)
		v.steps(r, steps)
	}
}

func from(e *store.Entry, steps []*undo.Step) []*undo.Step {
	return slices.DeleteFunc(slices.Clone(steps), func(s *undo.Step) bool { return s.Entry != e })
}

// turns prints the calls that are taken back, oldest first, and what is restored.
func (v *View) turns(r *Result) {
	const mostCalls = 5
	turns := "turn"
	if r.Turns > 1 {
		turns = termtext.Count(r.Turns, "turn")
	}
	v.line(terminal.Bold, "%s the last %s of session %s, with %s:", r.tense("Took back", "Would take back"),
		turns, shortSession(r.Entries[0].Session), termtext.Count(len(r.Entries), "call"))
	calls := slices.Clone(r.Entries)
	slices.Reverse(calls)
	for i, e := range calls {
		if i == mostCalls && !r.DryRun {
			v.line(terminal.Dim, "  and %d more", len(calls)-i)
			break
		}
		v.line(terminal.Normal, "  %s  %s", termtext.Line(e.ID), deed(e, 66))
	}
	if restored := r.with(Restored); len(restored) > 0 {
		v.line(terminal.Bold, "%s %s:", r.tense("Restored", "Would restore"), amount(restored))
		v.steps(r, restored)
	}
	if len(r.Steps) == 0 {
		v.line(terminal.Normal, "All that they changed was as before already.")
	}
}

func (v *View) steps(r *Result, steps []*undo.Step) {
	for i, s := range steps {
		if i == mostListed && !r.DryRun {
			v.line(terminal.Dim, "  and %d more", len(steps)-i)
			break
		}
		v.line(terminal.Normal, "  %s%s", v.name(s.Change), remark(s))
	}
}

// remark follows a step's name.
func remark(s *undo.Step) string {
	switch {
	case s.Err != nil:
		return ": " + termtext.Line(s.Err.Error())
	case s.Left != "":
		return " " + string(s.Left)
	case s.Branch != "":
		return ", as the new branch " + termtext.Line(s.Branch)
	case s.Shared:
		return " (only back to a change that someone else made between the calls)"
	case replaces(s) && !s.Removes():
		return " (over the present version)"
	}
	return ""
}

// amount counts steps by their kinds, as in "2 files, 1 staged file".
func amount(steps []*undo.Step) string {
	counts := map[string]int{}
	for _, s := range steps {
		counts[noun(s)]++
	}
	var parts []string
	for _, noun := range [...]string{"file", "folder", "staged file", "git ref", "git folder"} {
		if counts[noun] > 0 {
			parts = append(parts, termtext.Count(counts[noun], noun))
		}
	}
	return strings.Join(parts, ", ")
}

func noun(s *undo.Step) string {
	kind := s.Kind()
	if s.Removes() {
		kind = s.Now.Kind
	}
	switch kind {
	case store.Folder:
		return "folder"
	case store.Staged:
		return "staged file"
	case store.Ref:
		return "git ref"
	case store.Repository:
		return "git folder"
	default:
		return "file"
	}
}

// caveats says what the plan does not cover.
func (v *View) caveats(r *Result) {
	for _, e := range r.Entries {
		if e.Gap != "" {
			v.line(terminal.Yellow, "%s may not hold all that changed: %s", termtext.Line(e.ID), termtext.Line(e.Gap))
		}
	}
	if len(r.Paths) == 0 && slices.ContainsFunc(r.Entries, func(e *store.Entry) bool { return e.Head == store.HeadJumped }) {
		v.line(terminal.Normal, `HEAD was moved too. Files that git has are left as they are; "git reflog" shows where it was.`)
	}
	if r.Turns > 0 && slices.ContainsFunc(r.Entries, func(e *store.Entry) bool { return e.Head == store.HeadCommitted }) {
		v.line(terminal.Normal, `The commits that were made stay; "git status" shows how the files differ from them.`)
	}
	if r.StillStaged {
		v.line(terminal.Normal, `What was staged is still staged; "git restore --staged ." unstages everything.`)
	}
	if i := slices.IndexFunc(r.Steps, func(s *undo.Step) bool { return s.Shared }); i >= 0 {
		v.offer("To see the earlier versions of such a file", "--list", v.argument(r.Steps[i].Path))
	}
}

// waysToForce offers the commands for the steps that are left alone.
func (v *View) waysToForce(r *Result, left []*undo.Step) {
	const see, force = "To see the difference", "To go ahead anyway (what is there is saved first)"
	if r.Turns > 0 {
		// Only --force comes back to turns that are taken back in part.
		turn := []string{"--turn"}
		if r.Turns > 1 {
			turn = append(turn, strconv.Itoa(r.Turns))
		}
		v.offer(see, append(turn, "--force", "--diff")...)
		v.offer(force, append(turn, "--force")...)
		return
	}
	for _, e := range r.Entries {
		if steps := from(e, left); len(steps) > 0 {
			args := v.narrowly(r, e, steps)
			v.offer(see, append([]string{"--diff"}, args...)...)
			v.offer(force, append([]string{"--force"}, args...)...)
		}
	}
}

// narrowly is the arguments that name a few steps of an entry, or else all that the user asked of it.
func (v *View) narrowly(r *Result, e *store.Entry, steps []*undo.Step) []string {
	const few = 3
	args := []string{e.ID}
	for _, s := range steps {
		// A removal only makes way for another step, and comes along with that.
		if path := v.argument(s.Path); !s.Removes() && !slices.Contains(args, path) {
			args = append(args, path)
		}
		if len(args) > 1+few {
			return v.asAsked(r, e)
		}
	}
	if len(args) == 1 {
		return v.asAsked(r, e)
	}
	return args
}

// asAsked is an entry's ID, with those of the user's paths that it holds.
func (v *View) asAsked(r *Result, e *store.Entry) []string {
	args := []string{e.ID}
	for _, path := range r.Paths {
		if len(v.history.At(e, path)) > 0 {
			args = append(args, v.argument(path))
		}
	}
	return args
}

func (v *View) interruption(r *Result) {
	const purpose = "To carry on, run it again"
	if pending := r.with(Pending); len(pending) > 0 {
		v.line(terminal.Yellow, "Interrupted, with %s still to restore.", amount(pending))
	} else {
		v.line(terminal.Yellow, "Interrupted.")
	}
	if !r.ByPath {
		v.offer(purpose, r.Args...)
		return
	}
	// Without its ID, a path that is done already would go further back.
	for _, e := range r.Entries {
		args := v.asAsked(r, e)
		if slices.Contains(r.Args, "--force") {
			args = append(args, "--force")
		}
		v.offer(purpose, args...)
	}
}
