package snapshot

import (
	"context"
	"time"

	"hookbelt/internal/undo/repo"
	"hookbelt/internal/undo/store"
)

// A large project's first inventory is too much for one look, in time and in
// memory. That look lists every file, reads those that git seems to lack, and
// leaves the rest pending. Later looks read them, a batch at a time.

// batch is how many files a look reads that have not just changed.
const batch = 20_000

// canWait reports whether a first look leaves a file unread.
func (l *Look) canWait(ctx context.Context, path string, e *Entry) bool {
	if !l.first || l.Root == "" || len(l.jobs) < batch/2 {
		return false
	}
	r := l.repoOf(path)
	e.Indexed = r != nil && r.LooksClean(ctx, path, e.Size, time.Unix(0, e.Modified))
	return e.Indexed || len(l.jobs) >= 2*batch
}

// backlog picks the folders whose pending files this look takes on.
func (l *Look) backlog(all []*folder) map[*folder]bool {
	picked := map[*folder]bool{}
	files := 0
	for _, f := range all {
		switch {
		case !f.pending:
		case l.req.CatchingUp > 0 && files < batch:
			picked[f] = true
			files += f.count
		default:
			l.Unfinished = true
		}
	}
	return picked
}

// presumeCommitted gives files that changed before they were ever read the text of
// the last commit, if the index said that they had that.
func (l *Look) presumeCommitted(ctx context.Context) {
	unread := map[*repo.Repo][]*Change{}
	for _, c := range l.Changes {
		if r := nearestRepo(l.earlier, c.Path); c.indexed && !c.Before.Kept() && r != nil {
			unread[r] = append(unread[r], c)
		}
	}
	for r, changes := range unread {
		var paths []string
		for _, c := range changes {
			paths = append(paths, c.Path)
		}
		tree := r.Committed(ctx, paths)
		for _, c := range changes {
			if c.Before.Blob = tree.Blob(c.Path); c.Before.Blob != "" {
				c.Before.Source = store.InGit
			}
		}
	}
}

// within is the moment after some time, but early enough for a look to end before ctx does.
func within(ctx context.Context, d time.Duration) time.Time {
	if deadline, ok := ctx.Deadline(); ok {
		d = min(d, time.Until(deadline)*2/3)
	}
	return time.Now().Add(d)
}
