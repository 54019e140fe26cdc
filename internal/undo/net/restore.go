package net

import (
	"context"
	"slices"
	"time"

	"hookbelt/internal/undo/store"
)

// A restore holds a lock for as long as it runs. So, unlike a tool call, one that
// was killed is known to be over, and is not blamed for what later calls do.

// StartRestore is Start for a restore.
func (n *Net) StartRestore(ctx context.Context, c *Call) (err error) {
	if c.unlock, err = store.LockFile(ctx, n.noteOf(c)+lockEnding); err != nil {
		return clause(err)
	}
	return n.Start(c)
}

// isKilledRestore errs towards false, since it waits only so long for the lock.
func (n *Net) isKilledRestore(c *Call) bool {
	if c.Cause != store.Restore {
		return false
	}
	brief, cancel := context.WithTimeout(context.Background(), 50*time.Millisecond)
	defer cancel()
	unlock, err := store.LockFile(brief, n.noteOf(c)+lockEnding)
	if err == nil {
		unlock()
	}
	return err == nil
}

// KilledRestores lists those of this project, which may have left unfinished files.
func (n *Net) KilledRestores() []*Call {
	return slices.DeleteFunc(slices.Concat(n.notes(""), n.notes(lapsedEnding)), func(c *Call) bool {
		return c.Project != n.Project || !n.isKilledRestore(c)
	})
}
