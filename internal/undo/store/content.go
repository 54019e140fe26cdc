package store

import (
	"bytes"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"sync"
	"time"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/undo/disk"
)

// inMemory is the size up to which a file is read whole.
const inMemory = 2 << 20

// ErrShrank means that a file became shorter while it was read.
var ErrShrank = errors.New("it changed while it was read")

// Bytes is the first so many bytes of a file, as they were read. What a file
// gains while it is read is left for the next look.
type Bytes struct {
	// Blob and BlobLF are as in a Version.
	Blob, BlobLF string

	path    string
	size    int64
	longIDs bool
	data    []byte // nil for a large file
	sum     string // made when it is first needed
}

// Scanner reads files through one buffer. The Bytes of one file are good until
// the next is read.
type Scanner struct{ buffer []byte }

// Scan reads a file of a known size. longIDs is for a repository that names its
// objects by SHA-256.
func (s *Scanner) Scan(ctx context.Context, path string, size int64, longIDs bool) (*Bytes, error) {
	f, _, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	b := &Bytes{path: path, size: size, longIDs: longIDs}
	if size > inMemory {
		return b, b.digest(ctx, f)
	}
	if s.buffer == nil || int64(len(s.buffer)) < size {
		s.buffer = make([]byte, size*2)
	}
	b.data = s.buffer[:size]
	if _, err := io.ReadFull(f, b.data); err != nil {
		return nil, shrankIfShort(err)
	}
	b.Blob = BlobOf(b.data, longIDs)
	if n := bytes.Count(b.data, []byte("\r\n")); n > 0 && n == bytes.Count(b.data, []byte("\n")) {
		b.BlobLF = BlobOf(bytes.ReplaceAll(b.data, []byte("\r\n"), []byte("\n")), longIDs)
	}
	return b, nil
}

func shrankIfShort(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrShrank
	}
	return err
}

// digest names a large file in one pass.
func (b *Bytes) digest(ctx context.Context, r io.Reader) error {
	blob := newBlobHash(b.size, b.longIDs)
	sum := sha256.New()
	if err := copyN(ctx, io.MultiWriter(blob, sum), r, b.size); err != nil {
		return err
	}
	b.Blob = hex.EncodeToString(blob.Sum(nil))
	b.sum = hex.EncodeToString(sum.Sum(nil))
	return nil
}

const copyBuffer = 128 << 10

var copyBuffers = sync.Pool{New: func() any { return new([copyBuffer]byte) }}

// copyN is io.CopyN that gives up when the context ends.
func copyN(ctx context.Context, w io.Writer, r io.Reader, size int64) error {
	const piece = 8 << 20
	buffer := copyBuffers.Get().(*[copyBuffer]byte)
	defer copyBuffers.Put(buffer)
	for ; size > 0; size -= piece {
		if err := ctx.Err(); err != nil {
			return err
		}
		n, err := io.CopyBuffer(w, io.LimitReader(r, min(size, piece)), buffer[:])
		if err != nil {
			return err
		}
		if n < min(size, piece) {
			return ErrShrank
		}
	}
	return nil
}

func newBlobHash(size int64, longIDs bool) hash.Hash {
	h := sha1.New()
	if longIDs {
		h = sha256.New()
	}
	fmt.Fprintf(h, "blob %d\x00", size)
	return h
}

// BlobOf is the name that git gives to some bytes.
func BlobOf(data []byte, longIDs bool) string {
	h := newBlobHash(int64(len(data)), longIDs)
	h.Write(data)
	return hex.EncodeToString(h.Sum(nil))
}

// IsLongID reports whether an object's name is from a repository that uses SHA-256.
func IsLongID(id string) bool { return len(id) == 2*sha256.Size }

func sumOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Sum is the SHA-256 of the bytes, which is their name in the store.
func (b *Bytes) Sum() string {
	if b.sum == "" {
		b.sum = sumOf(b.data)
	}
	return b.sum
}

// Holds reports whether the store has some bytes already. It reads the copy, since
// a crash of the system can leave one that has the right size and other bytes.
func (s Store) Holds(b *Bytes) bool {
	path := s.Path(Contents, b.Sum())
	if kept, err := disk.Lstat(path); err != nil || kept.Size != b.size {
		return false
	}
	if b.data == nil {
		return writeChecked(context.Background(), io.Discard, path, Version{Name: b.Sum(), Size: b.size}) == nil
	}
	kept, err := files.Read(path, b.size)
	return err == nil && bytes.Equal(kept, b.data)
}

