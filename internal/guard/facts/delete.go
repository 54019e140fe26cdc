package facts

import (
	"slices"
	"strings"

	"cmp"
	"io/fs"
	"os"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/git"
)

// Deleting is what deleting these paths, and all below them, would lose. Content
// whose place on the real disk is spared does not count. The error is a git
// that did not answer in time; after any other fault every file counts.
func (f *Facts) Deleting(paths []string, spared func(origin string) bool) (effect.Loss, error) {
	var pieces []piece
	doomed := make(trees, len(paths))
	for _, path := range paths {
		if e, at := f.find(path, false); e != nil {
			pieces = grafts(pieces, e.node, at, "")
			doomed[at] = true
		}
	}
	pieces = slices.DeleteFunc(pieces, func(p piece) bool { return spared != nil && spared(p.origin) })
	f.askTogether(pieces)
	var loss tally
	for _, p := range pieces {
		c := collector{Facts: f, loss: &loss, repositories: true}
		c.counts = func(origin string) bool {
			rel, _ := fspath.Below(p.origin, origin)
			return p.holds(rel) && !f.hasTwin(fspath.Child(p.at, rel), origin, doomed)
		}
		c.path(p.origin, p.kind == effect.Dir)
	}
	f.note("only copies at stake: %d", len(loss.Files))
	f.deletingPopped(doomed, &loss)
	return loss.Loss, loss.err
}

// piece is a part of the view that mirrors one place on the real disk. After
// `mv notes tmp/`, tmp has two: itself, and tmp/notes.
type piece struct {
	*node
	at string
}

// grafts adds n, unless it is where its parent's origin implies, and whatever
// the call has moved or copied to below it.
func grafts(pieces []piece, n *node, at, implied string) []piece {
	if n.origin != "" && n.origin != implied {
		pieces = append(pieces, piece{n, at})
	}
	for name, kid := range n.kids {
		if kid.exists() {
			pieces = grafts(pieces, kid.node, fspath.Child(at, name), fspath.Child(n.origin, name))
		}
	}
	return pieces
}

// holds reports whether the call has left the real file at rel in place.
func (n *node) holds(rel string) bool {
	for name := range strings.SplitSeq(rel, "/") {
		kid, seen := n.kids[name]
		if !seen || kid.kind == effect.Missing {
			return true
		}
		if !kid.exists() || kid.origin != fspath.Child(n.origin, name) {
			return false
		}
		n = kid.node
	}
	return true
}

// askTogether gets one status for many paths of one repository.
func (f *Facts) askTogether(pieces []piece) {
	if len(pieces) < 2 {
		return
	}
	r := f.repoOf(fspath.Dir(pieces[0].origin))
	if r == nil {
		return
	}
	var rels []string
	for _, p := range pieces {
		if rel, ok := fspath.Below(r.root, p.origin); ok {
			rels = append(rels, rel)
		}
	}
	f.status(r, commonScope(rels))
}

// tally is a loss that is being added up. Once git has failed, only err counts.
type tally struct {
	effect.Loss
	err error
}

// fail notes the first error, if there is one.
func (t *tally) fail(err error) { t.err = cmp.Or(t.err, err) }

// collector gathers the only copies below places on the real disk.
type collector struct {
	*Facts
	loss *tally
	// counts reports whether a file is among those being lost.
	counts func(origin string) bool
	// repositories says whether nested ones are lost too.
	repositories bool
}

// path collects what only exists at or below a path.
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
		c.loss.fail(err)
		return
	}
	if err != nil { // git cannot vouch for any file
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
	path := fspath.Child(r.root, rel)
	if ch.folder {
		namedOutput := protect.OutputFolder(fspath.Base(ch.path)) || protect.UsualOutput(ch.path)
		if !ch.ignored || !namedOutput {
			c.loose(path, r.root, ch.standing())
		}
		return
	}
	switch {
	case ch.ignored && protect.UsualOutput(rel) && !protect.ByName(path).Secret():
	case c.isOutput(path, r.root, ch.standing(), false):
	case ch.ignored && c.sameInMainTree(r, path):
		c.loss.Extras = append(c.loss.Extras, path)
	case c.replay(r, rel, ch.unsaved, nil).any() && onDisk(path):
		c.add(path, ch.standing())
	}
}

// onDisk reports whether the real disk has something other than a folder at a path.
func onDisk(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && !info.IsDir()
}

func (c *collector) add(path string, standing effect.Standing) {
	if c.counts(path) {
		c.loss.Files = append(c.loss.Files, effect.LostFile{Path: path, Standing: standing})
	}
}

// loose collects a file or folder of which git tracks nothing.
func (c *collector) loose(path, root string, standing effect.Standing) {
	info, err := os.Lstat(path)
	if err == nil && !inMarkedFolder(path, root, standing) {
		c.looseEntry(path, info.Mode().Type(), root, standing)
	}
}

func (c *collector) looseEntry(path string, mode fs.FileMode, root string, standing effect.Standing) {
	if c.loss.err != nil || c.isOutput(path, root, standing, mode.IsDir()) {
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
	if !fspath.Within(doomed, fspath.Clean(git.CommonDir(r.root))) || !c.counts(r.root+"/.git") {
		return
	}
	out, err := c.git(r.root,
		"rev-list", "--max-count=1", "--ignore-missing", "HEAD", "refs/stash", "--branches", "--not", "--remotes", "--")
	switch {
	case timedOut(err):
		c.loss.fail(err)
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
