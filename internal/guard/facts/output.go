package facts

import (
	"bytes"
	"io"
	"os"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/fspath"
)

// isOutput reports whether a file or folder can be made again by a build, names
// such as dist aside: those count only for what git's ignore rules themselves
// name. root is its work tree, or "" outside one.
func (f *Facts) isOutput(path, root string, standing effect.Standing, isDir bool) bool {
	rel := strings.TrimPrefix(path, root)
	switch {
	case f.Disposable != nil && f.Disposable(path, isDir):
		return true
	case standing.Tracked():
		return false
	case protect.SureOutput(rel):
		return true
	case standing == effect.Untracked || !isDir && protect.ByName(path).Secret():
		return false
	case isDir && marked(path):
		return true
	}
	return protect.IsLog(path) || standing == effect.Ignored && !isDir && isProgram(path)
}

// IsOutput reports whether a path of the real disk is build output as a whole.
func (f *Facts) IsOutput(path string) bool {
	root := ""
	if r := f.repoOf(fspath.Dir(path)); r != nil {
		root = r.root
	}
	if root != "" && protect.UsualOutput(strings.TrimPrefix(path, root)) || root == "" && f.isOutput(path, "", effect.Unversioned, true) {
		loss, err := f.Deleting([]string{path}, nil)
		return err == nil && loss.Empty() && !f.Standing(path).Tracked()
	}
	return false
}

func marked(dir string) bool {
	for marker := range strings.SplitSeq(protect.OutputMarkers, " ") {
		if onDisk(fspath.Child(dir, marker)) {
			return true
		}
	}
	return false
}

// inMarkedFolder looks for a marker above an ignored path.
func (f *Facts) inMarkedFolder(path, root string, standing effect.Standing) bool {
	for dir := fspath.Dir(path); standing == effect.Ignored && len(dir) > len(root); dir = fspath.Dir(dir) {
		if marked(dir) {
			return true
		}
	}
	return false
}

// isProgram reports whether a file is compiled code, as "go build" leaves behind.
func isProgram(path string) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Mode()&0o100 == 0 {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	magic := make([]byte, 4)
	_, _ = io.ReadFull(file, magic)
	return bytes.Equal(magic, []byte("\x7fELF")) || bytes.Equal(magic, []byte("\xcf\xfa\xed\xfe"))
}
