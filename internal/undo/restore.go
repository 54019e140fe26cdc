package undo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/net"
	"hookbelt/internal/undo/snapshot"
	"hookbelt/internal/undo/store"
)

// ErrReadOnly means that this process may not write to the store, as in Claude Code's sandbox.
var ErrReadOnly = errors.New("the undo store is read-only here, so what a restore replaces could not be saved")

// Apply carries the plan out, and updates its Steps. A step that fails has its Err
// set, and does not hold up the others. If ctx ends, so does the restore, and the
// same plan made again carries on. progress hears of each file, from any goroutine.
func (p *Plan) Apply(ctx context.Context, command string, progress func(done, all int)) error {
	h := p.history
	unlock, err := h.Net.Store.Share(ctx) // which also keeps a sweep from the versions meanwhile
	if disk.ReadOnly(err) {
		return ErrReadOnly
	}
	if err != nil {
		return err
	}
	defer unlock()
	r := &restorer{Plan: p, reader: h.Reader(), progress: progress}
	defer r.reader.Close()
	if err := r.begin(ctx, command); err != nil {
		p.ID = ""
		if disk.ReadOnly(err) { // a lock can be shared even on a read-only disk
			return ErrReadOnly
		}
		return fmt.Errorf("nothing was restored, since what is there now cannot be saved first: %w", err)
	}

	r.restoreRepositories(ctx)
	r.restoreRefs(ctx)
	r.restoreWorktrees(ctx)
	r.removeFiles()
	made := r.makeFolders()
	r.writeFiles(ctx)
	// A folder that was read-only becomes so only now.
	for _, s := range slices.Backward(made) {
		s.Err = stamp(s.Path, s.Before, false)
	}
	r.restoreStaged(ctx)
	return errors.Join(ctx.Err(), r.finish(ctx))
}

type restorer struct {
	*Plan
	net      *net.Net
	call     *net.Call
	reader   *store.Reader
	progress func(done, all int)
}

// due lists the steps that are still to be taken, of those that some test accepts.
func (p *Plan) due(such func(*Step) bool) []*Step {
	return slices.DeleteFunc(slices.Clone(p.Steps), func(s *Step) bool { return !s.Due() || !such(s) })
}

func ofKind(kinds ...store.Kind) func(*Step) bool {
	return func(s *Step) bool { return slices.Contains(kinds, s.Before.Kind) }
}

// begin has the net keep what the steps replace. A step whose file it cannot keep fails.
func (r *restorer) begin(ctx context.Context, command string) (err error) {
	first := r.Entries[0]
	if r.net, err = net.Open(cmp.Or(first.Project, r.history.Here), r.history.settings); err != nil {
		return err
	}
	c := r.net.NewCall(first.Session, store.NewID(), command, r.history.Here)
	c.Cause = store.Restore
	if !r.partial {
		c.Extent = store.Unfinished
	}
	c.Agent = c.CallID // so that it is no call's successor
	c.Project, c.Family = first.Project, first.Family
	for _, e := range r.Entries {
		c.Undid = append(c.Undid, e.ID)
	}
	r.call, r.ID = c, c.ID

	var stake net.Stake
	c.Reach = net.OnlyNamed
	for _, s := range r.due(func(*Step) bool { return true }) {
		switch {
		case !s.Kind().InWorkTree() && s.Kind() != store.Missing:
			c.Reach = net.ProbablyNamed
			stake.Repos = append(stake.Repos, s.WorkTree())
		case s.Now.Kind == store.Missing:
			stake.Named = append(stake.Named, s.Path)
		default:
			stake.Files = append(stake.Files, s.Path)
		}
	}
	if err := r.net.LookBefore(ctx, c, stake); err != nil {
		return err
	}
	r.clearAfterKilled()
	for _, s := range r.due(func(s *Step) bool { return s.Now.Kind == store.File }) {
		switch kept := r.net.Current(c, s.Path); {
		case kept == nil || kept.Size != s.Now.Size || s.Now.Blob != "" && kept.Blob != "" && !kept.SameContent(s.Now):
			s.Left = ChangedSince // just now
		case !kept.Kept() && kept.Reason != snapshot.Output:
			s.Err = fmt.Errorf("what is there now %s; move it away and try again", r.net.Why(kept.Reason))
		}
	}
	return r.net.StartRestore(ctx, c)
}

// clearAfterKilled removes the unfinished files of restores that were killed. The
// look has just recorded what those did.
func (r *restorer) clearAfterKilled() {
	for _, c := range r.net.KilledRestores() {
		for _, path := range c.Named {
			_ = os.Remove(tempFor(path))
		}
		r.net.Forget(c)
	}
}

// finish records the restore. Only one that has done all it can marks its entries
// as restored, so that the next plain undo tries again after an interruption or a fault.
func (r *restorer) finish(ctx context.Context) error {
	final := func(err error) bool {
		return err == nil || errors.Is(err, store.ErrNotKept) || errors.Is(err, store.ErrDamaged) || errors.Is(err, store.ErrSpoilt)
	}
	switch {
	case r.partial || ctx.Err() != nil || slices.ContainsFunc(r.Steps, func(s *Step) bool { return !final(s.Err) }):
		// It stays as begin has set it.
	case slices.ContainsFunc(r.Steps, func(s *Step) bool { return s.Left != "" }):
		r.call.Extent = store.AllButChanged
	default:
		r.call.Extent = store.Everything
	}
	r.call.Written = map[string]store.Version{}
	for _, s := range r.due(ofKind(store.File)) {
		if s.Before.Source == store.Copied {
			r.call.Written[s.Path] = s.Before
		}
	}
	return r.net.Finish(context.WithoutCancel(ctx), r.call)
}
