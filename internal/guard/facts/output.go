package facts

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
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

// ignoredAsOutput reports whether something that git ignores is build output, by its
// own name or by that of a folder above it.
func (f *Facts) ignoredAsOutput(r *repo, ch change) bool {
	path := fspath.Child(r.root, ch.path)
	name := fspath.Base(path)
	if fspath.Within(r.root, f.Home) || fspath.Within(path, f.Project) {
		return false // a repository of dotfiles ignores everything
	}
	if ch.folder && (protect.UsualFolder(name) || protect.OutputFolder(name)) || !ch.folder && protect.OutputFile(name) {
		return true
	}
	if protect.UsualFolder(name) && f.Locate(path, false).Type == effect.Symlink { // as bazel-out is
		return true
	}
	for dir := parent(ch.path); dir != ""; dir = parent(dir) {
		if protect.UsualFolder(fspath.Base(dir)) && f.holdsNoSource(r, dir) {
			return true
		}
	}
	return false
}

// holdsNoSource reports whether git would ignore any new file in a folder, or tracks
// no more of it than a placeholder. A build/ with tracked scripts fails both.
func (f *Facts) holdsNoSource(r *repo, dir string) bool {
	if answer, asked := r.sourceless[dir]; asked {
		return answer
	}
	answer := len(f.ignoredAmong(r, []string{dir + "/any new file"}, "--no-index")) > 0
	if !answer {
		out, err := f.git(r.root, "ls-files", "-z", "--", ":(literal)"+dir)
		isSource := func(rel string) bool { return !wordlist.HasAnyPrefix(fspath.Base(rel), ".", "README") }
		answer = err == nil && !slices.ContainsFunc(records(out), isSource)
	}
	if r.sourceless == nil {
		r.sourceless = map[string]bool{}
	}
	r.sourceless[dir] = answer
	return answer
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
