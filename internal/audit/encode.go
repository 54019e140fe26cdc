package audit

import (
	"strconv"
	"unicode/utf8"

	"hookbelt/internal/sys/termtext"
)

const (
	hexDigits = "0123456789abcdef"
	// timeLayout has a fixed width, so that times also sort as text.
	timeLayout = "2006-01-02T15:04:05.000Z"
)

// line encodes the record, with its line end. encoding/json would first have to
// study the type, which takes longer than writing the record does.
func (r *Record) line() []byte {
	e := encoder(strconv.AppendInt(append(make([]byte, 0, 1024), `{"v":`...), int64(r.Version), 10))
	e.text("id", r.ID)
	e.text("time", r.Time.UTC().Format(timeLayout))
	e.fields(r, "kind", "session", "agent", "agent_type", "project", "tool", "call", "command")
	e.texts("programs", r.Programs)
	e.fields(r, "path", "detail", "outcome")
	if r.ExitCode != 0 {
		e.number("exit_code", r.ExitCode)
	}
	if r.DurationMS != nil {
		e.number("duration_ms", *r.DurationMS)
	}
	e.fields(r, "rule", "reason", "source")
	e.texts("added", r.Added)
	e.texts("changed", r.Changed)
	e.texts("removed", r.Removed)
	e.texts("alerts", r.Alerts)
	return append(e, "}\n"...)
}

// encoder adds members to an open JSON object, and leaves out empty ones.
type encoder []byte

func (e *encoder) key(name string) { *e = append(appendQuoted(append(*e, ','), name), ':') }

func (e *encoder) number(name string, n int) {
	e.key(name)
	*e = strconv.AppendInt(*e, int64(n), 10)
}

func (e *encoder) text(name, text string) {
	if text != "" {
		e.key(name)
		*e = appendQuoted(*e, text)
	}
}

func (e *encoder) fields(r *Record, names ...string) {
	for _, name := range names {
		e.text(name, *r.textField(name))
	}
}

func (e *encoder) texts(name string, texts []string) {
	if len(texts) == 0 {
		return
	}
	e.key(name)
	*e = append(*e, '[')
	for _, text := range texts {
		*e = append(appendQuoted(*e, text), ',')
	}
	(*e)[len(*e)-1] = ']'
}

func appendQuoted(out []byte, text string) []byte {
	out = append(out, '"')
	for _, r := range text {
		switch r {
		case '"', '\\':
			out = append(out, '\\', byte(r))
		case '\n':
			out = append(out, `\n`...)
		default:
			out = appendPrintable(out, r)
		}
	}
	return append(out, '"')
}

// Printable respells a line of JSON so that a terminal shows it without acting
// on it. JSON itself demands escapes only for the controls below the space.
func Printable(line []byte) []byte {
	for i, c := range line {
		if c >= 0x7f {
			out := line[:i:i]
			for _, r := range string(line[i:]) {
				out = appendPrintable(out, r)
			}
			return out
		}
	}
	return line
}

func appendPrintable(out []byte, r rune) []byte {
	if r >= ' ' && r < 0x7f || termtext.Line(string(r)) == string(r) {
		return utf8.AppendRune(out, r)
	}
	return append(out, '\\', 'u', hexDigits[r>>12&15], hexDigits[r>>8&15], hexDigits[r>>4&15], hexDigits[r&15])
}
