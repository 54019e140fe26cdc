package audit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"unicode/utf8"

	"hookbelt/internal/sys/termtext"
)

// timeLayout has a fixed width, so that times also sort as text.
const timeLayout = "2006-01-02T15:04:05.000Z"

// line encodes the record, with its line end.
func (r *Record) line() []byte {
	// These fields hide the record's own. Only the time differs, and the other two
	// keep their place before it.
	stored := struct {
		Version int    `json:"v"`
		ID      string `json:"id"`
		Time    string `json:"time"`
		*Record
	}{r.Version, r.ID, r.Time.UTC().Format(timeLayout), r}

	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(stored) // strings and numbers cannot fail
	return Printable(line.Bytes())
}

// Decode reads one line into r, and reports whether it is a record.
func Decode(line string, r *Record) bool {
	*r = Record{}
	// Invalid JSON leaves r empty. A field of another type is skipped, and the rest is read.
	_ = json.Unmarshal([]byte(line), r)
	return r.Version > 0 && !r.Time.IsZero()
}

// Printable respells a line of JSON so that a terminal shows it without acting
// on it. JSON itself demands escapes only for the controls below the space.
func Printable(line []byte) []byte {
	if !slices.ContainsFunc(line, func(c byte) bool { return c >= 0x7f }) {
		return line
	}
	out := make([]byte, 0, len(line))
	for _, r := range string(line) {
		if r < 0x7f || termtext.Line(string(r)) == string(r) {
			out = utf8.AppendRune(out, r)
		} else {
			out = fmt.Appendf(out, `\u%04x`, r)
		}
	}
	return out
}
