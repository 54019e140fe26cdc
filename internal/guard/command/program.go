package command

import (
	"strings"

	"hookbelt/internal/sys/wordlist"
)

// Table is a list of programs. Its rows are plain values, so it costs nothing
// at start-up. Package programs looks names up in all the tables.
type Table []Program

// Program is one row of a Table: all that the guard knows of a program. A row
// with neither Run nor As describes a program that has no effects.
type Program struct {
	// Names lists the program's names in lower case. Pattern matches any that
	// cannot be listed, such as mkfs.ext4.
	Names, Pattern string
	Traits         Trait
	// Everyday lists the Names that say nothing when they turn up in text, such
	// as "pass". Those never count as Destructive.
	Everyday string
	// Reads describes the calls that are sure to change nothing. If it is nil, none is.
	Reads *Reading

	// Run follows a program that needs a function of its own. It is given the
	// arguments as Flags splits them.
	Run   func(*Call, Parsed) Stream
	Flags Flags
	// As follows a program that is one of a kind, such as a wrapper like sudo.
	As Follower
}

// Trait is a set of facts that hold for every call of a program.
type Trait uint8

const (
	// Destructive marks a program whose name alone is a reason for care, in text
	// that cannot be read.
	Destructive Trait = 1 << iota
	// Predictable marks a program of which all that it does to files is known.
	Predictable
	// Versioned marks a program whose name may end in a version: python3.12.
	Versioned
)

// Follower reports the effects of a call and returns its output. It returns
// false to leave the call to the next row with that name. That is how "npm exec"
// is a wrapper's, "npm unpublish" a service's and "npm test" a task runner's.
type Follower interface {
	Follow(*Call) (Stream, bool)
}

// FollowFunc is a function as a Follower.
type FollowFunc func(*Call) (Stream, bool)

// Follow calls f.
func (f FollowFunc) Follow(c *Call) (Stream, bool) { return f(c) }

// Follow makes a row a Follower, whichever of Run and As it has.
func (p *Program) Follow(c *Call) (Stream, bool) {
	switch {
	case p.As != nil:
		return p.As.Follow(c)
	case p.Run != nil:
		return p.Run(c, p.Flags.Parse(c.Args[1:])), true
	}
	return Opaque(), true
}

// Named reports whether name, as Call.Program gives it, is one of the program's.
func (p *Program) Named(name string) bool {
	if p.Traits&Versioned != 0 {
		name = strings.TrimRight(name, "0123456789.")
	}
	return wordlist.Has(p.Names, name) || p.Pattern != "" && Match(p.Pattern, name)
}
