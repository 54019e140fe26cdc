// Package store is undo's folder: the content of files, and a journal of the
// changes that were seen. docs/formats.md describes it.
//
// Content is in place before a record names it, and never changes. So a process
// that is killed leaves at worst some content without a record, which the next
// sweep removes. Whoever adds to the store holds a shared lock, and a sweep takes
// it alone.
package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/state"
	"hookbelt/internal/undo/disk"
)

// format is the store's version. Each version has a folder of its own, so that
// no release sweeps away content whose records it cannot read.
const format = "v2"

// The store's folders.
const (
	// Contents holds copies, each named by its SHA-256.
	Contents = "content"
	// BigFiles holds clones and hard links of files that are not copied.
	BigFiles = "big"
	// Mirrors holds the twins of git folders.
	Mirrors = "repos"
	// Inventories holds what each watched folder was last seen to contain.
	Inventories = "inventories"
	// Calls holds a note of each call that is under way.
	Calls = "calls"
)

// Store is a store's place on the disk.
type Store struct {
	// home holds the folder "undo" and its lock.
	home string
	dir  string
}

// User is the store in hookbelt's state folder. It creates nothing.
func User() (Store, error) {
	if state.Path() == "" {
		_, err := state.Dir() // says why there is none
		return Store{}, err
	}
	return In(state.Path()), nil
}

// In is a store below any folder.
func In(home string) Store { return Store{home, filepath.Join(home, "undo", format)} }

// Path names something in the store.
func (s Store) Path(elem ...string) string {
	return strings.Join(append([]string{s.dir}, elem...), string(filepath.Separator))
}

// Names lists one of the store's folders.
func (s Store) Names(folder string) []string {
	dir, err := os.Open(s.Path(folder))
	if err != nil {
		return nil
	}
	defer func() { _ = dir.Close() }()
	names, _ := dir.Readdirnames(0)
	return names
}

// Writable says why the store could not be written, or is nil. It writes nothing.
func (s Store) Writable() error {
	for _, path := range [...]string{filepath.Join(s.home, "undo.lock"), s.Path(journalFile), s.Path(Contents), s.Path(Inventories), s.Path(Calls)} {
		// What is missing would be made in the nearest folder that exists.
		nearest := path
		for !files.Exists(nearest) && filepath.Dir(nearest) != nearest {
			nearest = filepath.Dir(nearest)
		}
		if info, err := os.Stat(nearest); err == nil && nearest != path && !info.IsDir() {
			return fmt.Errorf("%s is not a folder", nearest)
		}
		if err := disk.MayWrite(nearest); err != nil {
			return fmt.Errorf("%s: %w", nearest, err)
		}
	}
	return nil
}

// Unlock releases a lock.
type Unlock func()

// Share takes the lock for adding to the store, and creates the store if need be.
func (s Store) Share(ctx context.Context) (Unlock, error) { return s.lock(ctx, os.O_RDONLY) }

// Seize takes the lock alone, for removing from the store.
func (s Store) Seize(ctx context.Context) (Unlock, error) { return s.lock(ctx, os.O_RDWR) }

func (s Store) lock(ctx context.Context, access int) (Unlock, error) {
	if _, err := state.Dir(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(s.home, 0o700); err != nil {
		return nil, err
	}
	// The lock lies beside the store, to outlast a purge.
	unlock, err := lockFile(ctx, filepath.Join(s.home, "undo.lock"), access)
	if err != nil {
		return nil, err
	}
	if err := s.create(); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

func (s Store) create() error {
	if files.Exists(s.Path(Calls)) { // the last to be made
		return nil
	}
	for _, folder := range [...]string{Contents, BigFiles, Mirrors, Inventories, Calls} {
		if err := os.MkdirAll(s.Path(folder), 0o700); err != nil {
			return err
		}
	}
	return nil
}

// LockFile takes a file's lock alone. The system releases it if the process dies.
func LockFile(ctx context.Context, path string) (Unlock, error) {
	return lockFile(ctx, path, os.O_RDWR)
}

// lockFile shares the lock if access is os.O_RDONLY. The wait cannot be called
// off, so it is left to a goroutine, which lets go of a lock that comes too late.
func lockFile(ctx context.Context, path string, access int) (Unlock, error) {
	type result struct {
		file *lockedfile.File
		err  error
	}
	taken := make(chan result)
	go func() {
		file, err := lockedfile.OpenFile(path, access|os.O_CREATE, 0o600)
		select {
		case taken <- result{file, err}:
		case <-ctx.Done():
			if err == nil {
				_ = file.Close()
			}
		}
	}()
	select {
	case r := <-taken:
		if r.err != nil {
			return nil, r.err
		}
		return func() { _ = r.file.Close() }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Purge removes every copy, of every project and format.
func (s Store) Purge(ctx context.Context) error {
	unlock, err := s.Seize(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	// What names content goes first, so that none of it is left naming nothing.
	err = errors.Join(os.RemoveAll(s.Path(journalFile)), os.RemoveAll(s.Path(Inventories)))
	if err == nil {
		err = os.RemoveAll(filepath.Dir(s.Path()))
	}
	if err != nil {
		return fmt.Errorf("empty the undo store: %w", err)
	}
	return nil
}
