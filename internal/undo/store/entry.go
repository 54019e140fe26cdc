package store

import (
	"cmp"
	"math/rand/v2"
	"strings"
	"time"
)

// Cause is what made an Entry's changes. If the records of one entry differ, the
// greatest holds.
type Cause uint8

// The causes.
const (
	// Outside is the user, or any program that no call is known to have started.
	Outside Cause = iota
	// Unreported is a call that was killed, or runs in the background. The user may
	// have made some of the changes meanwhile.
	Unreported
	// Call is a tool call, from its start to its end.
	Call
	// Restore is "hookbelt undo".
	Restore
	// Forecast is a copy that version 0.1.0 took before a command, which may not have run.
	Forecast
	// Erasure is no change, but an order to forget the paths of its Changes.
	Erasure
)

var causeNames = []string{"outside", "unreported", "call", "restore", "forecast", "erasure"}

func (c Cause) String() string { return causeNames[c] }

// Loss is how a version came to be lost.
type Loss uint8

// The losses.
const (
	NoLoss Loss = iota
	Deleted
	Emptied
	// Replaced is a file of which less than half is left.
	Replaced
	// Reverted is a file that was put back to its committed text.
	Reverted
)

var lossNames = []string{"", "deleted", "emptied", "replaced", "reverted"}

func (l Loss) String() string { return lossNames[l] }

// HeadMove is what became of HEAD while an Entry's changes were made.
type HeadMove uint8

// The moves.
const (
	HeadStayed HeadMove = iota
	// HeadCommitted means that HEAD moved by new commits alone, which change no file.
	HeadCommitted
	// HeadJumped is a switch, a reset, a pull or the like.
	HeadJumped
)

var headNames = []string{"", "committed", "jumped"}

// Extent is how much of the entries that it undid a Restore took on.
type Extent uint8

// The extents.
const (
	// SomePaths is a restore of chosen paths.
	SomePaths Extent = iota
	// Unfinished is a whole restore that was interrupted, or of which a step failed.
	Unfinished
	// AllButChanged is a whole restore that left alone what had changed since.
	AllButChanged
	Everything
)

var extentNames = []string{"", "unfinished", "all-but-changed", "everything"}

// StashRef is the Name of a change to any stash entry.
const StashRef = "refs/stash"

// Change is one thing that changed between two looks.
type Change struct {
	// Path is absolute. For a Staged version it is the file's, for a Ref the top of
	// the work tree, and for a Repository the git folder.
	Path string
	// Name is a Ref's full name, a Staged version's path in the index, or the top of
	// a Repository's work tree.
	Name string
	// GitDir is the git folder that holds the objects of a version that is in git.
	GitDir string

	Before, After Version

	// Loss is set if Before is now neither in the project nor in git.
	Loss Loss
	// Minor marks a loss that nobody is told of, such as that of the agent's own file.
	Minor bool
	// Held is set if git could give Before back.
	Held bool
}

// Kind is the kind of thing that changed.
func (c Change) Kind() Kind { return cmp.Or(c.Before.Kind, c.After.Kind) }

// WorkTree is the top of the work tree of a Staged version, a Ref or a Repository.
func (c Change) WorkTree() string {
	switch c.Kind() {
	case Staged:
		return strings.TrimSuffix(c.Path, "/"+c.Name)
	case Repository:
		return c.Name
	default:
		return c.Path
	}
}

// Serious reports whether the change is a loss that is worth telling.
func (c Change) Serious() bool { return c.Loss != NoLoss && !c.Minor }

// Subject is equal for changes to the same thing.
type Subject struct {
	kind             Kind
	path, name, blob string
}

// Subject is the thing that changed. Stash entries share a name, and differ by their commits.
func (c Change) Subject() Subject {
	switch kind := c.Kind(); kind {
	case Ref:
		return Subject{kind, c.Path, c.Name, c.Before.Blob}
	case Staged, Repository:
		return Subject{kind: kind, path: c.Path}
	default:
		return Subject{path: c.Path}
	}
}

