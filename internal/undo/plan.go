package undo

import (
	"hookbelt/internal/undo/store"
)

// Plan is what a restore would do, or what it did.
type Plan struct {
	// Entries are those that it takes versions from, newest first.
	Entries []*store.Entry
	// Turns is the number of turns that it takes back, if it is such a plan.
	Turns int
	// Steps are the things that differ from the disk, sorted by their paths.
	Steps []*Step
	// ID is the restore's own, once it is applied.
	ID string

	history *History
	options Options
	// guessed is set if the user did not say what to restore.
	guessed bool
	// partial is set if it takes only some paths of its entries.
	partial bool
	// removes is set if it also takes away what its entries created.
	removes bool
}

// Step gives one thing its earlier version. That is the change's Before, and
// After is what should be there now.
type Step struct {
	store.Change
	Entry *store.Entry
	Now   store.Version

	// Left says why the thing is left alone, or is "".
	Left Reason
	// Shared is set if someone else changed the file between two of the turns'
	// calls. The step then goes back only to that version.
	Shared bool
	// Branch is the branch made for commits whose own branch has moved on.
	Branch string
	// Err is why the step cannot be taken, or failed.
	Err error

	// hasIndex is set for a database beside which lies the index of a journal.
	hasIndex bool
	// madeByGit is set for the .git file of a worktree that git has registered again.
	madeByGit bool
}

// Reason is why a step is not taken without --force. It follows the thing's name.
type Reason string

// The reasons.
const (
	ChangedSince Reason = "has changed since"
	MaybeUsers   Reason = "may be your own change, as the call never reported back"
	HoldsMore    Reason = "is now a folder with other files in it"
	BroughtIn    Reason = "is older than the turn, and may be nowhere else"
	WithDatabase Reason = "belongs to a database that has changed since"
)

// Due reports whether the step is to be taken, or was.
func (s *Step) Due() bool { return s.Left == "" && s.Err == nil }

// Removes reports whether the step takes something away.
func (s *Step) Removes() bool { return s.Before.Kind == store.Missing }

func (h *History) plan(o Options, entries ...*store.Entry) *Plan {
	return &Plan{Entries: entries, history: h, options: o}
}

func (p *Plan) add(e *store.Entry, changes []store.Change) {
	for _, c := range changes {
		p.Steps = append(p.Steps, &Step{Change: c, Entry: e})
	}
}
