package undoview

import (
	"fmt"
	"slices"

	"hookbelt/internal/sys/terminal"
	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/undo"
	"hookbelt/internal/undo/net"
	"hookbelt/internal/undo/store"
)

// Say prints a sentence that is already safe to display.
func (v *View) Say(sentence string) { v.line(terminal.Normal, "%s", sentence) }

// PointTo tells of a loss that plain undo does not pick: one outside any call, or
// one of another session or project.
func (v *View) PointTo(p *undo.Plan) {
	e := p.Entries[0]
	lost, when := v.lostIn(p), e.Time.Format(timeLayout)
	switch {
	case e.Cause == store.Outside:
		v.Say(fmt.Sprintf("The latest loss outside any call, seen at %s: %s", when, lost))
	case len(v.history.InProject()) == 0:
		v.Say(fmt.Sprintf("Another project (%s) lost %s at %s, by: %s", termtext.Line(e.Project), lost, when, deed(e, 60)))
	default:
		v.Say(fmt.Sprintf("Another session (%s) lost %s at %s, by: %s", shortSession(e.Session), lost, when, deed(e, 60)))
	}
	v.offer("To bring that back", v.lossesOf(p)...)
}

// AlsoLost tells of an earlier loss in the turn, lest a restore seem to have brought back all.
func (v *View) AlsoLost(p *undo.Plan) {
	e := p.Entries[0]
	v.line(terminal.Yellow, "The same turn also lost %s, by: %s", v.lostIn(p), deed(e, 60))
	v.offer("To bring that back too", e.ID)
}

// Suggestion is a sentence with the command for some of an entry's paths. If they
// are many, it is the command that lists them.
func (v *View) Suggestion(e *store.Entry, paths []string) string {
	const few = 5
	if len(paths) > few {
		return fmt.Sprintf("%s has %d such files. To see them: %s", e.ID, len(paths), v.Program.Command("--list", e.ID))
	}
	args := []string{e.ID}
	for _, path := range paths {
		args = append(args, v.argument(path))
	}
	return "You may mean: " + v.Program.Command(args...)
}

// lostIn names the first of a plan's losses.
func (v *View) lostIn(p *undo.Plan) string {
	var names []string
	for _, s := range namedSteps(p.Steps) {
		if s.Loss != store.NoLoss {
			names = append(names, v.name(s.Change))
		}
	}
	return net.FirstOf(names, mostNamed)
}

// lossesOf is the arguments that restore a plan's losses. A change outside any call
// often holds the user's own edits too, so its losses are named if they are few.
func (v *View) lossesOf(p *undo.Plan) []string {
	e := p.Entries[0]
	lost := slices.DeleteFunc(slices.Clone(p.Steps), func(s *undo.Step) bool { return s.Loss == store.NoLoss })
	hasRef := slices.ContainsFunc(lost, func(s *undo.Step) bool { return s.Kind() == store.Ref })
	if e.Cause != store.Outside || hasRef || len(lost) == len(namedSteps(p.Steps)) {
		return []string{e.ID}
	}
	return v.narrowly(&Result{Plan: p}, e, lost)
}

// WaysToLook offers what to try when plain undo has found nothing.
func (v *View) WaysToLook() {
	switch {
	case len(v.history.InProject()) > 0:
		v.offer("To see all that changed", "--list")
		v.offer("To give a file its previous version", "PATH")
	case len(v.history.Entries) > 0:
		v.offer("To see the changes of other projects", "--list", "--all")
	}
}
