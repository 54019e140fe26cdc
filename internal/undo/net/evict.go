package net

import (
	"cmp"
	"slices"
	"time"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/undo/store"
)

// Percentages of the limit for all copies.
const (
	// A store fuller than evictFrom gives up copies until it is down to evictTo.
	evictFrom, evictTo = 85, 70
	// From warnFrom the user is told which last copies would go next.
	warnFrom = 75
	// oneFile is what the older versions of one large file may take.
	oneFile = 5
	// oneDelete is what the links of one call's losses may take, before they get a reprieve instead.
	oneDelete = 50
)

// reprieve is how long a delete that is too big for the store can be undone. Its
// files are hard links or clones, so they take no room that they did not take before.
const reprieve = 24 * time.Hour

// value ranks copies. The least valuable go first.
type value uint8

const (
	// superseded is an older version that was no loss.
	superseded value = iota
	// overwritten is a lost version of a file that still exists.
	overwritten
	// lastCopy is all that is left of a deleted file, a branch, a stash or a repository.
	lastCopy
)

// copyOf is a thing in the store that only the history needs.
type copyOf struct {
	thing string
	value value
	// change is its most valuable use, and entry its newest.
	change *store.Change
	entry  *store.Entry
	// age is the number of copies that are newer.
	age  int
	uses []*store.Version
}

// copies lists what can be given up, newest first.
func (s *sweeper) copies() (all []*copyOf) {
	pinned := s.pinned()
	byThing := map[string]*copyOf{}
	hasLater := map[store.Subject]bool{}
	for _, e := range slices.Backward(s.entries) {
		for i := range e.Changes {
			change := &e.Changes[i]
			thing := s.thingOf(change.Before)
			if thing == "" || pinned[thing] {
				continue
			}
			c := byThing[thing]
			if c == nil {
				c = &copyOf{thing: thing, change: change, entry: e, age: len(all)}
				byThing[thing] = c
				all = append(all, c)
			}
			c.uses = append(c.uses, &change.Before)
			if v := valueOf(change, hasLater[change.Subject()]); v > c.value {
				c.value, c.change = v, change
			}
			hasLater[change.Subject()] = true
		}
	}
	return all
}

func valueOf(c *store.Change, hasLater bool) value {
	isGone := c.Kind() != store.File || !files.Exists(c.Path)
	switch {
	case c.Loss != store.NoLoss && isGone && !hasLater:
		return lastCopy
	case c.Serious():
		return overwritten
	}
	return superseded
}

// evict takes copies out of the records until the rest fit.
func (s *sweeper) evict(starved bool) {
	s.size = s.used(s.needed())
	s.readWarnings()
	defer s.saveWarnings()
	var lesser, last []*copyOf
	for _, c := range s.thin(s.reprieveHuge(s.copies())) {
		if c.value == lastCopy {
			last = append(last, c)
		} else {
			lesser = append(lesser, c)
		}
	}

	// Of equal value the big go first, since that costs the fewest versions, and then the old.
	// A version counts as no smaller than the later ones, or a file that grows would lose its newest first.
	weights := map[*copyOf]int64{}
	largest := map[string]int64{}
	for _, c := range lesser {
		largest[c.change.Path] = max(largest[c.change.Path], s.spaceOf(c.thing))
		weights[c] = largest[c.change.Path]
	}
	slices.SortFunc(lesser, func(a, b *copyOf) int {
		return cmp.Or(cmp.Compare(a.value, b.value), cmp.Compare(weights[b], weights[a]), cmp.Compare(b.age, a.age))
	})
	isFull := starved || s.size > s.share(evictFrom)
	var spare int64
	for _, c := range lesser {
		if isFull && s.size > s.share(evictTo) {
			s.drop(c)
		} else {
			spare += s.spaceOf(c.thing)
		}
	}
	if s.size > s.share(evictFrom) {
		s.dropIdleInventories()
	}
	s.warnOfNext(s.dropLastCopies(last), s.size-spare)
}

func (s *sweeper) drop(c *copyOf) {
	for _, v := range c.uses {
		v.Source, v.Name = store.Nowhere, ""
	}
	s.size -= s.spaceOf(c.thing)
}

// thin keeps a large file that changes with every call, as a database does, from
// filling the store. Its newest earlier version always stays.
func (s *sweeper) thin(copies []*copyOf) []*copyOf {
	taken := map[string]int64{}
	return slices.DeleteFunc(copies, func(c *copyOf) bool {
		space := s.spaceOf(c.thing)
		if c.value != superseded || space < store.Megabyte {
			return false
		}
		isNewest := taken[c.change.Path] == 0
		taken[c.change.Path] += space
		if isNewest || taken[c.change.Path] <= s.share(oneFile) {
			return false
		}
		s.drop(c)
		return true
	})
}

