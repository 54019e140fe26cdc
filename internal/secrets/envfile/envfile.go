// Package envfile reads the text of an env file.
//
// Loaders give up at the first bad line, and do not say how a value was spelt. So
// this package cuts the text into entries, and has go-envparse read each quoted
// value. That library compiles no regexps, which every hook call would pay for.
package envfile

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/go-envparse"
)

// Entry is an assignment, or a line that is none.
type Entry struct {
	// Name is "" for a comment or a line that no loader would take.
	Name string
	// Raw is the value as it is spelt, less its outer quotes. Without a name it is the line.
	Raw string
	// At is where Raw starts in the text.
	At int
	// Value is what a loader makes of Raw.
	Value string
	// Comment is true of a comment, and of an assignment inside one.
	Comment bool
}

// Parse lists the entries of a text, in order.
func Parse(text string) []Entry {
	p := parser{text: text, entries: make([]Entry, 0, strings.Count(text, "=")+1)}
	for p.at < len(text) {
		p.line()
	}
	return p.entries
}

type parser struct {
	text    string
	at      int
	entries []Entry
}

// line reads one entry. What follows a value on its line is left for the next.
func (p *parser) line() {
	p.skip(" \t\r\n;")
	comment := strings.HasPrefix(p.text[p.at:], "#")
	p.skip("# \t")
	line := p.restOfLine()
	name, length := assignment(line, comment)
	if name == "" {
		if line != "" {
			p.entries = append(p.entries, Entry{Raw: strings.TrimSpace(line), At: p.at, Comment: comment})
		}
		p.at += len(line)
		return
	}
	p.at += length
	e := p.value(comment)
	e.Name = name
	e.Comment = comment
	p.entries = append(p.entries, e)
}

func (p *parser) skip(chars string) {
	for p.at < len(p.text) && strings.IndexByte(chars, p.text[p.at]) >= 0 {
		p.at++
	}
}

func (p *parser) restOfLine() string {
	line, _, _ := strings.Cut(p.text[p.at:], "\n")
	line, _, _ = strings.Cut(line, "\r")
	return line
}

// assignment finds the name that a line assigns to, and the length up to its value.
// Some loaders take "NAME: value" too, but in a comment that is prose.
func assignment(line string, comment bool) (name string, length int) {
	end := strings.IndexAny(line, "=:")
	if end < 0 || line[end] == ':' && (comment || !strings.HasPrefix(line[end:], ": ")) {
		return "", 0
	}
	name = strings.TrimSpace(line[:end])
	if blank := strings.IndexAny(name, " \t"); blank > 0 && (name[:blank] == "export" || name[:blank] == "set") {
		name = strings.TrimSpace(name[blank:])
	}
	// The last line of a piece of base64 ends in "=" as well.
	isPadding := strings.Trim(line[end:], "=") == "" && name != strings.ToUpper(name) && name != strings.ToLower(name)
	if isPadding || strings.ContainsFunc(name, func(c rune) bool { return !isNamePart(c) && c != '.' && c != '-' }) {
		return "", 0
	}
	return name, end + 1
}

func isNamePart(c rune) bool {
	return c == '_' || '0' <= c && c <= '9' || 'A' <= c && c <= 'Z' || 'a' <= c && c <= 'z'
}

func (p *parser) value(comment bool) Entry {
	afterSign := p.at
	p.skip(" \t")
	from := p.at
	rest := p.text[from:]
	if comment {
		rest = p.restOfLine()
	}
	if n := quotedLength(rest); n > 0 {
		p.at += n
		return Entry{Raw: rest[1 : n-1], At: from + 1, Value: p.unquote(rest[:n])}
	}
	raw := p.restOfLine()
	if from > afterSign && strings.HasPrefix(raw, "# ") {
		raw = ""
	}
	raw, _, _ = strings.Cut(raw, " #")
	raw, _, _ = strings.Cut(raw, "\t#")
	raw = strings.TrimSpace(raw)
	p.at += len(raw)
	if strings.IndexAny(raw, `"'`) == 0 { // quoted in pieces, or never closed
		return Entry{Raw: raw, At: from, Value: cmp.Or(load(strings.ReplaceAll(raw, `'\''`, `'"'"'`)), strings.Trim(raw, `"'`))}
	}
	return Entry{Raw: raw, At: from, Value: p.expand(raw)}
}

// quotedLength is the length of the quoted value that text starts with, or 0. A
// quote that is followed by more text closes nothing: it may open a later value.
func quotedLength(text string) int {
	if text == "" || !strings.ContainsAny(text[:1], "\"'`") {
		return 0
	}
	for i := 1; i < len(text); i++ {
		if text[i] == '\\' && text[0] == '"' {
			i++
			continue
		}
		if text[i] != text[0] {
			continue
		}
		after := strings.TrimLeft(text[i+1:], " \t;")
		if after == "" || strings.ContainsAny(after[:1], "\r\n#") {
			return i + 1
		}
		if text[i-1] != '\\' {
			return 0
		}
	}
	return 0
}

func (p *parser) unquote(quoted string) string {
	value := strings.ReplaceAll(quoted[1:len(quoted)-1], "\r\n", "\n")
	value = strings.ReplaceAll(value, "\r", "\n")
	if quoted[0] != '"' {
		return value
	}
	if strings.Contains(value, `\`) {
		// The library reads one line, and knows the escapes of JSON alone.
		oneLine := strings.NewReplacer(`\\`, `\\`, `\$`, `\\$`, "\\`", "`", `\'`, `'`, "\n", `\n`, "\t", `\t`).Replace(value)
		value = cmp.Or(load(`"`+oneLine+`"`), value)
	}
	return p.expand(value)
}

// load is "" for a value that the library refuses.
func load(spelt string) string {
	values, _ := envparse.Parse(strings.NewReader("V=" + spelt))
	return values["V"]
}

// expand fills in $NAME, ${NAME} and ${NAME:-default}, from the earlier entries
// or else the environment.
func (p *parser) expand(value string) string {
	if !strings.Contains(value, "$") {
		return value
	}
	pieces := strings.Split(value, `\$`)
	for i, piece := range pieces {
		pieces[i] = os.Expand(piece, p.lookUp)
	}
	return strings.Join(pieces, "$")
}

func (p *parser) lookUp(reference string) string {
	name, fallback, _ := strings.Cut(reference, "-")
	name = strings.TrimSuffix(name, ":")
	for _, e := range slices.Backward(p.entries) {
		if e.Name == name && !e.Comment {
			return cmp.Or(e.Value, fallback)
		}
	}
	return cmp.Or(os.Getenv(name), fallback)
}
