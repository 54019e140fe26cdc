package unix

import (
	"regexp"
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// always is for a program that writes nothing, whatever it is given.
var always = &command.Reading{}

// showsDate is false for an operand that is no format, since that sets the clock.
func showsDate(_ *command.Call, p command.Parsed) bool {
	return p.Only("-u -I -R") && len(p.Operands) <= 1 && (len(p.Operands) == 0 || strings.HasPrefix(p.Operand(0), "+"))
}

// noOutputFile is for uniq, which writes to its second operand.
func noOutputFile(c *command.Call, p command.Parsed) bool {
	return len(p.Operands) == 0 || len(p.Operands) == 1 && p.Operand(0) == c.Args[len(c.Args)-1].Text && p.Operands[0].Known()
}

// unconfigured is false if ripgrep takes more options from a file.
func unconfigured(c *command.Call, _ command.Parsed) bool {
	_, configured := c.Var("RIPGREP_CONFIG_PATH")
	return !configured
}

// The parts of a simple sed script, as regular expressions.
const (
	// Seds differ on a slash between brackets, so that is left out.
	sedPattern = `(?:[^/\\\[\n]|\\.|\[\^?[^/\\\[\]\n^]+\])*`
	sedAddress = `(?:\+?\d+|\$|/` + sedPattern + `/)`
	sedPick    = `[pdq=]`
	sedReplace = `s/` + sedPattern + `/(?:[^/\\\n]|\\.)*/[gpI\d]*`
)

// sedPicks reports whether scripts only pick whole lines.
func sedPicks(scripts []command.Word) bool { return sedOnly(scripts, sedPick) }

// sedPrints accepts scripts made of p, d, q, = and s/old/new/, and no others:
// w writes a file and e runs a command.
func sedPrints(c *command.Call, p command.Parsed) bool {
	if !p.Only("-n -e -E -r --quiet --expression") {
		return false
	}
	scripts := p.Values("-e --expression")
	if len(scripts) == 0 {
		scripts = p.Operands[:min(1, len(p.Operands))]
	} else if !strings.HasPrefix(c.Args[1].Text, "-") { // BSD's sed would take this for the script
		return false
	}
	return sedOnly(scripts, sedPick+"|"+sedReplace)
}

// sedOnly reports whether every statement has one of the actions, which include p.
func sedOnly(scripts []command.Word, actions string) bool {
	statement := ` *(?:` + sedAddress + `(?:,` + sedAddress + `)?)? *!?(?:` + actions + `) *`
	script := strings.Join(command.Texts(scripts), ";")
	if strings.Trim(script, "0123456789,;$p") == "" { // the usual case needs no regexp
		return true
	}
	return effect.Known(script) && regexp.MustCompile(`^(?:`+statement+`(?:;|$))+$`).MatchString(script)
}

// findReads looks at every word, even one that may be another's value.
func findReads(c *command.Call, _ command.Parsed) bool {
	for i, w := range c.Args {
		if wordlist.Has("-delete -fprint -fprint0 -fprintf -fls -ok -okdir -execdir", w.Text) {
			return false
		}
		if w.Text != "-exec" {
			continue
		}
		rest := findExpr{args: c.Args[i+1:]}
		if !reads(c, withUnknown(rest.args[:rest.argumentCount("-exec")], "{}")) {
			return false
		}
	}
	return true
}

func xargsReads(c *command.Call, p command.Parsed) bool {
	if !p.Only("-0 -r -t -n -L -P -d -I") || !startsKnown(c, p.Operands) {
		return false
	}
	run := p.Operands
	for _, mark := range p.Values("-I") {
		run = withUnknown(run, mark.Text)
	}
	return len(run) == 0 || reads(c, append(slices.Clip(run), command.Unknown("")))
}

// runsReader is for a wrapper with no options. An assignment after env is no
// program's name, and so is refused.
func runsReader(c *command.Call, p command.Parsed) bool {
	return len(p.Options) == 0 && (len(p.Operands) == 0 || reads(c, p.Operands))
}

func commandReads(c *command.Call, p command.Parsed) bool { return p.Has("-v -V") || runsReader(c, p) }

func timeoutReads(c *command.Call, _ command.Parsed) bool {
	return len(c.Args) > 2 && strings.Trim(c.Args[1].Text, "0123456789.smh") == "" && reads(c, c.Args[2:])
}

// startsKnown reports whether all of c's words before the last ones, rest, are known.
func startsKnown(c *command.Call, rest []command.Word) bool {
	return command.AllKnown(c.Args[:len(c.Args)-len(rest)])
}

// withUnknown puts a hole in the place of each mark.
func withUnknown(words []command.Word, mark string) []command.Word {
	words = slices.Clone(words)
	for i := range words {
		words[i].Text = strings.ReplaceAll(words[i].Text, mark, effect.Hole)
	}
	return words
}

// reads reports whether a command that c runs is sure to change nothing.
func reads(c *command.Call, args []command.Word) bool {
	inner := *c
	inner.Args = args
	inner.Depth++
	return inner.Depth < 4 && c.World.OnlyReads(&inner)
}
