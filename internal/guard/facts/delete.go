package facts

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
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
