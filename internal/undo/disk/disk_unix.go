//go:build unix

package disk

import (
	"errors"

	"golang.org/x/sys/unix"
)

// Dir is an open folder. A stat through it spares the system from following the
// whole path again for each file.
type Dir struct{ fd int }

// OpenDir opens a folder, and not a symlink to one. The error is then Absent.
func OpenDir(path string) (Dir, error) {
	for {
		fd, err := unix.Open(path, onlyForStats|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
		if errors.Is(err, unix.ELOOP) {
			err = unix.ENOTDIR
		}
		if !errors.Is(err, unix.EINTR) {
			return Dir{fd}, err
		}
	}
}

// Close releases the folder.
func (d Dir) Close() { _ = unix.Close(d.fd) }

// Lstat describes a name in the folder. The name "." is the folder itself.
func (d Dir) Lstat(name string) (Stat, error) {
	var st unix.Stat_t
	err := unix.Fstatat(d.fd, name, &st, unix.AT_SYMLINK_NOFOLLOW)
	if errors.Is(err, unix.EINTR) {
		return d.Lstat(name)
	}
	if err != nil {
		return Stat{}, err
	}
	//nolint:unconvert,nolintlint // the fields' types differ from system to system
	s := Stat{
		Mode: uint32(st.Mode) & 0o7777, Size: st.Size,
		Modified: st.Mtim.Nano(), Changed: st.Ctim.Nano(),
		Inode: st.Ino, UID: st.Uid, GID: st.Gid,
	}
	switch st.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		s.Type = File
	case unix.S_IFLNK:
		s.Type = Symlink
	case unix.S_IFDIR:
		s.Type = Folder
	}
	return s, nil
}

// Lstat describes what lies at a path.
func Lstat(path string) (Stat, error) { return Dir{unix.AT_FDCWD}.Lstat(path) }

// Space is the room that removing a file or an empty folder would free. That is
// none for a file with another hard link.
func Space(path string) int64 {
	const blockSize = 512
	var st unix.Stat_t
	if unix.Lstat(path, &st) != nil || st.Nlink > 1 && st.Mode&unix.S_IFMT != unix.S_IFDIR {
		return 0
	}
	return st.Blocks * blockSize
}

// Full reports whether an error means that the disk is full.
func Full(err error) bool { return errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT) }

// ReadOnly reports whether an error means that the process may not write there.
func ReadOnly(err error) bool {
	return errors.Is(err, unix.EROFS) || errors.Is(err, unix.EACCES) || errors.Is(err, unix.EPERM)
}

// MayWrite asks the system whether the process could write to a file or in a folder.
func MayWrite(path string) error { return unix.Access(path, unix.W_OK) }
