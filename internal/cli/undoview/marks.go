package undoview

import "hookbelt/internal/undo/store"

// share is how much of a row something holds for.
type share string

const (
	none  share = "none"
	part  share = "part"
	whole share = "all"
)

func shareOf(some, all int) share {
	switch some {
	case all:
		return whole
	case 0:
		return none
	}
	return part
}

// marker finds out how much of a row is kept, and how much has been restored. It
// goes by the row's weightiest changes, so that a long list stays quick.
type marker struct {
	*View
	// extents has, by an entry's ID, the widest of the restores that took from it and still stand.
	extents map[string]store.Extent
}

func (v *View) newMarker() *marker {
	m := &marker{View: v, extents: map[string]store.Extent{}}
	for _, e := range v.history.Entries {
		if e.Cause != store.Restore || v.history.Restored(e) {
			continue
		}
		for _, id := range e.Undid {
			m.extents[id] = max(m.extents[id], e.Extent)
		}
	}
	return m
}

// earlier lists the weightiest changes of a row that have an earlier version.
func earlier(r row) (changes []store.Change) {
	for _, c := range namedChanges(r.changes) {
		if c.Before.Kind != store.Missing && len(changes) < mostChecked {
			changes = append(changes, c)
		}
	}
	return changes
}

func (m *marker) restored(r row) share {
	extent, touched := m.extents[r.ID]
	switch {
	case !touched && !m.history.Restored(r.Entry):
		return none
	case !touched && m.kept(r) == none: // a restore has tried, and had nothing to give
		return none
	case !touched || extent == store.Everything: // a restore of refs alone has no entry of its own
		return whole
	}
	changes := earlier(r)
	count := 0
	for _, c := range changes {
		if m.history.RestoredPath(r.Entry, c.Path) {
			count++
		}
	}
	switch {
	case count == 0:
		return none
	case len(changes) == mostChecked:
		return part // the others have not been looked up
	}
	return shareOf(count, len(changes))
}

func (m *marker) kept(r row) share {
	count, all := 0, 0
	for _, c := range r.changes {
		if c.Before.Kind == store.Missing || c.Before.Kind == store.Folder {
			continue
		}
		all++
		if m.isKept(c) {
			count++
		}
	}
	if count == all && r.Gap != "" {
		return part
	}
	return shareOf(count, all)
}

// isKept is false too for a big file that has been written to through its link.
func (v *View) isKept(c store.Change) bool {
	if c.Before.Source == store.Linked {
		return v.history.Net.Store.Intact(c.Before)
	}
	return c.Before.Kept()
}
