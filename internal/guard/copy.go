package guard

import (
	"context"
	"slices"
	"time"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/policy"
)

// copyTime is how long undo's copy may go on past the guard's own deadline.
const copyTime = 1100 * time.Millisecond

// Keeper is what the verdict needs from undo.
type Keeper interface {
	// Keep copies what a call puts at stake. deletes says of a file whether the
	// call only deletes it. A nil error means a full copy. The text of any other
	// completes "no full copy was kept, because …".
	Keep(ctx context.Context, stake effect.Stake, deletes func(path string) bool) error
	// Created returns a test for whether the session's own calls made a file.
	Created() func(path string) bool
}

// keepCopy has the stake copied, and lets the outcome bear on the verdict. A
// call that would pass asks if its copy fails. With a full copy, the agent may
// delete its own files.
func (g *Guard) keepCopy(r *Result) {
	if r.Stake.Empty() && r.Stake.Gap == "" {
		if slices.ContainsFunc(r.Stops, Stop.destroys) {
			r.copyNote = "No copy was kept."
		}
		return
	}
	ctx, cancel := context.WithDeadline(context.Background(), g.Deadline.Add(copyTime))
	defer cancel()
	err := g.Keeper.Keep(ctx, r.Stake, r.Deletes)
	if err != nil && r.Verdict() == effect.Pass {
		const lead = "This command would destroy work that git cannot give back, and no full copy was kept, because "
		r.Stops = g.stop(&policy.NoCopy, lead+err.Error()+".")
		return
	}
	if err != nil {
		r.copyNote = "No full copy was kept, because " + err.Error() + "."
		return
	}

	created := g.Keeper.Created()
	r.Stops = slices.DeleteFunc(r.Stops, func(s Stop) bool { return s.onlyDeletes(created) })
	r.copyNote = "A full copy was kept: hookbelt undo brings it back."
	if slices.ContainsFunc(r.Stops, Stop.beyondUndo) {
		r.copyNote = "No full copy was kept: hookbelt undo can bring back only the local files that are known."
	}
}

// onlyDeletes reports whether a stop is about nothing but deleting such files.
func (s Stop) onlyDeletes(such func(path string) bool) bool {
	return len(s.Deleted) > 0 && !slices.ContainsFunc(s.Deleted, func(path string) bool { return !such(path) })
}

// destroys reports whether a stop is about losing something, as opposed to showing or changing it.
func (s Stop) destroys() bool { return !s.Rule.Protects && s.Rule != &policy.Fault }

// beyondUndo reports whether a stop is about a loss that the stake does not cover.
func (s Stop) beyondUndo() bool { return s.destroys() && !s.Covered }
