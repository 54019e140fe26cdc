package before

import (
	"context"
	"slices"
	"time"

	"hookbelt/internal/guard"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/policy"
	"hookbelt/internal/host/hook"
	"hookbelt/internal/undo"
)

// keepCopy saves what is at stake, and lets the outcome bear on the verdict. It
// also returns a sentence about the copy, for an ask.
func keepCopy(g *guard.Guard, in *hook.Input, r guard.Result, deadline time.Time) (guard.Result, string) {
	if r.Stake.Empty() && r.Stake.Gap == "" {
		if slices.ContainsFunc(r.Stops, destroys) {
			return r, "No copy was kept."
		}
		return r, ""
	}
	g.BeforeSlowWork()
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	text, _ := guard.CommandOf(in.ToolName, in.ToolInput)
	_, err := undo.Save(ctx, g.Settings.Undo, undo.Request{
		Project: in.Project(), Session: in.SessionID, Command: text, Stake: r.Stake, Deletes: r.Deletes,
	})
	switch {
	case err != nil && r.Verdict() == effect.Pass:
		const lead = "This command would destroy work that git cannot give back, and no full copy was kept, because "
		return g.Failure(&policy.NoCopy, lead+err.Error()+"."), ""
	case err != nil:
		return r, "No full copy was kept, because " + err.Error() + "."
	}
	created := undo.Created(in.SessionID)
	r.Stops = slices.DeleteFunc(r.Stops, func(s guard.Stop) bool {
		return len(s.Deleted) > 0 && !slices.ContainsFunc(s.Deleted, func(path string) bool { return !created(path) })
	})
	if slices.ContainsFunc(r.Stops, beyondUndo) {
		return r, "No full copy was kept: hookbelt undo can bring back only the local files that are known."
	}
	return r, "A full copy was kept: hookbelt undo brings it back."
}

// destroys reports whether a stop is about losing something, as opposed to showing or changing it.
func destroys(s guard.Stop) bool { return !s.Rule.Protects && s.Rule != &policy.Fault }

// beyondUndo reports whether a stop is about a loss that the stake does not cover.
func beyondUndo(s guard.Stop) bool { return destroys(s) && !s.Covered }

func expect(in *hook.Input, c guard.Changes) {
	var foreign []string
	created := undo.Created(in.SessionID)
	for _, move := range c.Moved {
		if !created(move.From) {
			foreign = append(foreign, move.To)
		}
	}
	undo.Expect(in.SessionID, in.ToolUseID, c.Written, foreign...)
}
