package effect

// Secret is a known value or a vendor's token, as it stands in a text.
type Secret struct {
	// Name says which secret, such as API_KEY. Only the name may be told.
	Name, Value string
	// At is where it starts in the text.
	At int
	// Stock marks a value that anyone would guess, such as "postgres".
	Stock bool
}

// Variable is one assignment of an env file.
type Variable struct {
	Name, Value string
	// Secret is false for a value that is evidently harmless, such as a port.
	Secret bool
}

// Version is the content of a file that git is about to stage or to push.
type Version struct {
	Path string
	// New marks a file that is to be staged and is in no commit.
	New bool
	// Text reads the content.
	Text func() string
	// Before reads what the last commit, or for a push the remote, has of the file already.
	Before func() string
}

// Replacement is one change of text by a file tool.
type Replacement struct {
	Old, New string
	All      bool
}
