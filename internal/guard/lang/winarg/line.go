// Package winarg is arguments as Windows programs meet them. A Windows process
// gets one line of text, which the caller quotes by its rules and the program
// splits by its own. Where the two differ, a path becomes another path.
package winarg

import "strings"

// Quote joins arguments as Git Bash, WSL and most libraries do: for the C
// runtime, with \" for a quote. cmd does not know that escape.
func Quote(args []string) string {
	var line strings.Builder
	for i, arg := range args {
		if i > 0 {
			line.WriteByte(' ')
		}
		if arg != "" && !strings.ContainsAny(arg, " \t\r\n\"") {
			line.WriteString(arg)
			continue
		}
		line.WriteByte('"')
		for part := range strings.SplitAfterSeq(arg, `"`) {
			text, quote := strings.CutSuffix(part, `"`)
			line.WriteString(text)
			line.WriteString(trailingBackslashes(text))
			if quote {
				line.WriteString(`\"`)
			}
		}
		line.WriteByte('"')
	}
	return line.String()
}

// QuoteLegacy is an argument as PowerShell puts it on the line of cmd or a batch
// file: in quotes if it has a blank outside quotes, and with no escapes.
// PowerShell 7 also doubles a final backslash, which names the same folder.
func QuoteLegacy(arg string) string {
	quoted := false
	for i := range len(arg) {
		switch {
		case arg[i] == '"' && (i == 0 || arg[i-1] != '\\'):
			quoted = !quoted
		case arg[i] <= ' ' && !quoted:
			return `"` + arg + `"`
		}
	}
	return arg
}

func trailingBackslashes(s string) string { return s[len(strings.TrimRight(s, `\`)):] }

// Split reads a command line as the C runtime does.
func Split(line string) []string {
	var args []string
	for line = strings.TrimLeft(line, " \t"); line != ""; line = strings.TrimLeft(line, " \t") {
		var arg string
		arg, line = firstArgument(line)
		args = append(args, arg)
	}
	return args
}

func firstArgument(line string) (arg, rest string) {
	var b strings.Builder
	for quoted := false; line != "" && (quoted || line[0] != ' ' && line[0] != '\t'); {
		after := strings.TrimLeft(line, `\`)
		slashes := len(line) - len(after)
		switch {
		case !strings.HasPrefix(after, `"`):
			length := max(slashes, 1)
			b.WriteString(line[:length])
			line = line[length:]
			continue
		case slashes%2 == 1:
			b.WriteString(line[:slashes/2] + `"`)
		case quoted && strings.HasPrefix(after, `""`):
			b.WriteString(line[:slashes/2] + `"`)
			after = after[1:]
		default:
			b.WriteString(line[:slashes/2])
			quoted = !quoted
		}
		line = after[1:]
	}
	return b.String(), line
}