// Entry is the changes of one call or restore, or those found between two calls.
type Entry struct {
	ID    string
	Time  time.Time
	Cause Cause
	// Project is the top of the project, and Family the git folder that its worktrees share.
	Project, Family string

	Session string
	// Turn is equal for the calls that answer one prompt.
	Turn string
	// CallID is Claude Code's id of the call.
	CallID string
	// Command is the command line or the tool, without secrets.
	Command string

	Head HeadMove
	// Gap says why changes may be missing, or is "".
	Gap string

	// Undid lists the entries that a Restore took versions from.
	Undid  []string
	Extent Extent

	// Changes are all of the changes, or the weightiest few: see Store.Complete.
	Changes []Change
	// Count is the number of changes, and Size the bytes of their earlier versions.
	Count int
	Size  int64
	// list is the content that holds all of the changes, if Changes does not.
	list string
}

// NewID makes an entry's ID, from letters that cannot be mistaken for digits and
// with no vowels to spell words.
func NewID() string { return idFrom(rand.IntN) }

func idFrom(randomBelow func(int) int) string {
	const alphabet = "23456789bcdfghjkmnpqrstvwxz"
	id := make([]byte, 8)
	for i := range id {
		id[i] = alphabet[randomBelow(len(alphabet))]
	}
	return string(id)
}

// SetChanges gives the entry all of its changes.
func (e *Entry) SetChanges(changes []Change) {
	e.Changes = changes
	e.Count = len(changes)
	e.list = ""
	e.Size = 0
	pack := "" // the refs that one look has missed share a pack, and follow one another
	for _, c := range changes {
		if c.Before.Kind != Ref || c.Before.Name != pack {
			e.Size += c.Before.Size
		}
		if c.Before.Kind == Ref {
			pack = c.Before.Name
		}
	}
}

func (e *Entry) encode() []byte {
	var line Line
	line.Text(e.ID)
	line.Number(e.Time.UnixNano())
	line.Text(e.Cause.String(), e.Project, e.Family, e.Session, e.Turn, e.CallID, e.Command, headNames[e.Head], e.Gap)
	line.List(e.Undid)
	line.Text(extentNames[e.Extent], e.list)
	line.Number(int64(e.Count), e.Size)
	encodeChanges(&line, e.Changes)
	return line.Sealed()
}

func decodeEntry(f *Fields) *Entry {
	e := new(Entry)
	e.ID = f.Text()
	e.Time = time.Unix(0, f.Number())
	e.Cause = Cause(f.oneOf(causeNames))
	e.Project = f.Text()
	e.Family = f.Text()
	e.Session = f.Text()
	e.Turn = f.Text()
	e.CallID = f.Text()
	e.Command = f.Text()
	e.Head = HeadMove(f.oneOf(headNames))
	e.Gap = f.Text()
	e.Undid = f.List()
	e.Extent = Extent(f.oneOf(extentNames))
	e.list = f.Text()
	e.Count = int(f.Number())
	e.Size = f.Number()
	e.Changes = decodeChanges(f)
	return e
}

func encodeChanges(line *Line, changes []Change) {
	line.Number(int64(len(changes)))
	for _, c := range changes {
		line.Text(c.Path, c.Name, c.GitDir, c.Loss.String())
		line.Flag(c.Minor, c.Held)
		c.Before.encode(line)
		c.After.encode(line)
	}
}

func decodeChanges(f *Fields) []Change {
	changes := make([]Change, f.Number())
	for i := range changes {
		c := &changes[i]
		c.Path = f.Text()
		c.Name = f.Text()
		c.GitDir = f.Text()
		c.Loss = Loss(f.oneOf(lossNames))
		c.Minor = f.Flag()
		c.Held = f.Flag()
		c.Before = decodeVersion(f)
		c.After = decodeVersion(f)
	}
	return changes
}
