//go:build unix

package format

import (
	"io/fs"
	"os"
	"os/exec"
	"syscall"

	"hookbelt/internal/sys/detach"
)

// confine makes sure that stopping a command stops its children too.
func confine(cmd *exec.Cmd) error {
	detach.CancelAsTree(cmd)
	return nil
}

func hasOtherNames(_ string, info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink > 1
}

func copyOwner(f *os.File, info fs.FileInfo) error {
	was, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return nil
	}
	if now, err := f.Stat(); err == nil {
		if is, ok := now.Sys().(*syscall.Stat_t); ok && is.Uid == was.Uid && is.Gid == was.Gid {
			return nil
		}
	}
	return f.Chown(int(was.Uid), int(was.Gid))
}
