package snapshot

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/parallel"
	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/repo"
	"hookbelt/internal/undo/store"
)

// linkFrom is the size from which a file that cannot be copied is linked. A
// smaller one is an ordinary file, which some tool is sure to write in place.
const linkFrom = 256 << 10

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

// copier does the jobs of one look, several at once.
type copier struct {
	*Look
	// copied is the room that this look's copies take, and held what those of the
	// whole inventory take.
	copied, held atomic.Int64
}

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

func (c *copier) do(ctx context.Context, j *job, scanner *store.Scanner) {
	e := j.now
	longIDs := j.repo != nil && j.repo.LongIDs()
	written, isWritten := c.req.Written[j.path]
	by := c.readBy
	if j.unchanged && j.old.Pending {
		by = c.catchUpBy
	}
	switch {
	case e.Kind == store.Symlink:
		c.readLink(j, longIDs)
	case isWritten && j.committed == "" && written.Size == e.Size && written.Modified == e.Modified && store.IsLongID(written.Blob) == longIDs:
		e.Source, e.Name, e.Blob, e.BlobLF = written.Source, written.Name, written.Blob, written.BlobLF
		c.conclude(j, j.stamp(), nil)
	case e.Size > c.copyLimit():
		c.link(j, TooBig)
	case j.committed == "" && e.Size >= linkFrom && !c.fits(c.held.Load(), e.Size):
		c.link(j, StoreFull)
	case time.Now().After(by):
		c.postpone(j)
	default:
		stamp := j.stamp()
		b, err := scanner.Scan(ctx, j.path, e.Size, longIDs)
		if err == nil {
			err = c.place(ctx, j, b)
		}
		c.conclude(j, stamp, err)
	}
}

func (c *copier) readLink(j *job, longIDs bool) {
	e := j.now
	e.stamp = j.stamp()
	e.Text, _ = os.Readlink(j.path)
	e.Blob = store.BlobOf([]byte(e.Text), longIDs)
	e.Pending = false
	if e.Blob == j.committed {
		e.Source = store.InGit
	}
}

// errLater means that this look has copied all that one call may.
var errLater = errors.New("over the limit for one call")

// place finds the bytes in git, or copies them. git has a file only if it has
// those very bytes, so neither a filter nor assume-unchanged can hide an edit.
func (c *copier) place(ctx context.Context, j *job, b *store.Bytes) error {
	e := j.now
	switch {
	case b.Blob == j.committed:
		e.Source, e.Blob, e.Modified = store.InGit, b.Blob, 0
		return nil
	case b.BlobLF != "" && b.BlobLF == j.committed:
		e.Source = store.InGitAsLF
	case j.committed != "" && files.Exists(store.LFSPath(j.repo.Common, b.Sum())):
		e.Source, e.Name = store.InGitLFS, b.Sum()
	default:
		if err := c.copy(ctx, b, e.Size); err != nil {
			return err
		}
		e.Source, e.Name = store.Copied, b.Sum()
	}
	e.Blob, e.BlobLF = b.Blob, b.BlobLF
	return nil
}

func (c *copier) copy(ctx context.Context, b *store.Bytes, size int64) (err error) {
	// The room is taken first, so that two jobs cannot both get the last of it.
	space := store.Footprint(size)
	heldBefore := c.held.Add(space) - space
	switch {
	case c.req.Store.Holds(b):
	case !c.fits(heldBefore, size):
		err = store.ErrFull
	case c.copied.Add(size) > c.copyLimit():
		err = errLater
	default:
		err = c.req.Store.Put(ctx, c.req.Room, b)
	}
	if err != nil {
		c.held.Add(-space)
	}
	return err
}

// fits leaves half of the store to the history and to other projects. Large files
// get half of the rest, so that a data set cannot crowd out the next source file.
func (c *copier) fits(held, size int64) bool {
	share := int64(c.req.Limits.MaxTotalMB) * store.Megabyte / 2
	if size >= linkFrom {
		share /= 2
	}
	return held+size <= share
}

// conclude records how the reading of a file went.
func (c *copier) conclude(j *job, stamp disk.Stamp, err error) {
	e := j.now
	switch {
	case err == nil:
		e.stamp, e.Pending = stamp, false
		if j.unchanged && j.old.Source == store.Linked {
			// The link was for the meantime. Its removal changes the file's ctime.
			_ = os.Remove(c.req.Store.Path(store.BigFiles, j.old.Name))
		}
	case errors.Is(err, store.ErrFull) && !c.req.Afresh:
		// A link would not survive a write in place. A sweep and a fresh look follow, to make room for a copy.
		e.Reason, e.Pending = StoreFull, false
	case errors.Is(err, store.ErrFull):
		c.link(j, StoreFull)
	case disk.Full(err):
		c.link(j, DiskFull)
	case errors.Is(err, errLater) || errors.Is(err, store.ErrShrank) || errors.Is(err, context.DeadlineExceeded) || disk.Absent(err):
		c.postpone(j)
	default:
		e.Reason, e.Pending = Unreadable, false
		// Taking away the right to read a file has not changed its bytes.
		if old := j.old; errors.Is(err, fs.ErrPermission) && old != nil && old.Source == store.Copied && old.Size == e.Size && old.Modified == e.Modified {
			e.Source, e.Name, e.Blob, e.Reason = old.Source, old.Name, old.Blob, Covered
		}
	}
}

// postpone leaves a file to a later look. Until then it keeps the bytes that it
// had, or a link if it is large.
func (c *copier) postpone(j *job) {
	if j.unchanged {
		j.now.Version, j.now.Indexed = j.old.Version, j.old.Indexed
	}
	if !j.now.Kept() && j.committed == "" {
		c.link(j, Covered)
	}
	j.now.Pending = true
}

// link keeps a large file without copying it, or else notes why it has no copy.
func (c *copier) link(j *job, otherwise Reason) {
	e := j.now
	e.Pending = false
	if e.Size < min(linkFrom, c.copyLimit()) || c.req.Store.Link(j.path, j.stat()) != nil {
		e.Reason = otherwise
		return
	}
	e.Source, e.Name = store.Linked, store.BigName(j.stat())
	// A new link changes the file's ctime.
	if st, err := disk.Lstat(j.path); err == nil && store.BigName(st) == e.Name {
		e.stamp = st.Stamp()
	}
}
