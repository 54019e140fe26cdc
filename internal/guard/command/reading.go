package command

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// Reading describes the calls of a program that only read: they change no file
// and run nothing that might. The zero value covers every call.
type Reading struct {
	// Names narrows it to some of the row's names.
	Names string
	// Unless lists the options with which the program writes, or runs another.
	Unless string
	// If is a further condition. It is given the arguments as the row's Flags split them.
	If func(*Call, Parsed) bool
}

// OnlyReads reports whether c, a call of this program, is sure to change nothing.
func (p *Program) OnlyReads(c *Call) bool {
	r, args := p.Reads, c.Args[1:]
	switch {
	case r == nil || r.Names != "" && !wordlist.Has(r.Names, c.Program()):
		return false
	case r.Unless == "" && r.If == nil:
		return true
	case slices.ContainsFunc(args, mayHideOption) || MayHave(args, r.Unless):
		return false
	}
	return r.If == nil || r.If(c, p.Flags.Parse(args))
}

// mayHideOption is true of "$x" and "-$x", but not of "src/$x" or "--since=$x".
func mayHideOption(w Word) bool {
	name, _, _ := strings.Cut(w.Text, "=")
	if strings.HasPrefix(name, "--") {
		return !effect.Known(name)
	}
	return effect.StartsWithHole(name) || strings.HasPrefix(name, "-") && !w.Known()
}

// MayHave reports whether any argument could be one of the options: whole,
// abbreviated or in a cluster. It errs towards true, since it does not know
// which arguments are the values of other options.
func MayHave(args []Word, options string) bool {
	for _, w := range args {
		name, _, _ := strings.Cut(w.Text, "=")
		isLong := strings.HasPrefix(name, "--")
		for option := range strings.FieldsSeq(options) {
			if isLong && name != "--" && strings.HasPrefix(option, name) {
				return true
			}
			if !isLong && len(option) == len("-o") && strings.HasPrefix(name, "-") && strings.Contains(w.Text, option[1:]) {
				return true
			}
		}
	}
	return false
}

// Only reports whether no option but the named ones was given.
func (p Parsed) Only(names string) bool {
	return !slices.ContainsFunc(p.Options, func(o Option) bool { return !wordlist.Has(names, o.Name) })
}

// AllKnown reports whether no word has a hole. A word with a hole may stand for
// several, so the place of those after it is unknown too.
func AllKnown(words []Word) bool {
	return !slices.ContainsFunc(words, func(w Word) bool { return !w.Known() })
}
