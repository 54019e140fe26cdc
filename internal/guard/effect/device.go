package effect

import "strings"

// IsDevice reports whether a path names a device. /dev/shm is a folder of ordinary files.
func IsDevice(path string) bool {
	return strings.HasPrefix(path, "/dev/") && !strings.HasPrefix(path, "/dev/shm/")
}
