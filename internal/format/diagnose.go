package format

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/sys/wordlist"
)

// How much of a tool's message is passed on.
const (
	maxMessageLines = 10
	maxMessageWidth = 240
)

// syntaxError is a formatter's complaint about the text that it was given.
type syntaxError struct {
	line    int // 0 if the tool names none
	message string
}

func (e *syntaxError) Error() string { return e.message }

func (e *syntaxError) describe(tool, file string) string {
	if e.line > 0 {
		file += ":" + strconv.Itoa(e.line)
	}
	return fmt.Sprintf("%s has a syntax error, so it was saved as written and not formatted. %s says:\n%s", termtext.Line(file), termtext.Line(tool), e.message)
}

// failure tells a syntax error in the file from a fault of the tool, such as a
// broken config or a crash.
func (o output) failure(path string) error {
	said := cmp.Or(strings.TrimSpace(o.stderr), strings.TrimSpace(o.stdout))
	if e := diagnose(said, path); e != nil {
		return e
	}
	message := termtext.Cut(strings.Join(strings.Fields(excerpt(o.stderr)), " "), 400)
	return fmt.Errorf("failed: %s (exit status %d)", cmp.Or(message, "no message"), o.code)
}

// diagnose is nil unless the message is about the file's own text.
func diagnose(said, path string) *syntaxError {
	text, name := strings.ToLower(said), strings.ToLower(filepath.Base(path))
	if wordlist.ContainsAny(text, "panic:", "panicked at", "traceback (most recent") {
		return nil
	}
	// A place right after the file's name, or a tool's name for standard input.
	for _, label := range []string{name, "<standard input>", "<stdin>", "<unknown>", "stdin" + filepath.Ext(name), "stdin"} {
		if line, _ := placeAfter(text, label+":", false); line > 0 {
			return &syntaxError{line, excerpt(said)}
		}
	}
	// Any other place may be in a config, or in the tool's own code.
	line, lead := firstPlace(strings.NewReplacer(strings.ToLower(path), "", name, "").Replace(text))
	for part := range strings.Lines(lead) {
		if !wordlist.ContainsAny(part, "warn", "compiling") &&
			wordlist.ContainsAny(part, "configuration", "config file", ".config.", "toml", ".json", ".yaml", "prettierrc", ".clang-format", "node_modules", "plugin") {
			return nil
		}
	}
	if line > 0 || wordlist.ContainsAny(lead, "syntax", "pars") {
		return &syntaxError{line, excerpt(said)}
	}
	return nil
}

// firstPlace finds "line 3", "(3:5" or " 3:5", and returns the text ahead of it.
func firstPlace(text string) (line int, lead string) {
	lead = text
	for _, label := range []string{"line ", "(", " "} {
		if n, at := placeAfter(lead, label, label != "line "); n > 0 {
			line, lead = n, lead[:at]
		}
	}
	return line, lead
}

// placeAfter finds the first number that directly follows label and, if asked
// for, has a column. It returns that line, or 0, and where the label starts.
func placeAfter(text, label string, withColumn bool) (line, at int) {
	for rest := text; ; {
		_, after, found := strings.Cut(rest, label)
		if !found {
			return 0, 0
		}
		line, rest = cutNumber(after)
		column, _ := cutNumber(strings.TrimPrefix(rest, ":"))
		if line > 0 && (!withColumn || column >= 0) {
			return line, len(text) - len(after) - len(label)
		}
	}
}

// cutNumber takes a number off the front of text. It is -1 if there is none.
func cutNumber(text string) (int, string) {
	rest := strings.TrimLeft(text, "0123456789")
	if n, err := strconv.Atoi(text[:len(text)-len(rest)]); err == nil {
		return n, rest
	}
	return -1, rest
}

// excerpt is the start of a message, made safe to show.
func excerpt(said string) string {
	var lines []string
	for line := range strings.Lines(said) {
		if len(lines) == maxMessageLines || strings.HasPrefix(line, "Stack backtrace") {
			break
		}
		if line = strings.TrimRight(line, "━ \t\r\n"); line != "" {
			lines = append(lines, termtext.Cut(termtext.Line(strings.ReplaceAll(line, "\t", " ")), maxMessageWidth))
		}
	}
	return strings.Join(lines, "\n")
}
