// Package effect is the vocabulary that the guards' parts share: what a call
// would do, to what, and under which rule that is stopped. Parsers produce
// effects, and the policy, undo and the formatter consume them.
package effect

// Kind is what an effect does to its target.
type Kind string

// The kinds of effect.
const (
	Delete    Kind = "delete"
	Overwrite Kind = "overwrite" // replaces the content, or creates the file
	Edit      Kind = "edit"      // changes the content in place
	Append    Kind = "append"
	Touch     Kind = "touch" // creates an empty file if there is none
	MakeDir   Kind = "mkdir"
	Move      Kind = "move"   // Target to Dest, or into Dest if that is a folder
	Copy      Kind = "copy"   // as Move
	Link      Kind = "link"   // a symlink at Dest that points to Target
	Mirror    Kind = "mirror" // deletes what Dest has and Target lacks
	Read      Kind = "read"   // shows the content to the model
	Send      Kind = "send"   // sends the content off the machine
	Reown     Kind = "reown"  // changes owner or mode
	Git       Kind = "git"
	Hazard    Kind = "hazard" // breaks Rule, whatever the disk holds
)

// Effect is one thing that a call would do.
type Effect struct {
	Kind   Kind
	Target Target
	Dest   Target
	Site   Site

	// Recursive, on an Overwrite or Edit, marks an archive of all of its Sources.
	Recursive bool
	// Erase marks a delete whose purpose is that no copy remains, as by shred.
	Erase bool
	// Trash marks a delete that leaves the file in the system's recycle bin.
	Trash bool
	// Mode marks a Reown that changes permissions and leaves the owner's alone.
	Mode bool
	// NoClobber marks a move or copy that keeps an existing Dest.
	NoClobber bool
	// MakesDest marks a copy that creates the folder Dest if it is missing.
	MakesDest bool
	// Onto marks a move, copy or link for which Dest is the new name even if
	// it is a folder.
	Onto bool
	// Text is what an Overwrite or Append writes, with holes; "" if unknown.
	Text string
	// Sources are the files whose content an Overwrite or Append writes.
	Sources []Target

	// Rule and What describe a Hazard. What completes "the command would …".
	Rule *Rule
	What string

	Git *GitOp
}

// Target is a path that an effect acts on.
type Target struct {
	// Path is in the form of package fspath. It may hold holes, and starts
	// with one if its folder is unknown.
	Path string
	// Glob marks Path as a doublestar pattern.
	Glob bool
	// Many marks a path picked by a wildcard or a search, and not by name.
	Many bool
	// Slash marks a path written with a trailing slash, which follows a link.
	Slash bool
	// Select narrows Path to what a search, such as find, picks.
	Select *Selection
	// ReadOnly marks a path that is reached through a read-only mount.
	ReadOnly bool
	// Query narrows a Read to the files in which a search finds something. If
	// Path is a folder, the search goes through it.
	Query *Query
	// Machine is where the path lies, or nil for this machine.
	Machine *Machine
	// Shown is the target as the command spells it.
	Shown string
}

// Selection picks entries from a tree, as find does.
type Selection struct {
	// Root is the folder searched, in the form of package fspath. It may be
	// a pattern if RootGlob is set.
	Root     string
	RootGlob bool
	// Pick says whether an entry is selected and whether the search goes on
	// below it. A test that cannot be evaluated must count as selecting.
	Pick func(Entry) (selected, descend bool)
	// All marks a search that tests no names, and so takes all of Root.
	All bool
}

// Entry is a file or folder that a search meets.
type Entry struct {
	Rel   string // below the root; "" for the root itself
	Path  string
	Depth int
	Type  FileType
}

// FileType is what a path is, without following a final symlink.
type FileType uint8

// The file types.
const (
	Missing FileType = iota
	File
	Dir
	Symlink
	Special
)

// Query is what a search of files' content looks for.
type Query struct {
	// Shows reports whether the search would print any of a file, given its
	// name and content.
	Shows func(name string, content func() string) bool
	// Mild marks a search for settings, such as a port, and not for secrets. Then
	// only a line that looks like more than that counts as showing.
	Mild bool
}

// Machine is a computer or container other than the one that the guard is on.
// No fact about the local disk applies to it.
type Machine struct {
	Name string
	// Throwaway marks a fresh container, whose own files are worth nothing.
	Throwaway bool
	Mounts    []Mount
}

// Mount is a folder of a container that is stored somewhere else.
type Mount struct {
	Inside  string
	Outside Target
	// ReadOnly mounts can be read through, and not changed.
	ReadOnly bool
}

// Site is where in a call an effect comes from.
type Site struct {
	// Command is the simple command, as it is written.
	Command string
	// Script and Line place the command in a file that the call runs.
	Script string
	Line   int
	// Lenient marks the inside of a project's script, where only a definite
	// loss counts.
	Lenient bool
	// Background marks a command that may still be running when the call ends.
	Background bool
	// Branch is the condition that the command runs under; nil for always.
	Branch *Branch
}

// StoredSecret is the Path of a secret that is in no file, such as the token
// that "gh auth token" prints. The target's Shown describes it.
const StoredSecret = "secret:"
