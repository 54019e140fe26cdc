package undo

import (
	"context"
	"fmt"
	"slices"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/undo/net"
	"hookbelt/internal/undo/snapshot"
	"hookbelt/internal/undo/store"
)

// Options are what the user has said beside what to restore.
type Options struct {
	// Force also replaces what has changed since.
	Force bool
	// Session, if set, limits Latest and Turns to that session's calls.
	Session string
}

func (o Options) admits(e *store.Entry) bool { return o.Session == "" || e.Session == o.Session }

// Latest plans the restore of the newest call that has lost something which is
// still lost, or returns nil. A loss that was worth telling goes before a later
// minor one of the same session, such as that of the agent's own scratch file.
func (h *History) Latest(ctx context.Context, o Options) *Plan {
	var minor *Plan
	for _, e := range h.InProject() {
		hasLoss := slices.ContainsFunc(e.Changes, func(c store.Change) bool { return c.Loss != store.NoLoss })
		if !isCalls(e) || !hasLoss || !o.admits(e) || h.Restored(e) && !h.forcesRest(e, o) {
			continue
		}
		isSerious := slices.ContainsFunc(e.Changes, store.Change.Serious)
		if minor != nil && (!isSerious || e.Session != minor.Entries[0].Session) {
			continue
		}
		p := h.plan(o, e)
		p.guessed = true
		p.add(e, h.whole(e))
		p.judge(ctx)
		switch {
		case h.wasCutShort(e) && slices.ContainsFunc(p.Steps, func(s *Step) bool { return s.Due() && h.stillLost(s) }):
			return p
		case slices.ContainsFunc(p.Steps, func(s *Step) bool { return s.Serious() && h.stillLost(s) }):
			return p
		case minor == nil && slices.ContainsFunc(p.Steps, func(s *Step) bool { return s.Loss != store.NoLoss && h.stillLost(s) }):
			minor = p
		}
	}
	return minor
}

// isCalls reports whether an entry's changes are, or may be, those of a tool call.
func isCalls(e *store.Entry) bool {
	return e.Cause == store.Call || e.Cause == store.Unreported || e.Cause == store.Forecast
}

// wasCutShort reports whether the last restore did a part of an entry, and no more.
// One that did nothing does not count, or a step that always fails would bar the way back.
func (h *History) wasCutShort(e *store.Entry) bool {
	last := h.lastRestore
	return last != nil && last.Extent == store.Unfinished && last.Count > 0 && slices.Equal(last.Undid, []string{e.ID})
}

// forcesRest reports whether --force follows the very restore that left some of an entry alone.
func (h *History) forcesRest(e *store.Entry, o Options) bool {
	last := h.lastRestore
	return o.Force && last != nil && last.Extent == store.AllButChanged && slices.Contains(last.Undid, e.ID)
}

// stillLost is false for a version that has been restored by its path, whatever
// became of it then. A copy from before a command that may never have run counts
// only if the file is gone.
func (h *History) stillLost(s *Step) bool {
	return !h.RestoredPath(s.Entry, s.Path) && (s.After.Kind != store.Unseen || s.Left == "")
}

// whole is what restoring an entry puts back. After a call that moved HEAD, that is
// only what git lacks: the rest is another commit's text. A removed worktree comes whole.
func (h *History) whole(e *store.Entry) []store.Change {
	changes := h.Changes(e)
	if e.Head == store.HeadStayed {
		return changes
	}
	removed := removedWorktrees(changes)
	return withFolders(changes, func(c store.Change) bool { return !c.Held || c.Kind() == store.Ref || removed.hold(c) })
}

// places are files or folders, by their absolute paths.
type places []string

// hold reports whether a change is at or below any of the places.
func (p places) hold(c store.Change) bool {
	return slices.ContainsFunc(p, func(place string) bool {
		_, below := fspath.Below(place, c.Path)
		return below
	})
}

func removedWorktrees(changes []store.Change) (roots places) {
	for _, c := range changes {
		if c.RemovesWorktree() {
			roots = append(roots, fspath.Dir(c.Path))
		}
	}
	return roots
}

// withFolders picks some changes, with the journals of any database among them and
// the folders above them.
func withFolders(changes []store.Change, wanted func(store.Change) bool) []store.Change {
	above, databases := map[string]bool{}, map[string]bool{}
	for _, c := range changes {
		if c.Kind() == store.Folder || !wanted(c) {
			continue
		}
		databases[snapshot.DatabaseOf(c.Path)] = true
		for dir := fspath.Dir(c.Path); !above[dir]; dir = fspath.Dir(dir) {
			above[dir] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(changes), func(c store.Change) bool {
		if c.Before.Kind == store.Folder {
			return !above[c.Path]
		}
		return !wanted(c) && (c.Kind() != store.File || !databases[snapshot.DatabaseOf(c.Path)])
	})
}

// atPaths is what an entry has at or below some paths, with what belongs to that.
func (h *History) atPaths(e *store.Entry, paths ...string) []store.Change {
	inside := func(c store.Change) bool { return c.Kind() != store.Ref && places(paths).hold(c) }
	all := h.Changes(e)
	if !slices.ContainsFunc(all, inside) {
		return nil
	}
	folders := slices.DeleteFunc(slices.Clone(all), func(c store.Change) bool { return c.Before.Kind != store.Folder || !inside(c) })
	return store.Join(append(withFolders(all, inside), folders...))
}

// Pick plans the restore of an entry, or of what it has at or below some paths,
// which are absolute.
func (h *History) Pick(ctx context.Context, e *store.Entry, paths []string, o Options) (*Plan, error) {
	p := h.plan(o, e)
	for _, path := range paths {
		if len(h.At(e, path)) == 0 {
			return nil, fmt.Errorf("%s holds nothing at %q", e.ID, net.Relative(path, h.Here))
		}
	}
	if len(paths) > 0 {
		p.partial = true
		p.add(e, h.atPaths(e, paths...))
	} else {
		p.add(e, h.whole(e))
	}
	p.judge(ctx)
	return p, nil
}

// NoVersionError means that the history has nothing to give a path.
type NoVersionError struct{ Path, shown string }

func (e *NoVersionError) Error() string {
	return fmt.Sprintf("no earlier version of %q is kept", e.shown)
}

// Previous plans to give files or folders their previous version, lost or not. Done
// again, it goes further back.
func (h *History) Previous(ctx context.Context, paths []string, o Options) (*Plan, error) {
	all := h.plan(o)
	all.partial = true
	for _, path := range paths {
		p := h.previous(ctx, path, o)
		if p == nil {
			return nil, &NoVersionError{Path: path, shown: net.Relative(path, h.Here)}
		}
		if !slices.Contains(all.Entries, p.Entries[0]) {
			all.Entries = append(all.Entries, p.Entries[0])
		}
		all.add(p.Entries[0], h.atPaths(p.Entries[0], path))
	}
	all.judge(ctx)
	return all, nil
}

func (h *History) previous(ctx context.Context, path string, o Options) *Plan {
	for _, e := range h.Entries {
		changes := h.atPaths(e, path)
		if e.Cause == store.Restore || len(changes) == 0 {
			continue
		}
		p := h.plan(o, e)
		p.add(e, changes)
		p.judge(ctx)
		// A version that has been restored once comes again only if the file is gone.
		if slices.ContainsFunc(p.Steps, func(s *Step) bool { return s.Now.Kind == store.Missing || !h.RestoredPath(e, s.Path) }) {
			return p
		}
	}
	return nil
}
