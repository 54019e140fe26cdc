package facts

import (
	"io/fs"
	"os"
	"slices"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/git"
)

// collector gathers the only copies below places on the real disk.
type collector struct {
	*Facts
	loss *effect.Loss
	// counts reports whether a file is among those being lost.
	counts func(origin string) bool
	// repositories says whether nested ones are lost too.
	repositories bool
	err          error
}

func (c *collector) path(path string, isDir bool) {
	dir := path
	if !isDir {
		dir = fspath.Dir(path)
	}
	r := c.repoOf(dir)
	if r == nil {
		c.loose(path, "", effect.Unversioned)
		return
	}
	rel, _ := fspath.Below(r.root, path)
	if under(".git", rel) {
		if rel == ".git" {
			c.history(r, path)
		}
		return
	}
	changes, err := c.candidates(r, pathspecs{include: []pathspec{{text: rel, literal: true}}})
	if timedOut(err) {
		c.err = err
		return
	} else if err != nil {
		c.everything(path, func(file string) { c.add(file, effect.Unversioned) })
		return
	}
	before := len(c.loss.Files)
	for _, ch := range changes {
		c.change(r, ch, rel)
	}
	if isDir && rel != "" && len(c.loss.Files) > before {
		c.emptyFolders(path)
	}
	if rel == "" {
		c.history(r, path)
	}
}

// change collects one change, or the part of it that lies in scope.
func (c *collector) change(r *repo, ch change, scope string) {
	rel := ch.path
	if len(scope) > len(rel) {
		rel = scope
	}
	if ch.folder {
		if !ch.ignored || !protect.OutputFolder(fspath.Base(ch.path)) && !protect.UsualOutput(ch.path) {
			c.loose(fspath.Child(r.root, rel), r.root, ch.standing())
		}
		return
	}
	path := fspath.Child(r.root, rel)
	output := ch.ignored && protect.UsualOutput(rel) && !protect.ByName(path).Secret() || c.isOutput(path, r.root, ch.standing(), false)
	if ch.ignored && !output && c.sameInMainTree(r, path) {
		c.loss.Extras = append(c.loss.Extras, path)
	} else if !output && c.replay(r, rel, ch.unsaved, 0, nil).any() && onDisk(path) {
		c.add(path, ch.standing())
	}
}

func onDisk(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && !info.IsDir()
}

func (c *collector) add(path string, standing effect.Standing) {
	if c.counts == nil || c.counts(path) {
		c.loss.Files = append(c.loss.Files, effect.LostFile{Path: path, Standing: standing})
	}
}

// loose collects a file or folder of which git tracks nothing.
func (c *collector) loose(path, root string, standing effect.Standing) {
	info, err := os.Lstat(path)
	if err == nil && !c.inMarkedFolder(path, root, standing) {
		c.looseEntry(path, info.Mode().Type(), root, standing)
	}
}

func (c *collector) looseEntry(path string, mode fs.FileMode, root string, standing effect.Standing) {
	if c.err != nil || c.isOutput(path, root, standing, mode.IsDir()) {
		return
	}
	if !mode.IsDir() {
		if mode&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) == 0 {
			c.add(path, standing)
		}
		return
	}
	entries, _ := os.ReadDir(path)
	switch {
	case !c.spend(len(entries)):
		c.loss.Partial = true
	case len(entries) == 0:
		c.loss.Extras = append(c.loss.Extras, path)
	case slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".git" }):
		if c.repositories {
			c.path(path, true)
		}
	default:
		for _, e := range entries {
			c.looseEntry(fspath.Child(path, e.Name()), e.Type(), root, standing)
		}
	}
}

// emptyFolders adds the empty folders below dir, of which git says nothing.
func (c *collector) emptyFolders(dir string) {
	entries, err := os.ReadDir(dir)
	if err == nil && len(entries) == 0 {
		c.loss.Extras = append(c.loss.Extras, dir)
	}
	for _, e := range entries {
		if e.IsDir() && e.Name() != ".git" && !protect.UsualOutput(e.Name()) && c.spend(len(entries)) {
			c.emptyFolders(fspath.Child(dir, e.Name()))
		}
	}
}

// history collects a repository's own history, which is lost with its git folder
// unless a remote has it all. A restore then needs every file at doomed.
func (c *collector) history(r *repo, doomed string) {
	if onDisk(r.root + "/.git") { // the link from a worktree or a submodule
		c.loss.Extras = append(c.loss.Extras, r.root+"/.git")
	}
	if !fspath.Within(doomed, fspath.Clean(git.CommonDir(r.root))) || c.counts != nil && !c.counts(r.root+"/.git") {
		return
	}
	out, err := c.git(r.root, nil,
		"rev-list", "--max-count=1", "--ignore-missing", "HEAD", "refs/stash", "--branches", "--not", "--remotes", "--")
	switch {
	case timedOut(err):
		c.err = err
	case out != "" || err != nil:
		c.loss.Histories = append(c.loss.Histories, r.root)
		c.everything(doomed, func(file string) { c.loss.Extras = append(c.loss.Extras, file) })
	}
}

// everything visits each file and empty folder, but for unmistakable build output.
func (c *collector) everything(path string, visit func(string)) {
	info, err := os.Lstat(path)
	if err != nil || protect.SureOutput(fspath.Base(path)) {
		return
	}
	var entries []fs.DirEntry
	if info.IsDir() {
		entries, _ = os.ReadDir(path)
	}
	if !c.spend(len(entries)) {
		c.loss.Partial = true
		return
	}
	if len(entries) == 0 {
		visit(path)
	}
	for _, e := range entries {
		c.everything(fspath.Child(path, e.Name()), visit)
	}
}
