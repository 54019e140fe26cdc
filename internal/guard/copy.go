package guard

import (
	"context"
	"slices"
	"time"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/policy"
)

// copyTime is how long undo's look may go on past the guard's own deadline.
const copyTime = 1000 * time.Millisecond

// Keeper is what the verdict needs from undo.
type Keeper interface {
	// Keep is called once for each call that may run and may write. It keeps
	// whatever the call could destroy. A nil error means a full copy of the stake.
	// The text of any other completes "no full copy was kept, because …".
	Keep(ctx context.Context, stake effect.Stake) error
	// Created reports whether the session's own calls made a file.
	Created(path string) bool
}

// keepCopy has the net look, and lets the outcome bear on the verdict. With a full
// copy, the agent may delete and edit its own files. Without one, a command that would pass
// asks, if destroysWork says that git could not give everything back.
func (g *Guard) keepCopy(r *Result, destroysWork func() bool) {
	ctx, cancel := context.WithDeadline(context.Background(), g.Deadline.Add(copyTime))
	defer cancel()
	err := g.Keeper.Keep(ctx, r.Stake)
	switch {
	case r.Stake.Empty():
		if slices.ContainsFunc(r.Stops, Stop.destroys) {
			r.copyNote = "No copy was kept."
		}
	case err != nil && r.Verdict() != effect.Pass:
		r.copyNote = "No full copy was kept, because " + err.Error() + "."
	case err != nil:
		if destroysWork() {
			const lead = "This command would destroy work that git cannot give back, and no full copy was kept, because "
			r.Stops = g.stop(&policy.NoCopy, lead+err.Error()+".")
		}
	default:
		r.Stops = slices.DeleteFunc(r.Stops, func(s Stop) bool { return s.onlyChanges(g.Keeper.Created) })
		r.copyNote = "A full copy was kept: hookbelt undo brings it back."
		if slices.ContainsFunc(r.Stops, Stop.beyondUndo) {
			r.copyNote = "No full copy was kept: hookbelt undo can bring back only the local files that are known."
		}
	}
}

// Approved lists the files and work trees whose loss the user accepts by approving an ask.
func (r Result) Approved() []string {
	if !slices.ContainsFunc(r.Stops, func(s Stop) bool { return s.Covered || s.Rule == &policy.ProtectedChange || s.Rule == &policy.EnvEdit }) {
		return nil
	}
	return slices.Concat(r.Stake.Files, r.Stake.Named, r.Stake.Repos)
}

// onlyChanges reports whether a stop is about nothing but deleting or editing such files.
func (s Stop) onlyChanges(such func(path string) bool) bool {
	return len(s.Files) > 0 && !slices.ContainsFunc(s.Files, func(path string) bool { return !such(path) })
}

// destroys reports whether a stop is about losing something, as opposed to showing or changing it.
func (s Stop) destroys() bool { return !s.Rule.Protects && s.Rule != &policy.Fault }

// beyondUndo reports whether a stop is about a loss that the stake does not cover.
func (s Stop) beyondUndo() bool { return s.destroys() && !s.Covered }
