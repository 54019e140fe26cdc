// Package subcommand finds a subcommand, such as "volume rm", in a command
// line without knowing the program's options. Cloud CLIs have hundreds of them
// and gain more with each release, so a word that follows an option is simply
// allowed to be that option's value.
package subcommand

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// Match reports whether args, which do not include the program, begin with
// the subcommand pattern. It returns the arguments after the last word matched.
//
// A pattern is words separated by spaces. A word lists alternatives with "|",
// and each may hold wildcards. The word "..." stands for any command groups, as
// in "... delete", and "$" at the end says that no further word of the subcommand
// follows. The empty pattern matches every command line.
func Match(pattern string, args []command.Word) (rest []command.Word, ok bool) {
	// A lone * would take the "prod" of "--profile prod ec2", so it first passes
	// over possible values and unknown words. The second try is for "--debug ec2".
	if rest, ok = match(pattern, args, false); ok {
		return rest, true
	}
	if wordlist.Has(pattern, "*") {
		return match(pattern, args, true)
	}
	return nil, false
}

func match(pattern string, args []command.Word, eager bool) (rest []command.Word, ok bool) {
	inGroups := false
	for want := range strings.FieldsSeq(pattern) {
		if want == "..." {
			inGroups = true
			continue
		}
		if want == "$" {
			next := command.At(args, 0)
			return args, len(args) == 0 || IsOption(next.Text) || !next.Known()
		}
		if args, ok = seek(want, args, inGroups, eager); !ok {
			return nil, false
		}
		inGroups = false
	}
	return args, true
}

// otherVerbs end the command groups. What follows one is a name, even if it is
// spelled "delete".
const otherVerbs = "help list ls get describe show create new add update set read ssh scp exec generate call invoke diff output restart tail"

func seek(want string, args []command.Word, inGroups, eager bool) ([]command.Word, bool) {
	mayBeValue := false
	for i, arg := range args {
		switch text := arg.Text; {
		case IsOption(text):
			mayBeValue = !strings.Contains(text, "=")
		case text == effect.Hole && (want != "*" || !eager):
			mayBeValue = false // a variable that holds options, or an option's value
		case want == "*" && mayBeValue && (!eager || i+1 < len(args) && IsOption(args[i+1].Text)):
			mayBeValue = false
		case Is(want, text):
			return args[i+1:], true
		case mayBeValue:
			mayBeValue = false
		case !inGroups || wordlist.Has(otherVerbs, text) || wordlist.HasAnyPrefix(text, "list-", "get-", "describe-", "show-"):
			return nil, false
		}
	}
	return nil, false
}

// IsOption reports whether an argument starts with a dash and is not one.
func IsOption(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

// Is reports whether text matches one word of a pattern.
func Is(word, text string) bool {
	for alternative := range strings.SplitSeq(word, "|") {
		if command.Match(alternative, text) {
			return true
		}
	}
	return false
}
