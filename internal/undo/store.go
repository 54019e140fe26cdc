// Package undo keeps private copies of what shell commands are about to
// destroy, and brings them back. It also records which files a session's own
// calls created. docs/undo.md describes the store's format.
//
// An entry becomes visible by one rename, after all the content that it names
// is in place, and nothing is changed once written. So a save that is killed
// or fails leaves only unnamed content behind, which the next sweep removes.
// Saves and restores share a lock that a sweep takes alone.
package undo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"

	"hookbelt/internal/sys/state"
)

// format is the store's version. Each version has a folder of its own, so that
// no release sweeps away content whose entries it cannot read.
const format = "v1"

// store is the path of the folder for this format.
type store string

func userStore() store { return store(state.Path("undo", format)) }

// create makes the store's folders. It needs the lock, since a purge removes them.
func (s store) create() error {
	return errors.Join(os.MkdirAll(s.path("content"), 0o700), os.MkdirAll(s.path("entries"), 0o700))
}

// release closes what was not written to, which cannot lose anything.
func release(c io.Closer) { _ = c.Close() }

func (s store) path(elem ...string) string {
	return filepath.Join(string(s), filepath.Join(elem...))
}

// names lists one of the store's folders, in no order.
func (s store) names(part string) ([]string, error) {
	dir, err := os.Open(s.path(part))
	if err != nil {
		return nil, err
	}
	defer release(dir)
	return dir.Readdirnames(0)
}

// lockMode is in the terms of lockedfile, which goes by the flags of open.
type lockMode int

const (
	shared    = lockMode(os.O_RDONLY)
	exclusive = lockMode(os.O_RDWR)
)

// locked runs work under the store's lock, which the system releases if the
// process dies. The lock's file lies beside the store, to outlast a purge.
func locked(ctx context.Context, mode lockMode, work func() error) error {
	type result struct {
		lock io.Closer
		err  error
	}
	dir, err := state.Dir()
	if err != nil {
		return err
	}
	path, taken := filepath.Join(dir, "undo.lock"), make(chan result)
	go func() {
		lock, err := lockedfile.OpenFile(path, int(mode)|os.O_CREATE, 0o600)
		select {
		case taken <- result{lock, err}:
		case <-ctx.Done():
			if err == nil {
				release(lock)
			}
		}
	}()
	select {
	case r := <-taken:
		if r.err != nil {
			return r.err
		}
		defer release(r.lock)
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Purge removes every copy, of every project and format.
func Purge(ctx context.Context) error {
	s := userStore()
	return locked(ctx, exclusive, func() error {
		// Entries go first, so that none is left without its content.
		if err := os.RemoveAll(s.path("entries")); err != nil {
			return fmt.Errorf("empty the undo store: %w", err)
		}
		return os.RemoveAll(filepath.Dir(string(s)))
	})
}
