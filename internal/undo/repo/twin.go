package repo

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/git"
	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/store"
)

// twin is a copy of a git folder in the store. git never changes an object or the
// index in place, so those are hard links, and the twin takes next to no room.
type twin struct {
	name string
	// packed is set where no link or clone can be made, and there is too much to
	// copy. The twin then has packs of only what no remote has, up to these commits.
	packed []string
}

// copyUpTo is how much of git's own data is copied where it cannot be linked.
const copyUpTo = 8 * store.Megabyte

// replacedPrefix starts the name under which Revive keeps a git folder that was in the way.
const replacedPrefix = "replaced-by-hookbelt-undo-"

// Twin is the git folder as of the last SyncTwin, or a Missing version.
func (r *Repo) Twin() store.Version {
	if r.twin.name == "" {
		return store.Version{}
	}
	return store.Version{Kind: store.Repository, Source: store.Mirrored, Name: r.twin.name, Blob: r.Head}
}

// SyncTwin brings the twin up to date. If it fails, the next look tries again.
func (r *Repo) SyncTwin(ctx context.Context, s store.Store, room *store.Room) error {
	if !r.ownsRefs() || len(r.tips()) == 0 && r.staged == "" {
		return nil
	}
	if r.twin.name == "" {
		r.twin.name = store.NewID()
	}
	dir := s.Path(store.Mirrors, r.twin.name)
	m := mirror{room: room, allowance: copyUpTo, skipObjects: r.twin.packed != nil}
	err := m.folder(ctx, r.Common, dir, "")
	if errors.Is(err, errCannotLink) {
		m.skipObjects = true
		err = errors.Join(os.RemoveAll(dir+"/objects"), m.folder(ctx, r.Common, dir, ""))
	}
	if err == nil && m.skipObjects {
		err = r.packUnpushed(ctx, dir, room)
	}
	if ctx.Err() != nil {
		r.stamp = disk.NoStamp
	}
	return err
}

// packUnpushed adds to the twin the commits that neither a remote nor an earlier pack has.
func (r *Repo) packUnpushed(ctx context.Context, dir string, room *store.Room) error {
	tips := r.tips()
	if slices.Equal(tips, r.twin.packed) {
		return nil
	}
	revs := slices.Clone(tips)
	for _, tip := range r.twin.packed {
		revs = append(revs, "^"+tip)
	}
	objects, err := r.git(ctx, lines(revs), "rev-list", "--objects", "--ignore-missing", "--stdin", "--not", "--remotes")
	if err == nil {
		err = os.MkdirAll(dir+"/objects/pack", 0o700)
	}
	if err == nil && objects != "" {
		pack := filepath.Join(dir, "objects", "pack", "pack-"+store.NewID()+".pack")
		err = files.Replace(pack, func(f *os.File) error {
			meter := &store.Meter{To: f, Room: room, Limit: store.NoLimit}
			err := git.Stream(ctx, git.Command(ctx, r.Root, "pack-objects", "--stdout", "--quiet"), []byte(objects), meter)
			return errors.Join(meter.Err, err)
		})
		if err == nil {
			_, err = r.git(ctx, nil, "index-pack", pack)
		}
	}
	if err == nil {
		r.twin.packed = tips
	}
	return err
}

// Revive makes a git folder from a twin. One that is there already is moved into
// the new one, under a name that ends in aside.
func Revive(ctx context.Context, s store.Store, twin store.Version, gitDir, aside string) error {
	source := s.Path(store.Mirrors, twin.Name)
	if !files.Exists(source) {
		return store.ErrNotKept
	}
	temp := filepath.Join(filepath.Dir(gitDir), files.TempPrefix+"undo-"+filepath.Base(gitDir))
	m := mirror{allowance: store.NoLimit}
	if err := m.folder(ctx, source, temp, ""); err != nil {
		return err // the next try goes on from there
	}
	if err := os.Rename(gitDir, filepath.Join(temp, replacedPrefix+aside)); err != nil && !disk.Absent(err) {
		return err
	}
	return os.Rename(temp, gitDir)
}
