package undo

import (
	"context"
	"path"
	"slices"
	"strings"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/undo/store"
)

// These find what the user may be looking for beside what was asked. They only suggest.

// LatestOutside plans the restore of the latest loss outside any call that is still lost, or is nil.
func (h *History) LatestOutside(ctx context.Context) *Plan {
	outside := slices.DeleteFunc(h.InProject(), func(e *store.Entry) bool { return e.Cause != store.Outside })
	return h.firstWith(ctx, outside, func(c store.Change) bool { return c.Loss != store.NoLoss })
}

// LatestAnywhere is the same for a call's loss in any project, of those that were worth telling.
func (h *History) LatestAnywhere(ctx context.Context) *Plan {
	calls := slices.DeleteFunc(slices.Clone(h.Entries), func(e *store.Entry) bool { return !isCalls(e) })
	return h.firstWith(ctx, calls, store.Change.Serious)
}

// AlsoLost is the same for a loss earlier in the turn that a plan takes from, to
// something that the plan does not restore. With paths, it is one at or below those.
func (h *History) AlsoLost(ctx context.Context, p *Plan, paths []string) *Plan {
	from := p.Entries[0]
	earlier := slices.DeleteFunc(slices.Clone(h.Entries[slices.Index(h.Entries, from):]), func(e *store.Entry) bool {
		return !isCalls(e) || e.Session != from.Session || e.Turn != from.Turn || slices.Contains(p.Entries, e)
	})
	planned := map[store.Subject]bool{}
	for _, s := range p.Steps {
		planned[s.Subject()] = true
	}
	return h.firstWith(ctx, earlier, func(c store.Change) bool {
		return c.Serious() && !planned[c.Subject()] && (len(paths) == 0 || places(paths).hold(c))
	})
}

// firstWith plans the restore of the first entry with a wanted change that is still to be restored.
func (h *History) firstWith(ctx context.Context, entries []*store.Entry, wanted func(store.Change) bool) *Plan {
	const mostTried = 20 // each one is compared with the disk
	entries = slices.DeleteFunc(entries, func(e *store.Entry) bool { return !slices.ContainsFunc(e.Changes, wanted) || h.Restored(e) })
	for _, e := range entries[:min(len(entries), mostTried)] {
		p, err := h.Pick(ctx, e, nil, Options{})
		isOpen := func(s *Step) bool { return wanted(s.Change) && s.Due() && !h.RestoredPath(e, s.Path) }
		if err == nil && slices.ContainsFunc(p.Steps, isOpen) {
			return p
		}
	}
	return nil
}

// Resembling finds the project's newest entry with earlier versions that a typed name
// may mean, and their paths. The name may lack the folders above it, have other letter
// case, or be a wildcard, which no shell can match with a deleted file.
func (h *History) Resembling(name string) (*store.Entry, []string) {
	pattern := strings.ToLower(fspath.Clean(name))
	depth := strings.Count(pattern, "/") + 1
	for _, e := range h.InProject() {
		if e.Cause == store.Restore {
			continue
		}
		var found []string
		for _, c := range h.Changes(e) {
			segments := strings.Split(strings.ToLower(c.Path), "/")
			tail := strings.Join(segments[max(len(segments)-depth, 0):], "/")
			matched, _ := path.Match(pattern, tail)
			if c.Before.Kind.InWorkTree() && (matched || tail == pattern) {
				found = append(found, c.Path)
			}
		}
		if len(found) > 0 {
			return e, found
		}
	}
	return nil, nil
}
