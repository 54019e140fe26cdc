package repo

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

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

var errCannotLink = errors.New("its objects cannot be linked")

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

// mirror makes one folder like another.
type mirror struct {
	room *store.Room // nil if the target is not in the store
	// allowance is how much may still be copied of what should have been linked.
	allowance   int64
	skipObjects bool
}

// folder mirrors from/rel to to/rel.
func (m *mirror) folder(ctx context.Context, from, to, rel string) error {
	source, target := filepath.Join(from, rel), filepath.Join(to, rel)
	st, err := disk.Lstat(source)
	if err != nil {
		return errors.Join(ignoreAbsent(err), ctx.Err())
	}
	had, err := disk.Lstat(target)
	if err != nil {
		if err := m.take(store.Footprint(1)); err != nil {
			return err
		}
		if err := os.Mkdir(target, disk.FileMode(st.Mode|0o700)); err != nil {
			return err
		}
	}
	// A folder of objects changes only by gaining or losing a file, which changes its time.
	holdsObjects := filepath.Dir(rel) == "objects" && filepath.Base(rel) != "info"
	if holdsObjects && had.Modified == st.Modified {
		return nil
	}
	if err := m.entries(ctx, from, to, rel); err != nil {
		return err
	}
	if holdsObjects && !st.Recent(time.Now()) {
		return os.Chtimes(target, time.Time{}, time.Unix(0, st.Modified))
	}
	return nil
}

func (m *mirror) entries(ctx context.Context, from, to, rel string) error {
	entries, err := os.ReadDir(filepath.Join(from, rel))
	if err != nil {
		return ignoreAbsent(err)
	}
	present := map[string]bool{}
	for _, entry := range entries {
		name := filepath.Join(rel, entry.Name())
		present[entry.Name()] = true
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case name == "modules": // a submodule has a twin of its own
		case isPassing(entry.Name()) || strings.HasPrefix(name, replacedPrefix):
		case m.skipObjects && (name == "objects" || name == "lfs"):
		case entry.IsDir():
			err = m.folder(ctx, from, to, name)
		default:
			err = ignoreAbsent(m.file(ctx, filepath.Join(from, name), filepath.Join(to, name), name))
		}
		if err != nil {
			return err
		}
	}
	files.Prune(filepath.Join(to, rel), func(info fs.FileInfo) bool {
		return !present[info.Name()] && !strings.HasPrefix(info.Name(), replacedPrefix)
	})
	return nil
}

// isPassing reports whether a name is that of one of git's locks or unfinished files.
func isPassing(name string) bool {
	return strings.HasSuffix(name, ".lock") || strings.HasPrefix(name, "tmp_") || strings.HasPrefix(name, ".tmp-") || name == "gc.pid"
}

// neverRewritten reports whether git replaces a file, and never writes to it.
func neverRewritten(rel string) bool {
	rel = "/" + filepath.ToSlash(rel)
	isObject := strings.Contains(rel, "/objects/") && !strings.HasSuffix(rel, "/alternates")
	isRef := strings.Contains(rel, "/refs/")
	return !isRef && (isObject || filepath.Base(rel) == "index" || strings.HasPrefix(filepath.Base(rel), "sharedindex."))
}

func (m *mirror) file(ctx context.Context, source, target, rel string) error {
	st, err := disk.Lstat(source)
	if err != nil || st.Type == disk.Special {
		return err
	}
	had, err := disk.Lstat(target)
	if err == nil && had.Size == st.Size && had.Modified == st.Modified && had.Type == st.Type {
		return nil
	}
	if err := os.RemoveAll(target); err != nil {
		return err
	}
	if m.room != nil && !neverRewritten(rel) && had.Size <= copyUpTo {
		m.room.Owe(-store.Footprint(had.Size))
	}
	switch {
	case st.Type == disk.Symlink:
		link, err := os.Readlink(source)
		return errors.Join(err, os.Symlink(link, target))
	case neverRewritten(rel) || st.Size > copyUpTo:
		if os.Link(source, target) == nil {
			return nil
		}
		if m.allowance -= store.Footprint(st.Size); m.allowance < 0 && !m.skipObjects {
			return errCannotLink
		}
		if m.allowance < 0 && st.Size > copyUpTo/2 {
			return nil // git reset makes the index again
		}
	}
	if err := m.take(store.Footprint(st.Size)); err != nil {
		return err
	}
	if err := store.CloneOrCopy(ctx, source, target, st.Size); err != nil {
		return err
	}
	if st.Recent(time.Now()) {
		st.Modified-- // so that it is copied again, in case it changes within the clock's grain
	}
	return errors.Join(os.Chtimes(target, time.Time{}, time.Unix(0, st.Modified)), os.Chmod(target, disk.FileMode(st.Mode)))
}

func (m *mirror) take(space int64) error {
	if m.room == nil {
		return nil
	}
	return m.room.Take(space)
}

// ignoreAbsent excuses a file that git has removed meanwhile.
func ignoreAbsent(err error) error {
	if disk.Absent(err) || errors.Is(err, store.ErrShrank) {
		return nil
	}
	return err
}
