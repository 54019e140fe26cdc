package undo

import (
	"context"
	"errors"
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
	"hookbelt/internal/undo/snapshot"
	"hookbelt/internal/undo/store"
)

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
	steps := slices.DeleteFunc(r.due(ofKind(store.File, store.Symlink)), func(s *Step) bool { return s.madeByGit })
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
