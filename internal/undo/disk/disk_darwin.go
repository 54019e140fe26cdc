package disk

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// onlyForStats opens a folder in the cheapest way that allows a stat within it.
const onlyForStats = unix.O_RDONLY

// Born is when a file was created, or the zero time if nothing is there.
func Born(path string) (when time.Time, exact bool) {
	var st unix.Stat_t
	if unix.Lstat(path, &st) != nil {
		return time.Time{}, false
	}
	return time.Unix(st.Btim.Unix()), true
}

// Clone makes a new file that shares the blocks of another until either changes.
// APFS can do that.
func Clone(from, to string) error {
	if err := unix.Clonefile(from, to, unix.CLONE_NOFOLLOW|unix.CLONE_NOOWNERCOPY); err != nil {
		return err
	}
	return os.Chmod(to, 0o600)
}
