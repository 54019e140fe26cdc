package inline

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// argumentParser is what a program has told Python's argparse, whichever parser it told.
type argumentParser struct {
	arguments []declaredArgument
	// hasSubcommands means that an operand's place does not tell which argument it is.
	hasSubcommands bool
}

// declaredArgument is one call of add_argument.
type declaredArgument struct {
	// names are an option's spellings, or an operand's one name.
	names    []string
	settings value
}

func (a declaredArgument) isOption() bool { return strings.HasPrefix(a.names[0], "-") }

func (a declaredArgument) setting(name string) string {
	v, _ := value{fields: a.settings.fields}.option(name)
	return v.text
}

func (a declaredArgument) takesValue() bool {
	return a.isOption() && !wordlist.Has("store_true store_false store_const append_const count", a.setting("action"))
}

// attribute is the name under which the program finds the argument.
func (a declaredArgument) attribute() string {
	if dest := a.setting("dest"); effect.Known(dest) {
		return dest
	}
	long := slices.IndexFunc(a.names, func(name string) bool { return strings.HasPrefix(name, "--") })
	return strings.ReplaceAll(strings.TrimLeft(a.names[max(long, 0)], "-"), "-", "_")
}

// parserMethod follows a method of an ArgumentParser, and is false for any other.
func (in *interp) parserMethod(name string, args value) (value, bool) {
	p := &in.parser
	switch {
	case name == "add_subparsers":
		p.hasSubcommands = true
	case name == "add_argument" && len(args.items) > 0 && len(p.arguments) < maxChoices:
		p.arguments = append(p.arguments, declaredArgument{command.Texts(args.words()), args})
	case name == "parse_args" && len(args.items) == 0:
		return p.parse(in.vars["sys.argv"]), true
	default:
		return value{}, false
	}
	return unknown(), true
}

// parse gives each argument its value from the command line, or else its default.
func (p *argumentParser) parse(argv value) value {
	namespace := unknown()
	given := listOf(argv.from(1)...).words()
	if argv.shape != list || slices.ContainsFunc(given, func(w command.Word) bool { return effect.StartsWithHole(w.Text) }) {
		return namespace // an unknown word could be any option
	}
	var flags command.Flags
	for _, a := range p.arguments {
		if a.takesValue() {
			flags.Valued += " " + strings.Join(a.names, " ")
		} else if a.isOption() {
			flags.Long += " " + strings.Join(a.names, " ")
		}
	}
	parsed := flags.Parse(given)
	operands := parsed.Operands
	for _, a := range p.arguments {
		names := strings.Join(a.names, " ")
		isList := wordlist.Has("+ *", a.setting("nargs")) || a.setting("action") == "append"
		var words []command.Word
		switch {
		case a.isOption():
			words = parsed.Values(names)
		case p.hasSubcommands:
			continue
		case isList:
			words, operands = operands, nil
		case len(operands) > 0:
			words, operands = operands[:1], operands[1:]
		}
		namespace.fields = append(namespace.fields, field{a.attribute(), a.valueOf(words, isList, parsed.Has(names))})
	}
	return namespace
}

func (a declaredArgument) valueOf(words []command.Word, isList, isGiven bool) value {
	settings := value{fields: a.settings.fields}
	if a.isOption() && !a.takesValue() {
		flag := unknown()
		switch a.setting("action") {
		case "store_true":
			flag.truth = effect.TruthOf(isGiven)
		case "store_false":
			flag.truth = effect.TruthOf(!isGiven)
		}
		return flag
	}
	converted := func(v value) value { return v }
	if kind, _ := settings.option("type"); strings.HasSuffix(kind.name, "Path") {
		converted = value.asPath
	}
	if len(words) == 0 {
		fallback, _ := settings.option("default")
		if fallback.shape == list {
			return fallback
		}
		return converted(fallback)
	}
	all := listOf()
	for _, w := range words {
		all.items = append(all.items, converted(value{text: w.Text, glob: w.Glob}))
	}
	if isList {
		return all
	}
	return all.items[len(all.items)-1]
}
