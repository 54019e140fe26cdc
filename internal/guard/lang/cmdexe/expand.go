package cmdexe

import (
	"path"
	"strconv"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/fspath"
)

// expand replaces %name% and a batch file's parameters. cmd does so for a whole
// line or block before it runs any of it, so "set a=x & rd %a%" does not see x.
func (in *interpreter) expand(text string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, "%")
		if out.WriteString(before); !found {
			return out.String()
		}
		value, length := in.reference(rest)
		if !in.call.World.Spend(len(value) / bytesPerStep) {
			return ""
		}
		out.WriteString(value)
		text = rest[length:]
	}
}

// reference reads what follows a percent sign, and returns its value and length.
func (in *interpreter) reference(text string) (string, int) {
	if in.args != nil && text != "" {
		if text[0] == '%' {
			return "%", 1
		}
		if text[0] == '*' {
			return strings.Join(in.args[1:], " "), 1
		}
		if modifiers, name, length := parameterAt(text, "0123456789"); length > 0 {
			return in.modify(command.Lit(command.At(in.args, int(name-'0'))), modifiers).Text, length
		}
	}
	if value, length := in.variableAt(text, '%'); length > 0 {
		return value, length
	}
	return "%", 0
}

// variableAt reads a name, with any :old=new or :~start,length, up to closing.
func (in *interpreter) variableAt(text string, closing byte) (string, int) {
	const longestReference = 256
	length := strings.IndexByte(text[:min(len(text), longestReference)], closing)
	if length <= 0 {
		return "", 0
	}
	name, edit, edited := strings.Cut(text[:length], ":")
	if strings.ContainsAny(name, " \t\n\"\\/&|~") {
		return "", 0
	}
	value := in.lookup(name)
	if edited {
		value = editValue(value, edit)
	}
	return value, length + 1
}

func (in *interpreter) lookup(name string) string {
	if w, ok := winarg.Getenv(&in.call, name); ok {
		return w.Text
	}
	if strings.EqualFold(name, "cd") {
		return in.call.Dir
	}
	if strings.EqualFold(name, "errorlevel") {
		return errorLevel
	}
	if _, cleared := in.env.Set[strings.ToUpper(name)]; cleared && in.args != nil {
		return ""
	}
	return effect.Hole
}

func editValue(value, edit string) string {
	const longestEdited = 8191 // cmd's own limit for a line
	if !effect.Known(value) || len(value) > longestEdited {
		return effect.Hole
	}
	bounds, isSlice := strings.CutPrefix(edit, "~")
	if !isSlice {
		old, replacement, _ := strings.Cut(edit, "=")
		return strings.ReplaceAll(value, old, replacement)
	}
	first, second, limited := strings.Cut(bounds, ",")
	offset := func(number, within string) int {
		n, _ := strconv.Atoi(number)
		if n < 0 {
			n += len(within)
		}
		return min(max(n, 0), len(within))
	}
	if value = value[offset(first, value):]; limited {
		value = value[:offset(second, value)]
	}
	return value
}

// parameterAt reads 1, ~1 or ~dp1, where the last character is one of names.
func parameterAt(text, names string) (modifiers string, name byte, length int) {
	const letters = "fdpnxsatz"
	last := 0
	if strings.HasPrefix(text, "~") {
		head := text[1:min(len(text), len(letters))]
		last = 1 + len(head) - len(strings.TrimLeft(head, letters))
	}
	for i := min(last, len(text)-1); i >= 0; i-- {
		if strings.IndexByte(names, text[i]) >= 0 {
			return text[:i], text[i], i + 1
		}
	}
	return "", 0, 0
}

// modify applies modifiers such as ~dp to a parameter.
func (in *interpreter) modify(w command.Word, modifiers string) command.Word {
	if modifiers == "" {
		return w
	}
	if w.Text = strings.Trim(w.Text, `"`); w.Text == "" || modifiers == "~" || w.Glob && strings.Contains(modifiers, "f") {
		return w
	}
	if w.Glob || !w.Known() || strings.ContainsAny(modifiers, "atz") {
		return command.Unknown("")
	}
	full := in.call.Path(winarg.Path(&in.call, w))
	if !strings.ContainsAny(modifiers, "dpnx") {
		return command.Lit(full)
	}
	drive, folder, name := "", fspath.Dir(full), fspath.Base(full)
	if fspath.HasDrive(folder) {
		drive, folder = folder[:2], folder[2:]
	}
	var text strings.Builder
	for i, part := range [...]string{drive, strings.TrimSuffix(folder, "/") + `\`, strings.TrimSuffix(name, path.Ext(name)), path.Ext(name)} {
		if strings.IndexByte(modifiers, "dpnx"[i]) >= 0 {
			text.WriteString(part)
		}
	}
	return command.Lit(text.String())
}

// late replaces what cmd expands only when a command runs: a loop's variables,
// and !name!. A variable that stands for many files becomes a marker, which
// word resolves.
func (in *interpreter) late(text string) string {
	if !in.call.World.Spend(len(text) / bytesPerStep) {
		return ""
	}
	var out strings.Builder
	for {
		i := strings.IndexAny(text, "%!")
		if i < 0 {
			return out.String() + text
		}
		value, length := text[i:i+1], 0
		if value == "%" {
			if modifiers, name, n := parameterAt(text[i+1:], in.loopNames); n > 0 {
				value, length = in.loopValue(name, modifiers), n
			}
		} else if found, n := in.variableAt(text[i+1:], '!'); in.delayed && n > 0 {
			value, length = found, n
		}
		if !in.call.World.Spend(len(value) / bytesPerStep) {
			return ""
		}
		out.WriteString(text[:i] + value)
		text = text[i+1+length:]
	}
}

// Files marks the place in a line of the files that a loop or a search goes through.
const Files = "\ufdd4"

func (in *interpreter) loopValue(name byte, modifiers string) string {
	w := in.modify(in.loopValues[strings.LastIndexByte(in.loopNames, name)], modifiers)
	if !w.Glob {
		return w.Text
	}
	in.files = w
	return Files
}

// word makes an argument of text that holds no quotes.
func (in *interpreter) word(text string) command.Word {
	below, marked := strings.CutPrefix(text, Files)
	switch {
	case marked && below == "":
		return in.files
	case marked && below[0] == '\\' && !strings.Contains(below, Files):
		pattern, _, _ := winarg.Wildcard(strings.ReplaceAll(below[1:], `\`, "/"), false)
		return winarg.Inside(in.files, pattern)
	}
	return command.Lit(strings.ReplaceAll(text, Files, effect.Hole))
}

// path makes a path of an argument as it is written, quotes included.
//
// A caller that escapes quotes for the C runtime writes \"C:\dir\". cmd knows
// no such escape: the path starts with a backslash, at the drive's root.
func (in *interpreter) path(written string) command.Word {
	text := unquote(written)
	if strings.HasPrefix(written, `\"`) && fspath.IsAbs(text[1:]) {
		text = `\`
	}
	return winarg.Pattern(&in.call, in.word(text), false)
}
