package facts

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

func (f *Facts) cleaning(r *repo, dir string, op *effect.GitOp, specs pathspecs, loss *effect.Loss) error {
	if !op.Force && f.setting(r, "clean.requireForce") != "false" {
		return nil
	}
	changes, err := f.changes(r, specs.scope())
	if err != nil {
		return err
	}
	spared, err := f.sparedFolders(r, dir, op)
	if err != nil {
		return err
	}
	c := collector{Facts: f, loss: loss, repositories: op.Clean.Nested}
	tree := trees{r.root: true}
	c.counts = func(path string) bool {
		rel, _ := fspath.Below(r.root, path)
		return specs.match(rel) && f.Locate(path, false).Origin == path && !f.hasTwin(path, path, tree) &&
			(!op.Takes.Untracked || !excluded(op.Clean.Excludes, rel)) &&
			!slices.ContainsFunc(spared, func(folder string) bool { return under(folder, rel) })
	}
	for _, ch := range changes {
		now := ch.unsaved
		if !ch.folder || ch.ignored { // a stash leaves a nested repository where it is
			now = f.replay(r, ch.path, now, 0, nil)
		}
		// Under -X, an -e pattern makes a file ignored, and so takes it.
		if now.untracked && (op.Takes.Untracked || excluded(op.Clean.Excludes, ch.path)) || now.ignored && op.Takes.Ignored {
			c.change(r, ch, specs.scope())
		}
	}
	if c.err != nil {
		return c.err
	}
	if op.Clean.Dirs && len(loss.Files) > 0 {
		c.emptyFolders(fspath.Child(r.root, specs.scope()))
	}
	if op.Takes.Untracked {
		if err := f.losingPopped(r, specs.match, untrackedPart, loss); err != nil {
			return err
		}
	}
	return f.arrivalsLost(r, specs, loss, func(u unsaved) bool { return u.untracked && op.Takes.Untracked })
}

// sparedFolders are the untracked folders, which a clean without -d leaves alone.
func (f *Facts) sparedFolders(r *repo, dir string, op *effect.GitOp) ([]string, error) {
	if op.Clean.Dirs || !op.Takes.Untracked {
		return nil, nil
	}
	out, err := f.git(r.root, nil, "ls-files", "-z", "--others", "--directory")
	here, _ := fspath.Below(r.root, dir)
	var folders []string
	for name := range strings.SplitSeq(out, "\x00") {
		if folder, ok := strings.CutSuffix(name, "/"); ok && !under(folder, here) {
			folders = append(folders, folder)
		}
	}
	return folders, err
}

// excluded matches the patterns of git clean -e, which are those of .gitignore.
func excluded(patterns []string, rel string) bool {
	for _, p := range patterns {
		if p = strings.TrimSuffix(p, "/"); !strings.Contains(p, "/") {
			if slices.ContainsFunc(strings.Split(rel, "/"), func(name string) bool { return command.Match(p, name) }) {
				return true
			}
		} else if p = strings.TrimPrefix(p, "/"); (pathspec{text: p, glob: true}).match(rel) {
			return true
		}
	}
	return false
}
