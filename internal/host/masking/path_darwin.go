package masking

import (
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// pathOf is the path of an open file.
func pathOf(f *os.File) (string, error) {
	var path [unix.PathMax]byte
	_, _, errno := syscall.Syscall(syscall.SYS_FCNTL, f.Fd(), syscall.F_GETPATH, uintptr(unsafe.Pointer(&path[0])))
	if errno != 0 {
		return "", os.NewSyscallError("fcntl", errno)
	}
	return unix.ByteSliceToString(path[:]), nil
}
