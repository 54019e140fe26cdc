package facts

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

// cleaning adds what `git clean` deletes.
func (f *Facts) cleaning(r *repo, dir string, op *effect.GitOp, specs pathspecs, loss *tally) {
	if !op.Force && f.setting(r, "clean.requireForce") != "false" {
		return
	}
	changes, err := f.changes(r, specs.scope())
	loss.fail(err)
	var spared []string
	if op.Takes.Untracked && !op.Clean.Dirs {
		spared, err = f.untrackedFolders(r, dir)
		loss.fail(err)
	}
	c := collector{Facts: f, loss: loss, repositories: op.Clean.Nested}
	tree := trees{r.root: true}
	c.counts = func(path string) bool {
		rel, _ := fspath.Below(r.root, path)
		inSpared := slices.ContainsFunc(spared, func(folder string) bool { return under(folder, rel) })
		if !specs.match(rel) || inSpared || op.Takes.Untracked && excluded(op.Clean.Excludes, rel) {
			return false
		}
		return f.Locate(path, false).Origin == path && !f.hasTwin(path, path, tree)
	}
	for _, ch := range changes {
		now := ch.unsaved
		if !ch.folder || ch.ignored { // a stash leaves a nested repository where it is
			now = f.replay(r, ch.path, now, nil)
		}
		// Under -X, an -e pattern makes a file ignored, and so takes it.
		takesUntracked := op.Takes.Untracked || excluded(op.Clean.Excludes, ch.path)
		if now.untracked && takesUntracked || now.ignored && op.Takes.Ignored {
			c.change(r, ch, specs.scope())
		}
	}
	if op.Clean.Dirs && len(loss.Files) > 0 {
		c.emptyFolders(fspath.Child(r.root, specs.scope()))
	}
	if op.Takes.Untracked {
		f.losingPopped(r, specs.match, op.Takes, loss)
		f.arrivalsLost(r, specs, loss, func(u unsaved) bool { return u.untracked })
	}
}

// untrackedFolders lists the folders that a clean without -d, run in dir, leaves alone.
func (f *Facts) untrackedFolders(r *repo, dir string) (folders []string, err error) {
	out, err := f.git(r.root, "ls-files", "-z", "--others", "--directory")
	here, _ := fspath.Below(r.root, dir)
	for _, name := range records(out) {
		if folder, ok := strings.CutSuffix(name, "/"); ok && !under(folder, here) {
			folders = append(folders, folder)
		}
	}
	return folders, err
}

// excluded matches the patterns of git clean -e, which are those of .gitignore.
func excluded(patterns []string, rel string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern = strings.TrimSuffix(pattern, "/")
		if strings.Contains(pattern, "/") {
			return pathspec{text: strings.TrimPrefix(pattern, "/"), glob: true}.match(rel)
		}
		return slices.ContainsFunc(strings.Split(rel, "/"), func(name string) bool { return command.Match(pattern, name) })
	})
}
