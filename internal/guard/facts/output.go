package facts

import (
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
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
	case isDir && protect.HasOutputMarker(path):
		return true
	}
	return protect.IsLog(path) || standing == effect.Ignored && !isDir && protect.IsProgram(path)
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

// inMarkedFolder looks for a marker above an ignored path.
func inMarkedFolder(path, root string, standing effect.Standing) bool {
	for dir := fspath.Dir(path); standing == effect.Ignored && len(dir) > len(root); dir = fspath.Dir(dir) {
		if protect.HasOutputMarker(dir) {
			return true
		}
	}
	return false
}
