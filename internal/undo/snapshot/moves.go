package snapshot

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"hookbelt/internal/undo/store"
)

// What has gone from one path and turned up at another is not lost.

// arrivals are the changes that brought some content, by a name for that content.
type arrivals map[string][]*Change

func contentKey(v store.Version) string { return cmp.Or(v.Blob, v.Name) }

func (l *Look) arrivals() arrivals {
	all := arrivals{}
	for _, c := range l.Changes {
		if key := contentKey(c.After); key != "" && c.After.Size > 0 && !c.Before.SameContent(c.After) {
			all[key] = append(all[key], c)
		}
	}
	return all
}

// claim reports whether what a change took away has arrived at another path. The
// file there is then as much the user's as the one that it came from.
func (a arrivals) claim(c *Change) bool {
	places := a[contentKey(c.Before)]
	for _, place := range places[:min(len(places), 8)] {
		place.cameFrom(c)
	}
	return len(places) > 0
}

func (c *Change) cameFrom(origin *Change) {
	if c.from == nil || origin.Was.Session == 0 {
		c.from = origin
		c.now.Owner = origin.Was
	}
}

// excuseEditedMoves finds files whose text is now in new ones: those that one call
// has moved and edited a little, split up, or joined.
func (l *Look) excuseEditedMoves(ctx context.Context, lost []*Change, texts *comparer) {
	const mostCompared = 50
	var created []*Change
	for _, c := range l.Changes {
		if c.Before.Kind == store.Missing && c.After.Kind == store.File && c.from == nil {
			created = append(created, c)
		}
	}
	if len(lost) == 0 || len(created) == 0 || len(created) > mostCompared || len(lost) > mostCompared {
		return
	}
	// Each piece of new text can account for only one that was lost.
	unclaimed := make([]sketch, len(created))
	for i, c := range created {
		unclaimed[i] = texts.ofFile(c.Path)
	}
	for _, c := range lost {
		if c.Before.Kind != store.File {
			continue
		}
		before := texts.ofVersion(ctx, c.Before, "")
		missing := before.without(texts.ofFile(c.Path))
		size := c.After.Size
		left := slices.Clone(unclaimed)
		var heirs []*Change
		for i, place := range created {
			if len(missing) > 0 && missing.keptIn(left[i]) >= aPart {
				missing, left[i] = missing.without(left[i]), left[i].without(missing)
				size += place.After.Size
				heirs = append(heirs, place)
			}
		}
		// Of a large file only the start has been compared.
		cutShort := c.Before.Size > sketched && float64(size) < nearlyAll*float64(c.Before.Size)
		if len(heirs) == 0 || cutShort || before.keptIn(missing) > 1-nearlyAll {
			continue
		}
		c.Loss = store.NoLoss
		unclaimed = left
		for _, place := range heirs {
			place.cameFrom(c)
		}
	}
}

// wasRepacked reports whether a deleted file has been compressed or unpacked. gzip and
// its like change the name by an ending, and give the new file the old one's time.
func (l *Look) wasRepacked(c *Change) bool {
	if c.Loss != store.Deleted {
		return false
	}
	for ending := range strings.FieldsSeq(".gz .bz2 .xz .zst .lz4 .lz .br") {
		other, wasPacked := strings.CutSuffix(c.Path, ending)
		if !wasPacked {
			other += ending
		}
		heir := l.changed[other]
		if heir == nil || heir.After.Kind != store.File || heir.After.Size == 0 {
			continue
		}
		if time.Duration(heir.After.Modified-c.Before.Modified).Abs() < time.Second {
			heir.cameFrom(c)
			return true
		}
	}
	return false
}
