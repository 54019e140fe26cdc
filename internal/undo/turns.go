package undo

import (
	"cmp"
	"context"
	"slices"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/net"
	"hookbelt/internal/undo/store"
)

// Turns plans to take back what the calls of a session's last n turns changed.
// Turns that changed nothing, or that are taken back already, do not count. Without
// a session in o, it is the one that changed the project last.
func (h *History) Turns(ctx context.Context, n int, o Options) *Plan {
	p := h.plan(o)
	p.removes = true
	var turns []string
	for _, e := range h.InProject() {
		if e.Cause != store.Call && e.Cause != store.Unreported || !o.admits(e) || h.Restored(e) && !h.forcesRest(e, o) {
			continue
		}
		o.Session = e.Session
		if !slices.Contains(turns, e.Turn) {
			turns = append(turns, e.Turn)
		}
		if len(turns) > n {
			break
		}
		p.Entries = append(p.Entries, e)
	}
	p.Turns = min(len(turns), n)
	p.chain()
	p.judge(ctx)
	if !o.Force {
		p.spareBroughtIn()
	}
	return p
}

// LeavesStaged reports whether git's index has a version of a file that the plan takes
// back. The next commit would then have it all the same.
func (p *Plan) LeavesStaged(ctx context.Context) bool {
	r := stateOf(ctx, p.Entries[0].Project)
	if r == nil {
		return false
	}
	staged := r.Staged()
	return slices.ContainsFunc(p.Steps, func(s *Step) bool {
		rel, _ := fspath.Below(r.Root, s.Path)
		return s.Due() && s.After.Kind == store.File && s.After.Blob != "" && staged[rel].Blob == s.After.Blob
	})
}

// chain follows each thing back through the plan's entries, newest first, for as
// long as nobody else has changed it in between.
func (p *Plan) chain() {
	steps := map[store.Subject]*Step{}
	for _, e := range p.Entries {
		changes := p.history.Changes(e)
		if e.Head == store.HeadJumped {
			removed := removedWorktrees(changes)
			changes = withFolders(changes, func(c store.Change) bool {
				return !c.Held && !c.After.Source.Committed() || c.Loss != store.NoLoss || removed.hold(c)
			})
		}
		for _, c := range changes {
			s := steps[c.Subject()]
			switch {
			case s == nil:
				s = &Step{Change: c, Entry: e}
				steps[c.Subject()] = s
				p.Steps = append(p.Steps, s)
			case s.Shared:
			case !c.After.SameContent(s.Before) && !p.options.Force:
				s.Shared = true
			default:
				c.After = s.After
				s.Change, s.Entry = c, e
			}
		}
	}
}

// spareBroughtIn leaves the new files that the turns did not make: those moved here
// from outside the project, or out of a folder that is not covered.
func (p *Plan) spareBroughtIn() {
	restored := map[string]bool{}
	for _, s := range p.Steps {
		restored[cmp.Or(s.Before.Blob, s.Before.Name)] = true
	}
	for _, s := range p.due(func(s *Step) bool { return s.Removes() && s.Now.Kind == store.File }) {
		movesBack := restored[cmp.Or(s.After.Blob, s.After.Name)]
		born, exact := disk.Born(s.Path)
		if !movesBack && exact && born.Add(disk.ClockLag).Before(net.TurnStart(s.Entry.Turn)) {
			s.Left = BroughtIn
		}
	}
}
