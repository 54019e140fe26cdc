package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// Dir is a folder. Windows gains nothing from holding it open.
type Dir struct{ path string }

// OpenDir opens a folder, and not a link to one. The error is then Absent.
func OpenDir(path string) (Dir, error) {
	s, err := Lstat(path)
	if err == nil && s.Type != Folder {
		err = fs.ErrNotExist
	}
	return Dir{path}, err
}

// Close releases the folder.
func (Dir) Close() {}

// Lstat describes a name in the folder. The name "." is the folder itself.
func (d Dir) Lstat(name string) (Stat, error) { return Lstat(filepath.Join(d.path, name)) }

// Lstat describes what lies at a path. Windows gives no ctime or inode
// without opening the file, so the write time stands in for the first and
// the birth time for the second.
func Lstat(path string) (Stat, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return Stat{}, err
	}
	written := info.ModTime().UnixNano()
	s := Stat{Mode: uint32(info.Mode().Perm()), Size: info.Size(), Modified: written, Changed: written}
	if data, ok := info.Sys().(*syscall.Win32FileAttributeData); ok {
		s.Inode = uint64(data.CreationTime.Nanoseconds())
	}
	// Both junctions, which are links, and OneDrive's files, which are not, are irregular.
	target := ""
	if info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		target, _ = os.Readlink(path)
	}
	switch {
	case target != "":
		s.Type = Symlink
	case info.IsDir():
		s.Type = Folder
	case info.Mode().Type()&^fs.ModeIrregular == 0:
		s.Type = File
	}
	return s, nil
}

// Born is when a file was created, or the zero time if nothing is there. A file
// that takes another's name within seconds also takes its birth time, so a later
// write counts as birth, and the time is never exact.
func Born(path string) (when time.Time, exact bool) {
	s, err := Lstat(path)
	if err != nil {
		return time.Time{}, false
	}
	return time.Unix(0, max(int64(s.Inode), s.Modified)), false
}

// Clone is not to be had on NTFS.
func Clone(_, _ string) error { return errors.ErrUnsupported }

// Space is the room that removing a file would free. That is none for a file with
// another hard link.
func Space(path string) int64 {
	f, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer func() { _ = f.Close() }()
	var info windows.ByHandleFileInformation
	if windows.GetFileInformationByHandle(windows.Handle(f.Fd()), &info) != nil || info.NumberOfLinks > 1 {
		return 0
	}
	return int64(info.FileSizeHigh)<<32 | int64(info.FileSizeLow)
}

// Full reports whether an error means that the disk is full.
func Full(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL)
}

// ReadOnly reports whether an error means that the process may not write there.
func ReadOnly(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, windows.ERROR_WRITE_PROTECT)
}

// MayWrite asks the system whether the process could write to a file or in a folder.
func MayWrite(path string) error {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return err
	}
	const shared = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, windows.FILE_WRITE_DATA, shared, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	if err != nil {
		return err
	}
	return windows.CloseHandle(handle)
}
