package command

import (
	"slices"
	"strings"

	"hookbelt/internal/sys/wordlist"
)

// Flags describes a program's options. Lists are separated by spaces. Options
// that are not listed are still parsed, as taking no value.
type Flags struct {
	// Valued lists the options that take a value: "-f --file".
	Valued string
	// Attached lists short options whose value is optional, and so must be
	// joined to them, like sed's -i.
	Attached string
	// Long lists further long options. If it is set, a long option may be
	// abbreviated to a prefix, as in GNU programs and git.
	Long string
	// Ordered ends the options at the first operand, as a wrapper does.
	Ordered bool
	// Whole reads -abc as one option, as Go programs do, and not as three.
	Whole bool
}

// Option is one option as given, with any abbreviation written out.
type Option struct {
	Name  string
	Value Word
}

// Parsed is a command line split into options and operands.
type Parsed struct {
	Options  []Option
	Operands []Word
	// Dashes is the number of operands before "--", or -1 if there is none.
	Dashes int
}

// Parse splits args, which do not include the program.
func (f Flags) Parse(args []Word) Parsed {
	p := Parsed{Dashes: -1}
	for len(args) > 0 {
		w, rest := args[0], args[1:]
		isOption := len(w.Text) > 1 && w.Text[0] == '-'
		switch {
		case w.Text == "--":
			p.Dashes = len(p.Operands)
			p.Operands = append(p.Operands, rest...)
			return p
		case isOption && (f.Whole || w.Text[1] == '-'):
			args = f.long(&p, w, rest)
		case isOption:
			args = f.short(&p, w, rest)
		case f.Ordered:
			p.Operands = args
			return p
		default:
			p.Operands = append(p.Operands, w)
			args = rest
		}
	}
	return p
}

// Resume drops the first operand of an Ordered parse, such as a subcommand, and
// reads the options that follow it too.
func (f Flags) Resume(p Parsed) Parsed {
	next := f.Parse(p.Operands[1:])
	next.Options = append(p.Options, next.Options...)
	return next
}

// long reads --name, --name=value or --name value, and returns the words that are left.
func (f Flags) long(p *Parsed, w Word, rest []Word) []Word {
	name, text, joined := strings.Cut(w.Text, "=")
	o := Option{Name: f.unabbreviated(name)}
	if joined {
		o.Value = w.WithText(text)
	} else if len(rest) > 0 && wordlist.Has(f.Valued, o.Name) {
		o.Value, rest = rest[0], rest[1:]
	}
	p.Options = append(p.Options, o)
	return rest
}

// unabbreviated takes the first option that name is a prefix of. The program
// itself refuses an ambiguous one, so the choice cannot hide an effect.
func (f Flags) unabbreviated(name string) string {
	if f.Long == "" || wordlist.Has(f.Long, name) || wordlist.Has(f.Valued, name) {
		return name
	}
	return Completed(f.Long+" "+f.Valued, name)
}

// Completed is the first word of a list that starts with prefix, or else the prefix.
func Completed(list, prefix string) string {
	for full := range strings.SplitSeq(list, " ") {
		if strings.HasPrefix(full, prefix) {
			return full
		}
	}
	return prefix
}

// short reads a cluster such as -rf or -ofile, and returns the words that are left.
func (f Flags) short(p *Parsed, w Word, rest []Word) []Word {
	const longestCluster = 64
	for i := 1; i < min(len(w.Text), longestCluster); i++ {
		o := Option{Name: "-" + w.Text[i:i+1]}
		joined := w.Text[i+1:]
		valued := wordlist.Has(f.Valued, o.Name)
		switch {
		case joined != "" && (valued || wordlist.Has(f.Attached, o.Name)):
			o.Value = w.WithText(joined)
			p.Options = append(p.Options, o)
			return rest
		case valued && len(rest) > 0:
			o.Value, rest = rest[0], rest[1:]
		}
		p.Options = append(p.Options, o)
	}
	return rest
}

// Has reports whether any of the named options was given.
func (p Parsed) Has(names string) bool {
	_, ok := p.Value(names)
	return ok
}

// Value is the value of the last of the named options.
func (p Parsed) Value(names string) (Word, bool) {
	values := p.Values(names)
	return At(values, len(values)-1), values != nil
}

// Values is the value of each of the named options, in order.
func (p Parsed) Values(names string) []Word {
	var values []Word
	for _, o := range p.Options {
		if wordlist.Has(names, o.Name) {
			values = append(values, o.Value)
		}
	}
	return values
}

// Enabled reports whether one of the options on was given, with none of the
// options off after it.
func (p Parsed) Enabled(on, off string) bool {
	for _, o := range slices.Backward(p.Options) {
		if wordlist.Has(on, o.Name) || wordlist.Has(off, o.Name) {
			return wordlist.Has(on, o.Name)
		}
	}
	return false
}

// Operand is the text of the operand i, or "" if there are fewer.
func (p Parsed) Operand(i int) string { return At(p.Operands, i).Text }
