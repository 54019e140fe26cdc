// Package disk is the system calls that undo needs and package os lacks: a quick
// stat of many files, a file's birth time, and cloning.
package disk

import (
	"errors"
	"io/fs"
	"math/bits"
	"syscall"
	"time"
)

// Type is what lies at a path. A final symlink is never followed.
type Type uint8

// The types.
const (
	// Special is a socket, a pipe or a device, none of which holds anything to keep.
	Special Type = iota
	File
	Symlink
	Folder
)

// Stat is what the system says of a file.
type Stat struct {
	Type Type
	// Mode is the permissions, as chmod takes them.
	Mode uint32
	Size int64
	// Modified and Changed are mtime and ctime, in Unix nanoseconds. A program can
	// set the first, but not the second.
	Modified, Changed int64
	Inode             uint64
	UID, GID          uint32
}

// Stamp sums up a Stat. It differs after any change to the file, unless that came
// within the clock's grain: see Recent.
type Stamp uint64

// NoStamp equals no file's stamp.
const NoStamp Stamp = 0

// Stamp is the file's stamp.
func (s Stat) Stamp() Stamp {
	stamp := NoStamp
	for _, field := range [...]uint64{uint64(s.Size), uint64(s.Modified), uint64(s.Changed), s.Inode, uint64(s.Mode)} {
		stamp = stamp.And(Stamp(field))
	}
	return stamp
}

// And sums up two stamps in one.
func (s Stamp) And(next Stamp) Stamp {
	const odd = 0x9e3779b97f4a7c15 // multiplying by it spreads each bit over the word
	return max(Stamp(bits.RotateLeft64(uint64(s^next)*odd, 31)*odd), 1)
}

// ClockLag is how far a file's times can lag behind time.Now, as they come from a coarser clock.
const ClockLag = 20 * time.Millisecond

// Recent reports whether the file changed so shortly before now that another
// change could leave its stamp as it is. File times advance in steps: of up to
// 10 ms on most systems, and of up to 2 s where they are whole seconds.
func (s Stat) Recent(now time.Time) bool {
	grain := 12 * time.Millisecond
	if s.Changed%int64(time.Second) == 0 {
		grain = 2 * time.Second
	}
	return now.Sub(time.Unix(0, s.Changed)).Abs() < grain
}

// Absent reports whether an error means that nothing is at a path.
func Absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Cause drops the operation and the path from a system call's error.
func Cause(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return err
}

// FileMode turns a Stat's Mode into package os's spelling.
func FileMode(chmodBits uint32) fs.FileMode {
	mode := fs.FileMode(chmodBits).Perm()
	for i, special := range [...]fs.FileMode{fs.ModeSticky, fs.ModeSetgid, fs.ModeSetuid} {
		if chmodBits&(0o1000<<i) != 0 {
			mode |= special
		}
	}
	return mode
}