// Put copies bytes into the store. A large file is read again for that. If it has
// changed since it was scanned, b is brought up to date with what was copied.
func (s Store) Put(ctx context.Context, room *Room, b *Bytes) error {
	if err := room.Take(Footprint(b.size)); err != nil {
		return err
	}
	var err error
	if b.data != nil {
		err = files.Write(s.Path(Contents, b.Sum()), b.data)
	} else {
		err = s.putLarge(ctx, b)
	}
	if err == nil {
		return nil
	}
	room.Owe(-Footprint(b.size))
	// Windows refuses to replace a copy that another job has just made, and is reading.
	if s.Holds(b) {
		return nil
	}
	return err
}

func (s Store) putLarge(ctx context.Context, b *Bytes) error {
	temp := s.Path(Contents, files.TempPrefix+NewID())
	defer func() { _ = os.Remove(temp) }()
	if err := CloneOrCopy(ctx, b.path, temp, b.size); err != nil {
		return err
	}
	copied, err := os.Open(temp)
	if err != nil {
		return err
	}
	err = b.digest(ctx, copied)
	if err = errors.Join(err, copied.Close()); err != nil {
		return err
	}
	return os.Rename(temp, s.Path(Contents, b.sum))
}

// CloneOrCopy makes a new private file with the first size bytes of another.
func CloneOrCopy(ctx context.Context, from, to string, size int64) error {
	if size > inMemory && disk.Clone(from, to) == nil {
		return os.Truncate(to, size)
	}
	source, _, err := files.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	err = copyN(ctx, target, source, size)
	return errors.Join(err, target.Close())
}

// PutStream stores what write produces, which may be at most limit bytes. It
// returns their name and size.
func (s Store) PutStream(room *Room, limit int64, write func(io.Writer) error) (name string, size int64, err error) {
	f, err := os.CreateTemp(s.Path(Contents), files.TempPrefix)
	if err != nil {
		return "", 0, err
	}
	defer func() { _ = os.Remove(f.Name()) }()
	sum := sha256.New()
	meter := &Meter{To: io.MultiWriter(f, sum), Room: room, Limit: limit}
	err = write(meter)
	if err = errors.Join(meter.Err, err, f.Close()); err != nil {
		return "", 0, err
	}
	room.Owe(Footprint(meter.Size) - meter.Size)
	name = hex.EncodeToString(sum.Sum(nil))
	return name, meter.Size, os.Rename(f.Name(), s.Path(Contents, name))
}

// ErrTooBig means that something is over the limit for one call's copies.
var ErrTooBig = errors.New("it is over the limit of undo.max_command_mb")

// Meter takes room for what is written through it.
type Meter struct {
	To    io.Writer
	Room  *Room
	Limit int64

	Size int64
	// Err is why a write was refused. A program that wrote it sees only a broken pipe.
	Err error
}

func (m *Meter) Write(p []byte) (int, error) {
	m.Size += int64(len(p))
	if m.Size > m.Limit {
		m.Err = ErrTooBig
	} else if m.Err == nil {
		m.Err = m.Room.Take(int64(len(p)))
	}
	if m.Err != nil {
		return 0, m.Err
	}
	return m.To.Write(p)
}

// BigName is the name under which Link keeps a file. It stays the same when the
// file is moved, and not when it is written to.
func BigName(st disk.Stat) string { return fmt.Sprintf("%x-%x-%x", st.Inode, st.Size, st.Modified) }

// Link keeps a file without copying it: as a clone, or else as a hard link. Both
// take no room while the file is there. A hard link outlasts a delete or a
// replacement, but not a write in place.
func (s Store) Link(path string, st disk.Stat) error {
	kept := s.Path(BigFiles, BigName(st))
	if files.Exists(kept) {
		return nil
	}
	if disk.Clone(path, kept) == nil {
		return os.Chtimes(kept, time.Time{}, time.Unix(0, st.Modified))
	}
	return os.Link(path, kept)
}

// Intact reports whether a Linked version's file has not been written to since.
func (s Store) Intact(v Version) bool {
	kept, err := disk.Lstat(s.Path(BigFiles, v.Name))
	return err == nil && kept.Size == v.Size && kept.Modified == v.Modified
}
