package store

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
)

// Line builds a record of tab-separated fields. JSON would not do, since a file's
// name need not be UTF-8.
type Line []byte

// Text adds fields. One that would break the line is quoted as in Go.
func (l *Line) Text(texts ...string) {
	for _, text := range texts {
		*l = append(*l, '\t')
		if strings.ContainsAny(text, "\t\n\r") || strings.HasPrefix(text, `"`) {
			*l = strconv.AppendQuote(*l, text)
		} else {
			*l = append(*l, text...)
		}
	}
}

// Number adds fields.
func (l *Line) Number(numbers ...int64) {
	for _, n := range numbers {
		*l = strconv.AppendInt(append(*l, '\t'), n, 10)
	}
}

// Flag adds fields of 0 or 1.
func (l *Line) Flag(flags ...bool) {
	for _, set := range flags {
		if set {
			l.Number(1)
		} else {
			l.Number(0)
		}
	}
}

// List adds the number of texts, and then each.
func (l *Line) List(texts []string) {
	l.Number(int64(len(texts)))
	l.Text(texts...)
}

// Sealed is the finished line. It starts with its checksum and ends with LF.
func (l Line) Sealed() []byte { return fmt.Appendf(nil, "%08x%s\n", crc32.ChecksumIEEE(l), []byte(l)) }

// Fields reads a Line's fields in order. Past the end they are empty.
type Fields struct{ rest string }

// Unseal opens a sealed line. It is false if the line is cut or altered.
func Unseal(sealed []byte) (*Fields, bool) {
	const sumLength = 8
	if len(sealed) < sumLength+2 {
		return nil, false
	}
	body := sealed[sumLength : len(sealed)-1]
	sum, err := strconv.ParseUint(string(sealed[:sumLength]), 16, 32)
	if err != nil || uint32(sum) != crc32.ChecksumIEEE(body) {
		return nil, false
	}
	return &Fields{string(body[1:])}, true
}

// Text reads a field.
func (f *Fields) Text() string {
	var text string
	text, f.rest, _ = strings.Cut(f.rest, "\t")
	if strings.HasPrefix(text, `"`) {
		text, _ = strconv.Unquote(text)
	}
	return text
}

// Number reads a field.
func (f *Fields) Number() int64 {
	n, _ := strconv.ParseInt(f.Text(), 10, 64)
	return n
}

// Flag reads a field.
func (f *Fields) Flag() bool { return f.Text() == "1" }

// List reads what Line.List added.
func (f *Fields) List() (texts []string) {
	for range f.Number() {
		texts = append(texts, f.Text())
	}
	return texts
}

// oneOf reads a name and returns its place in names. An unknown name is the first.
func (f *Fields) oneOf(names []string) int { return max(slices.Index(names, f.Text()), 0) }
