package format

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"hookbelt/internal/format/fmttool"
	"hookbelt/internal/sys/detach"
)

// confine makes sure that stopping a command stops its children too, and that
// a batch file's arguments stay arguments.
func confine(cmd *exec.Cmd) error {
	detach.CancelAsTree(cmd)
	if kind := fmttool.Kind(cmd.Path); kind != ".bat" && kind != ".cmd" {
		return nil
	}
	// Only cmd.exe can run a batch file, and no quoting is proof against what
	// the file then does with these characters.
	if strings.ContainsAny(cmd.Path, `%!"`) || strings.ContainsAny(strings.Join(cmd.Args[1:], ""), "&|<>^%!\"\r\n") {
		return errors.New("is a batch file, and cmd.exe would read this file's path as a command")
	}
	words := []string{`"` + cmd.Path + `"`}
	for _, arg := range cmd.Args[1:] {
		if arg == "" || strings.ContainsAny(arg, " \t,;=()") {
			arg = `"` + arg + `"`
		}
		words = append(words, arg)
	}
	cmd.Path = filepath.Join(os.Getenv("SystemRoot"), "System32", "cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + strings.Join(words, " ") + `"`}
	return nil
}

func hasOtherNames(path string, _ fs.FileInfo) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }()
	var info syscall.ByHandleFileInformation
	return syscall.GetFileInformationByHandle(syscall.Handle(f.Fd()), &info) == nil && info.NumberOfLinks > 1
}

// copyOwner has nothing to do: a new file takes its rights from its folder.
func copyOwner(*os.File, fs.FileInfo) error { return nil }
