package facts

import (
	"io"
	"slices"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/fspath"
)

// isOutput reports whether a build can make a file or folder again. A name such as
// dist is not enough, since it may be source: callers trust it only where git
// ignores the folder. root is the path's work tree, or "" outside one.
func (f *Facts) isOutput(path, root string, standing effect.Standing, isDir bool) bool {
	rel := strings.TrimPrefix(path, root)
	switch {
	case f.Disposable(path, isDir):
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
	var likely bool
	if r := f.repoOf(fspath.Dir(path)); r != nil {
		likely = protect.UsualOutput(strings.TrimPrefix(path, r.root))
	} else {
		likely = f.isOutput(path, "", effect.Unversioned, true)
	}
	if !likely {
		return false
	}
	loss, err := f.Deleting([]string{path}, nil)
	return err == nil && loss.Empty() && !f.Standing(path).Tracked()
}

// marked reports whether a tool has marked a folder as its output, as with CACHEDIR.TAG.
func marked(dir string) bool {
	has := func(name string) bool { return onDisk(fspath.Child(dir, name)) }
	return slices.ContainsFunc(strings.Fields(protect.OutputMarkers), has)
}

// inMarkedFolder looks for a marker above an ignored path.
func inMarkedFolder(path, root string, standing effect.Standing) bool {
	for dir := fspath.Dir(path); standing == effect.Ignored && len(dir) > len(root); dir = fspath.Dir(dir) {
		if marked(dir) {
			return true
		}
	}
	return false
}

// isProgram reports whether a file is compiled code, as "go build" leaves behind.
func isProgram(path string) bool {
	const ownerExecutes, elf, machO = 0o100, "\x7fELF", "\xcf\xfa\xed\xfe"
	file, info, err := files.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	magic := make([]byte, len(elf))
	_, _ = io.ReadFull(file, magic)
	return info.Mode()&ownerExecutes != 0 && (string(magic) == elf || string(magic) == machO)
}
