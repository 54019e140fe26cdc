package snapshot

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"sync/atomic"
	"time"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/store"
)

// linkFrom is the size from which a file that cannot be copied is linked. A
// smaller one is an ordinary file, which some tool is sure to write in place.
const linkFrom = 256 << 10

// copier does the jobs of one look, several at once.
type copier struct {
	*Look
	// copied is the room that this look's copies take, and held what those of the
	// whole inventory take.
	copied, held atomic.Int64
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
