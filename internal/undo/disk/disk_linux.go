package disk

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"hookbelt/internal/sys/files"
)

// onlyForStats opens a folder without the work of making it ready to be listed.
const onlyForStats = unix.O_PATH

// Born is when a file was created. Where the file system does not say, it is the
// time of the last write, and not exact. It is the zero time if nothing is there.
func Born(path string) (when time.Time, exact bool) {
	var st unix.Statx_t
	if unix.Statx(unix.AT_FDCWD, path, unix.AT_SYMLINK_NOFOLLOW, unix.STATX_MTIME|unix.STATX_BTIME, &st) != nil {
		return time.Time{}, false
	}
	if st.Mask&unix.STATX_BTIME == 0 {
		return time.Unix(st.Mtime.Sec, int64(st.Mtime.Nsec)), false
	}
	return time.Unix(st.Btime.Sec, int64(st.Btime.Nsec)), true
}

// Clone makes a new file that shares the blocks of another until either changes.
// btrfs and XFS can do that.
func Clone(from, to string) error {
	source, _, err := files.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	clone, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	err = unix.IoctlFileClone(int(clone.Fd()), int(source.Fd()))
	err = errors.Join(err, clone.Close())
	if err != nil {
		_ = os.Remove(to)
	}
	return err
}
