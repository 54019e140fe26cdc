package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"path/filepath"
	"sync"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/git"
	"hookbelt/internal/undo/disk"
)

// The reasons for which a version cannot be read.
var (
	ErrNotKept = errors.New("no copy of it is kept")
	ErrDamaged = errors.New("its copy is damaged")
	ErrSpoilt  = errors.New("it was too big to copy, and has been written to in place")
	ErrNoBlob  = errors.New(`git no longer has it; if a remote does, run "git fetch --refetch" and try again`)
)

// Reader gets the bytes of versions, from the store or from git. Several
// goroutines may use it at once.
type Reader struct {
	Store Store
	// Spares are further git folders in which to look for an object, such as the
	// twins of deleted repositories.
	Spares []string

	mu    sync.Mutex
	blobs map[string]*git.Blobs
}

// Close ends the git processes that the reader has started.
func (r *Reader) Close() {
	for _, blobs := range r.blobs {
		blobs.Close()
	}
	r.blobs = nil
}

// WriteTo writes a version's bytes to w, and fails if they are not what was kept.
// gitDir is that of the version's Change.
func (r *Reader) WriteTo(ctx context.Context, w io.Writer, v Version, gitDir string) error {
	switch v.Source {
	case Copied:
		return writeChecked(ctx, w, r.Store.Path(Contents, v.Name), v)
	case Linked:
		if !r.Store.Intact(v) {
			return ErrSpoilt
		}
		return writeFile(ctx, w, r.Store.Path(BigFiles, v.Name), v.Size)
	case InGit:
		return r.writeBlob(ctx, w, gitDir, v.Blob)
	case InGitAsLF:
		var text bytes.Buffer
		if err := r.writeBlob(ctx, &text, gitDir, v.BlobLF); err != nil {
			return err
		}
		_, err := w.Write(bytes.ReplaceAll(text.Bytes(), []byte("\n"), []byte("\r\n")))
		return err
	case InGitLFS:
		for _, dir := range append([]string{gitDir}, r.Spares...) {
			if path := LFSPath(dir, v.Name); files.Exists(path) {
				return writeChecked(ctx, w, path, v)
			}
		}
		return ErrNoBlob
	default:
		return ErrNotKept
	}
}

// Bytes is WriteTo for a version that fits in memory.
func (r *Reader) Bytes(ctx context.Context, v Version, gitDir string) ([]byte, error) {
	var data bytes.Buffer
	err := r.WriteTo(ctx, &data, v, gitDir)
	return data.Bytes(), err
}

// LFSPath is where Git LFS keeps the bytes with a SHA-256.
func LFSPath(gitDir, sum string) string {
	return filepath.Join(gitDir, "lfs", "objects", sum[:2], sum[2:4], sum)
}

func writeChecked(ctx context.Context, w io.Writer, path string, v Version) error {
	sum := sha256.New()
	err := writeFile(ctx, io.MultiWriter(w, sum), path, v.Size)
	if errors.Is(err, ErrShrank) || err == nil && hex.EncodeToString(sum.Sum(nil)) != v.Name {
		return ErrDamaged
	}
	return err
}

func writeFile(ctx context.Context, w io.Writer, path string, size int64) error {
	f, _, err := files.Open(path)
	if disk.Absent(err) {
		return ErrNotKept
	}
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	return copyN(ctx, w, f, size)
}

func (r *Reader) writeBlob(ctx context.Context, w io.Writer, gitDir, id string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.blobs == nil {
		r.blobs = map[string]*git.Blobs{}
	}
	for _, dir := range append([]string{gitDir}, r.Spares...) {
		if r.blobs[dir] == nil {
			r.blobs[dir] = git.OpenBlobs(ctx, dir)
		}
		if err := r.blobs[dir].WriteTo(w, id); !errors.Is(err, git.ErrNoObject) {
			return err
		}
	}
	return ErrNoBlob
}
