package masking

import (
	"os"

	"golang.org/x/sys/windows"
)

// pathOf is the path of an open file.
func pathOf(f *os.File) (string, error) {
	path := make([]uint16, windows.MAX_LONG_PATH)
	_, err := windows.GetFinalPathNameByHandle(windows.Handle(f.Fd()), &path[0], windows.MAX_LONG_PATH, 0)
	return windows.UTF16ToString(path), err
}
