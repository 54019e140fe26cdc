package repo

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/store"
)

var errCannotLink = errors.New("its objects cannot be linked")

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
