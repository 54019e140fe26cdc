package undo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/git"
	"hookbelt/internal/sys/parallel"
	"hookbelt/internal/sys/state"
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

// removeFiles goes from the deepest up. A folder that holds anything else stays.
func (r *restorer) removeFiles() {
	for _, s := range slices.Backward(r.due(func(s *Step) bool { return s.Now.Kind.InWorkTree() })) {
		becomesFolder := s.Before.Kind == store.Folder
		if !s.Removes() && becomesFolder == (s.Now.Kind == store.Folder) {
			continue
		}
		if s.Err = checkWay(fspath.Dir(s.Path)); s.Err != nil {
			continue
		}
		err := os.Remove(s.Path)
		if s.Removes() && s.Now.Kind == store.Folder && err != nil {
			r.Steps = slices.DeleteFunc(r.Steps, func(other *Step) bool { return other == s })
		}
		s.Err = disk.Cause(err)
	}
}

// makeFolders makes those of the steps, which it returns, and any others that the files need.
func (r *restorer) makeFolders() (made []*Step) {
	parents := map[string]error{}
	for _, s := range r.due(ofKind(store.Folder, store.File, store.Symlink)) {
		dir := fspath.Dir(s.Path)
		if _, known := parents[dir]; !known {
			if parents[dir] = checkWay(dir); parents[dir] == nil {
				parents[dir] = disk.Cause(os.MkdirAll(dir, 0o777))
			}
		}
		if s.Err = parents[dir]; s.Err == nil && s.Before.Kind == store.Folder {
			s.Err = disk.Cause(makeFolder(s.Path, s.Before))
			made = append(made, s)
		}
	}
	return slices.DeleteFunc(made, func(s *Step) bool { return s.Err != nil })
}

// makeFolder gives a folder its mode at once, in case the restore is killed, but keeps it writable.
func makeFolder(path string, v store.Version) error {
	if err := os.MkdirAll(path, 0o700); err != nil {
		return err
	}
	v.Mode |= 0o700
	return stamp(path, v, false)
}

func (r *restorer) writeFiles(ctx context.Context) {
	steps := r.due(ofKind(store.File, store.Symlink))
	var done atomic.Int64
	parallel.Each(len(steps), func(i int) {
		s := steps[i]
		if s.Err = ctx.Err(); s.Err == nil {
			s.Err = disk.Cause(r.writeFile(ctx, s))
		}
		r.progress(int(done.Add(1)), len(steps))
	})
}

// tempFor is the same each time, so that a restore that was killed leaves nothing
// behind once it has been run again.
func tempFor(path string) string {
	return fspath.Child(fspath.Dir(path), files.TempPrefix+"undo-"+state.Name(fspath.Base(path)))
}

// writeFile renames a whole new file into place, so that it never writes through a
// symlink or a hard link, and never leaves half a file.
func (r *restorer) writeFile(ctx context.Context, s *Step) error {
	temp := tempFor(s.Path)
	err := r.writeNew(ctx, temp, s)
	if errors.Is(err, os.ErrExist) {
		_ = os.Remove(temp)
		err = r.writeNew(ctx, temp, s)
	}
	if err == nil && s.Before.Source != store.Linked {
		// A file that replaces another keeps the present time, or make would miss it.
		err = stamp(temp, s.Before, s.Now.Kind == store.Missing)
	}
	if err == nil {
		err = os.Rename(temp, s.Path)
	}
	if err != nil {
		_ = os.Remove(temp)
		return err
	}
	if s.hasIndex || snapshot.DatabaseOf(s.Path) != s.Path {
		_ = os.Remove(snapshot.DatabaseOf(s.Path) + snapshot.SharedMemoryEnding) // it describes another journal
	}
	return dropIfDangling(s.Path)
}

// dropIfDangling removes the .git file of a linked worktree that git has forgotten.
// With it there, git would refuse to work in the folder at all.
func dropIfDangling(path string) error {
	root, isPointer := strings.CutSuffix(path, "/.git")
	if isPointer && !files.Exists(git.Dir(root)) {
		return os.Remove(path)
	}
	return nil
}

func (r *restorer) writeNew(ctx context.Context, path string, s *Step) error {
	v := s.Before
	if v.Kind == store.Symlink {
		return os.Symlink(v.Text, path)
	}
	if v.Source == store.Linked {
		return r.bringBackBig(ctx, path, v)
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	err = r.reader.WriteTo(ctx, f, v, s.GitDir)
	return errors.Join(err, f.Close())
}

// bringBackBig takes no time or room if the store has the only name of the file.
// One that is also somewhere else, having been moved there, is copied.
func (r *restorer) bringBackBig(ctx context.Context, path string, v store.Version) error {
	kept := r.net.Store.Path(store.BigFiles, v.Name)
	if !r.net.Store.Intact(v) {
		return store.ErrSpoilt
	}
	if disk.Clone(kept, path) != nil && (disk.Space(kept) == 0 || os.Link(kept, path) != nil) {
		if err := store.CloneOrCopy(ctx, kept, path, v.Size); err != nil {
			return err
		}
	}
	return stamp(path, v, true)
}

// stamp gives a new file the version's owner, mode and, if dated, its time.
func stamp(path string, v store.Version, dated bool) error {
	if int(v.UID) != os.Geteuid() || int(v.GID) != os.Getegid() {
		_ = os.Lchown(path, int(v.UID), int(v.GID)) // only root may give a file away
	}
	if v.Kind == store.Symlink {
		return nil
	}
	if dated && v.Modified != 0 {
		_ = os.Chtimes(path, time.Time{}, time.Unix(0, v.Modified))
	}
	return os.Chmod(path, disk.FileMode(v.Mode))
}
