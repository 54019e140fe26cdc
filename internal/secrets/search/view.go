package search

import (
	"sort"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// View is a text with one kind of encoding undone. Searching the view finds a
// needle whichever of its characters an encoder chose to escape. The zero View
// stands for a text with nothing to undo.
type View struct {
	Text string
	// shifts has an entry for the end of each escape.
	shifts []shift
}

// shift says that a place in the view is another in the original text.
type shift struct{ view, original int }

// Original translates a place in the view.
func (v View) Original(at int) int {
	i := sort.Search(len(v.shifts), func(i int) bool { return v.shifts[i].view > at })
	if i == 0 {
		return at
	}
	return v.shifts[i-1].original + at - v.shifts[i-1].view
}

// decoder reads the escape at i. Its length is 0 if there is none after all.
type decoder func(text string, i int) (meaning string, length int)

func newView(text string, mark byte, decode decoder) (v View) {
	var b strings.Builder
	done := 0
	for i := 0; ; {
		distance := strings.IndexByte(text[i:], mark)
		if distance < 0 {
			break
		}
		i += distance
		meaning, length := decode(text, i)
		if length == 0 {
			i++
			continue
		}
		if done == 0 {
			b.Grow(len(text))
		}
		b.WriteString(text[done:i])
		b.WriteString(meaning)
		i += length
		done = i
		v.shifts = append(v.shifts, shift{b.Len(), i})
	}
	if done > 0 {
		b.WriteString(text[done:])
		v.Text = b.String()
	}
	return v
}

// WithoutPercents undoes the encoding of URLs.
func WithoutPercents(text string) View {
	return newView(text, '%', func(text string, i int) (string, int) {
		if n, ok := number(text[i+1:], 2, 16); ok {
			return string([]byte{byte(n)}), len("%20")
		}
		return "", 0
	})
}

// WithoutBackslashes undoes the escapes of JSON, of shells and of most languages' strings.
func WithoutBackslashes(text string) View { return newView(text, '\\', backslashed) }

func backslashed(text string, i int) (string, int) {
	const letters, controls = "abefnrtvE", "\a\b\x1b\f\n\r\t\v\x1b"
	rest := text[i+1:]
	if rest == "" {
		return "", 0
	}
	if n := strings.IndexByte(letters, rest[0]); n >= 0 {
		return controls[n : n+1], len(`\n`)
	}
	if n, ok := number(rest, 3, 8); ok {
		return string([]byte{byte(n)}), len(`\303`)
	}
	if n, ok := number(rest[1:], 2, 16); ok && rest[0] == 'x' {
		return string([]byte{byte(n)}), len(`\xc3`)
	}
	first, ok := number(rest[1:], 4, 16)
	if !ok || rest[0] != 'u' {
		return rest[:1], len(`\"`)
	}
	if after, ok := strings.CutPrefix(rest[len("ud83d"):], `\u`); ok {
		second, _ := number(after, 4, 16)
		if pair := utf16.DecodeRune(first, second); pair != utf8.RuneError {
			return string(pair), len(`\ud83d\ude00`)
		}
	}
	return string(first), len(`\u00e9`)
}

// number reads a fixed number of digits.
func number(text string, digits, base int) (rune, bool) {
	const all = "0123456789abcdefABCDEF"
	allowed := all
	if base < 10 {
		allowed = all[:base]
	}
	if len(text) < digits || strings.TrimLeft(text[:digits], allowed) != "" {
		return 0, false // without the cost of strconv's error
	}
	n, _ := strconv.ParseInt(text[:digits], base, 32)
	return rune(n), true
}

// wrapWidth is the narrowest that encoders wrap base64 at.
const wrapWidth = 60

// Unwrapped joins the lines of wrapped base64, and drops their indentation.
func Unwrapped(text string) View {
	mark := byte('\n')
	if strings.Contains(text, "\r\n") {
		mark = '\r'
	}
	return newView(text, mark, func(text string, i int) (string, int) {
		if i < wrapWidth || !isBase64(text[i-wrapWidth:i]) {
			return "", 0
		}
		return "", len(text) - i - len(strings.TrimLeft(text[i:], "\r\n \t"))
	})
}

// HasKeyLine reports whether a text has as much base64 in a row as a line of a key does.
func HasKeyLine(text string) bool {
	// Any such line covers one of these pieces whole.
	const piece = wrapWidth / 2
	for i := 0; i+piece <= len(text); i += piece {
		if !isBase64(text[i : i+piece]) {
			continue
		}
		from := i
		for from > 0 && isBase64(text[from-1:from]) {
			from--
		}
		if from+wrapWidth <= len(text) && isBase64(text[from:from+wrapWidth]) {
			return true
		}
	}
	return false
}

func isBase64(text string) bool {
	for i := len(text) - 1; i >= 0; i-- {
		c := text[i]
		if (c|0x20)-'a' >= 26 && c-'/' > 10 && c != '+' { // '/' comes just before the digits
			return false
		}
	}
	return true
}
