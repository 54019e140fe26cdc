package snapshot

import (
	"cmp"
	"context"
	"slices"
	"time"

	"hookbelt/internal/sys/parallel"
	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/repo"
	"hookbelt/internal/undo/store"
)

// job is the reading of one file that may have changed. It fills in now, which
// starts out pending.
type job struct {
	path     string
	in       *folder
	old, now *Entry // old is nil for a new file
	changed  int64  // the file's ctime
	inode    uint64
	// unchanged is set if the file is read again for another reason than a change.
	unchanged bool

	repo *repo.Repo
	// committed is the blob that HEAD has at the path, or "".
	committed string
}

func (j *job) stat() disk.Stat {
	return disk.Stat{Size: j.now.Size, Modified: j.now.Modified, Changed: j.changed, Inode: j.inode}
}

// trustedStamp is NoStamp for what could change again without its stamp showing it.
func trustedStamp(st disk.Stat) disk.Stamp {
	if st.Recent(time.Now()) {
		return disk.NoStamp
	}
	return st.Stamp()
}

func (l *Look) copyLimit() int64 { return int64(l.req.Limits.MaxCommandMB) * store.Megabyte }

// keepAll does the jobs. What git surely lacks comes first, the small before the
// large, and then the tracked files, of which the newest may have been edited.
func (l *Look) keepAll(ctx context.Context) {
	c := &copier{Look: l}
	c.held.Store(l.copied)
	l.readBy = within(ctx, l.req.Reading)
	jobs := l.prepare(ctx, slices.DeleteFunc(slices.Clone(l.jobs), func(j *job) bool { return c.confirm(ctx, j) }))
	for _, j := range jobs {
		if j.old != nil && j.old.Source == store.Copied {
			c.held.Add(-store.Footprint(j.old.Size))
		}
	}
	slices.SortFunc(jobs, func(a, b *job) int {
		if a.committed == "" || b.committed == "" {
			return cmp.Or(cmp.Compare(len(a.committed), len(b.committed)), cmp.Compare(a.now.Size, b.now.Size))
		}
		return cmp.Compare(b.changed, a.changed)
	})
	l.readBy, l.catchUpBy = within(ctx, l.req.Reading), within(ctx, l.req.CatchingUp)
	parallel.With(len(jobs), func(i int, scanner *store.Scanner) { c.do(ctx, jobs[i], scanner) })
	for _, j := range jobs {
		l.Unfinished = l.Unfinished || j.now.Pending
		l.Starved = l.Starved || j.now.Reason == StoreFull
	}
}

// confirm settles, without git, a job whose file proves to be as it was: one that
// was last read within the clock's grain, or a linked one whose ctime alone differs.
func (c *copier) confirm(ctx context.Context, j *job) bool {
	old, now := j.old, j.now
	if old == nil || old.Pending || c.recommitted[j.path] || old.Kind != store.File || now.Kind != store.File || old.Size != now.Size || old.Mode != now.Mode {
		return false
	}
	stamp := j.stamp()
	same := old.Source == store.Linked && old.Name == store.BigName(j.stat())
	if old.stamp == disk.NoStamp && old.Blob != "" && old.Kept() && time.Now().Before(c.readBy) {
		b, err := new(store.Scanner).Scan(ctx, j.path, now.Size, store.IsLongID(old.Blob))
		same = err == nil && b.Blob == old.Blob
	}
	if same {
		*now = *old
		now.stamp = stamp
		j.unchanged = true
	}
	return same
}

// stamp is the stamp to record for a file that is about to be read. A change after
// the reading would alter it, unless the file's last change is within the clock's grain.
func (j *job) stamp() disk.Stamp {
	if j.stat().Recent(time.Now()) {
		return disk.NoStamp
	}
	return j.now.stamp
}

// prepare asks git about the files, and returns the jobs for those that are not build output.
func (l *Look) prepare(ctx context.Context, jobs []*job) []*job {
	paths := map[*repo.Repo][]string{}
	for _, j := range jobs {
		j.repo = l.repoOf(j.path)
		j.committed = l.stillCommitted(j)
		if j.repo != nil && j.committed == "" {
			paths[j.repo] = append(paths[j.repo], j.path)
		}
	}
	trees := map[*repo.Repo]repo.Tree{}
	for r := range paths {
		trees[r] = r.Committed(ctx, paths[r])
	}
	return slices.DeleteFunc(jobs, func(j *job) bool {
		j.committed = cmp.Or(j.committed, trees[j.repo].Blob(j.path))
		if j.committed != "" {
			return false
		}
		worth := l.worthOf(ctx, j)
		j.now.Scratch = worth == scratch
		if worth == output {
			j.now.Reason, j.now.Pending = Output, false
		}
		return worth == output
	})
}

// stillCommitted is HEAD's blob for a file that was clean at the last look, if HEAD
// has not moved since. That spares the first edit of a file a question to git.
func (l *Look) stillCommitted(j *job) string {
	if j.repo == nil || j.old == nil || j.old.Source != store.InGit || j.old.Pending || l.req.Afresh {
		return ""
	}
	if earlier := nearestRepo(l.earlier, j.path); earlier == nil || earlier.Root != j.repo.Root || earlier.Head != j.repo.Head {
		return ""
	}
	return j.old.Blob
}
