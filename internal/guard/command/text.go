package command

import (
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Match is fnmatch without the rule for slashes: * and ? match those too, as in
// a case statement, find -path or a git pathspec.
func Match(pattern, text string) bool {
	const slash = "\ufdd3" // a noncharacter, which doublestar takes for a letter
	return doublestar.MatchUnvalidated(strings.ReplaceAll(pattern, "/", slash), strings.ReplaceAll(text, "/", slash))
}

// Unescape reads the backslash escapes of $'...', printf and echo -e.
func Unescape(text string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		b.WriteString(before)
		if !found {
			return b.String()
		}
		if after == "" {
			return b.String() + `\`
		}
		decoded, size := escape(after)
		b.WriteString(decoded)
		text = after[size:]
	}
}

// escape decodes what follows a backslash, and returns how much of s that is.
func escape(s string) (decoded string, size int) {
	const letters, meanings = `abefnrtv\'"`, "\a\b\x1b\f\n\r\t\v\\'\""
	if i := strings.IndexByte(letters, s[0]); i >= 0 {
		return meanings[i : i+1], 1
	}
	var code rune
	switch s[0] {
	case 'x':
		code, size = number(s, 1, 2, 16)
	case 'u':
		code, size = number(s, 1, 4, 16)
	case 'U':
		code, size = number(s, 1, 8, 16)
	default:
		code, size = number(s, 0, 3, 8)
	}
	switch {
	case size == 0:
		return `\`, 0
	case s[0] == 'u' || s[0] == 'U':
		return string(code), size
	}
	return string([]byte{byte(code)}), size
}

// number reads the longest number at s[start:], and returns where it ends, or 0 if there is none.
func number(s string, start, maxDigits, base int) (code rune, end int) {
	for end = min(len(s), start+maxDigits); end > start; end-- {
		if n, err := strconv.ParseUint(s[start:end], base, 32); err == nil {
			return rune(n), end
		}
	}
	return 0, 0
}
