package store

import (
	"cmp"
	"hash/crc32"
	"math/rand/v2"
	"slices"
)

// A call has several records if other looks were taken while it ran. Readers see
// them as one entry. That has room for only one earlier version of each thing, so
// the other versions go to an entry of their own, and none is out of reach.

// Join makes one change of all those to the same thing, from its first version to its last.
func Join(changes []Change) []Change {
	joined, _ := join(changes)
	return joined
}

// join is Join that also returns the changes whose earlier version it has left out.
func join(changes []Change) (joined, leftOut []Change) {
	joined = make([]Change, 0, len(changes))
	places := make(map[Subject]int, len(changes))
	for _, c := range changes {
		i, seen := places[c.Subject()]
		if !seen {
			places[c.Subject()] = len(joined)
			joined = append(joined, c)
			continue
		}
		var rest Change
		joined[i], rest = joinTwo(joined[i], c)
		hasBytes := rest.Before.Kind != Missing && rest.Before.Kind != Folder
		if hasBytes && !rest.Before.Same(joined[i].Before) {
			rest.Loss = NoLoss // or plain undo would bring back what was there only in passing
			leftOut = append(leftOut, rest)
		}
	}
	return slices.DeleteFunc(joined, func(c Change) bool { return c.Kind() == Missing }), leftOut
}

// joinTwo returns the whole change, and the one whose earlier version that lacks.
func joinTwo(first, next Change) (whole, rest Change) {
	// The user may have saved the file while the call ran. That is then the version to bring back.
	wasEdited := first.Loss == NoLoss && first.Before.Kind == File && first.After.Kind == File
	if wasEdited && next.Loss != NoLoss && !first.Before.SameContent(next.After) {
		return next, first
	}
	first.After = next.After
	// A later loss takes the first version along, unless git has that or there was none.
	if first.Loss == NoLoss && !first.Held && first.Before.Kind != Missing {
		first.Loss, first.Minor = next.Loss, next.Minor
	}
	if first.Before.Same(first.After) {
		first.Loss = NoLoss
	}
	return first, next
}

// absorb adds a later record of the same call. Both must be complete. It returns
// an entry with the versions that are left out, or nil.
func (e *Entry) absorb(later *Entry) *Entry {
	changes, leftOut := join(slices.Concat(e.Changes, later.Changes))
	if e.Cause == Call && later.Cause == Call {
		// The second record is that of the formatter, which changes nothing but the layout.
		leftOut = slices.DeleteFunc(leftOut, func(c Change) bool { return c.After.Kind == File })
	}
	head := max(e.Head, later.Head)
	gap := cmp.Or(e.Gap, later.Gap)
	if later.Cause >= e.Cause {
		*e = *later
	}
	e.Head, e.Gap = head, gap
	e.SetChanges(changes)
	if len(leftOut) == 0 {
		return nil
	}
	rest := &Entry{ID: later.spareID(), Time: later.Time, Cause: Outside, Project: e.Project, Family: e.Family}
	rest.SetChanges(leftOut)
	return rest
}

// isOverBefore reports whether a record blames a call for what came after its end.
// That happens if the hook was killed between writing the call's record and removing its note.
func (e *Entry) isOverBefore(later *Entry) bool { return e.Cause == Call && later.Cause < Call }

// setApartFrom makes such a record an entry of its own, without what the call's has already.
func (e *Entry) setApartFrom(call *Entry) {
	recorded := map[Subject]Change{}
	for _, c := range call.Changes {
		recorded[c.Subject()] = c
	}
	e.ID = e.spareID()
	e.SetChanges(slices.DeleteFunc(e.Changes, func(c Change) bool {
		known, ok := recorded[c.Subject()]
		return ok && known.Before.Same(c.Before) && known.After.Same(c.After)
	}))
}

// spareID is a second ID for a record, which is the same for every reader.
func (e *Entry) spareID() string {
	seed := rand.NewPCG(uint64(e.Time.UnixNano()), uint64(crc32.ChecksumIEEE([]byte(e.ID))))
	return idFrom(rand.New(seed).IntN)
}