// reprieveHuge sets aside the recent losses that are too big for the store, and
// returns the other copies.
func (s *sweeper) reprieveHuge(copies []*copyOf) []*copyOf {
	isLinked := func(c *copyOf) bool {
		return c.change.Serious() && c.change.Before.Source != store.Copied && time.Since(c.entry.Time).Abs() < reprieve
	}
	linked := map[*store.Entry]int64{}
	for _, c := range copies {
		if isLinked(c) {
			linked[c.entry] += s.spaceOf(c.thing)
		}
	}
	told := map[*store.Entry]bool{}
	return slices.DeleteFunc(copies, func(c *copyOf) bool {
		if !isLinked(c) || linked[c.entry] <= s.share(oneDelete) {
			return false
		}
		if !s.warned[c.thing] && !told[c.entry] {
			told[c.entry] = true
			s.notify(`what was lost with %s takes %s, which is too much for undo.max_total_mb. "hookbelt undo %s" brings it back until %s. `+
				`Until then that room is not free, unless you run "hookbelt undo --purge".`,
				Describe(*c.change, s.Project), termtext.Size(linked[c.entry]), c.entry.ID, c.entry.Time.Add(reprieve).Format("2006-01-02 15:04"))
		}
		s.stillWarned = append(s.stillWarned, c.thing)
		s.size -= s.spaceOf(c.thing)
		s.reprieved += s.spaceOf(c.thing)
		return true
	})
}

// dropIdleInventories gives up the copies of other projects' present files, which
// their next session makes again.
func (s *sweeper) dropIdleInventories() {
	const idle = time.Hour
	byUse := slices.SortedFunc(slices.Values(s.inventories), func(a, b *pinning) int { return a.used.Compare(b.used) })
	for _, p := range byUse {
		if _, inUse := s.seen[p.file]; !inUse && time.Since(p.used) > idle && s.size > s.share(evictTo) {
			s.dropInventory(p)
			s.size = s.used(s.needed()) - s.reprieved
		}
	}
}

// dropLastCopies drops those that the user has been warned of, and others only
// while the store is past its very limit. It returns the rest, in the order in
// which they would go: the agent's own files before the user's, the old before the new.
func (s *sweeper) dropLastCopies(copies []*copyOf) []*copyOf {
	rank := func(c *copyOf) int {
		return slices.Index([]bool{s.warned[c.thing], !c.change.Serious(), true}, true)
	}
	slices.SortFunc(copies, func(a, b *copyOf) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(b.age, a.age)) })
	if s.size <= s.share(evictFrom) {
		return copies
	}
	var unwarned []*copyOf
	for ; len(copies) > 0; copies = copies[1:] {
		c := copies[0]
		mayGo := s.warned[c.thing] && s.heard && s.size > s.share(evictTo)
		if !mayGo && s.size <= s.share(100) {
			break
		}
		if !s.warned[c.thing] {
			unwarned = append(unwarned, c)
		}
		s.drop(c)
	}
	if len(unwarned) > 0 {
		s.notify("its store went over the limit of %d MB, so the last copy of %s has been dropped. Raise undo.max_total_mb in your hookbelt.toml.",
			s.limits.MaxTotalMB, s.namesOf(unwarned))
	}
	return copies
}

// warnOfNext names the last copies that a fuller store would drop. size is what
// the store would take without all lesser copies.
func (s *sweeper) warnOfNext(copies []*copyOf, size int64) {
	nearlyFull := size > s.share(warnFrom)
	var next []*copyOf
	for _, c := range copies {
		isNext := nearlyFull && size > s.share(evictTo-(evictFrom-warnFrom))
		if !isNext && !s.warned[c.thing] {
			break
		}
		size -= s.spaceOf(c.thing)
		s.stillWarned = append(s.stillWarned, c.thing)
		if !s.warned[c.thing] {
			next = append(next, c)
		}
	}
	if len(next) > 0 {
		s.notify(`its store is nearly full, and will soon drop the last copy of %s. To keep it, restore it with "hookbelt undo PATH", `+
			"or raise undo.max_total_mb in your hookbelt.toml.", s.namesOf(next))
	}
}

func (s *sweeper) namesOf(copies []*copyOf) string {
	var names []string
	for _, c := range copies {
		names = append(names, Describe(*c.change, s.Project))
	}
	return FirstOf(names, 12)
}
