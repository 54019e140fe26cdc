package facts

import (
	"iter"
	"slices"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/fspath"
)

// Staged yields the wanted files whose change a git add or git commit, run in dir,
// would put in the index.
func (f *Facts) Staged(dir string, op *effect.GitOp, wanted func(path string) bool) iter.Seq[effect.Version] {
	return func(yield func(effect.Version) bool) {
		r, resolved := f.repoAt(dir)
		if r == nil {
			return
		}
		specs := f.parsePathspecs(r.root, resolved, op.Paths)
		mayBeWanted := func(spec pathspec) bool {
			path := fspath.Child(r.root, spec.text)
			return f.Locate(path, false).Type != effect.File || spec.icase || wanted(path)
		}
		if len(specs.include) > 0 && !slices.ContainsFunc(specs.include, mayBeWanted) {
			return // ordinary files, by name
		}
		o := &objects{Facts: f, repo: r}
		defer o.close()
		picks := func(rel string) bool { return specs.match(rel) && wanted(fspath.Child(r.root, rel)) }
		for _, u := range f.unsentFiles(r, op.Takes.Ignored, specs.scope(), picks) {
			if !u.takenBy(op, specs) {
				continue
			}
			u.fromWorkTree = true
			if !yield(o.version(u, []string{"HEAD"})) {
				return
			}
		}
	}
}

// version is the content that an unsent file has in the index, as against some commits.
func (o *objects) version(u *unsent, commits []string) effect.Version {
	path := fspath.Child(o.repo.root, u.path)
	formerly, inRepo := fspath.Below(o.repo.root, o.Locate(path, false).Origin)
	if !inRepo {
		formerly = u.path
	}
	return effect.Version{
		Path: path, New: u.added,
		Before: func() string { return o.before(commits, formerly) },
		Text: func() string {
			if u.fromWorkTree {
				return o.workTreeText(path)
			}
			return o.text(u.blob)
		},
	}
}

// workTreeText is ReadFile for a scan, which takes larger files and keeps none in memory.
func (f *Facts) workTreeText(path string) string {
	e, _ := f.find(path, false)
	switch {
	case e == nil || e.kind != effect.File: // of a symlink, git takes only where it points
		return ""
	case e.hasText:
		return e.text
	}
	data, _ := files.Read(e.origin, maxScanned)
	return searchable(data) + e.appended
}
