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
		before, after, _ := strings.Cut(text, `\`)
		if after == "" {
			return b.String() + text
		}
		decoded, size := escape(after)
		b.WriteString(before + decoded)
		text = after[size:]
	}
}

// escape decodes what follows a backslash, and returns how much of s that is.
func escape(s string) (decoded string, size int) {
	const letters, meanings = `abefnrtv\'"`, "\a\b\x1b\f\n\r\t\v\\'\""
	if i := strings.IndexByte(letters, s[0]); i >= 0 {
		return meanings[i : i+1], 1
	}
	switch s[0] {
	case 'x':
		return numbered(s, 1, 2, 16)
	case 'u':
		return numbered(s, 1, 4, 16)
	case 'U':
		return numbered(s, 1, 8, 16)
	}
	return numbered(s, 0, 3, 8)
}

// numbered is escape for the longest number at s[start:]. It is a byte, but after u or U a code point.
func numbered(s string, start, maxDigits, base int) (decoded string, size int) {
	for end := min(len(s), start+maxDigits); end > start; end-- {
		code, err := strconv.ParseUint(s[start:end], base, 32)
		if err == nil && strings.EqualFold(s[:start], "u") {
			return string(rune(code)), end
		}
		if err == nil {
			return string([]byte{byte(code)}), end
		}
	}
	return `\`, 0
}
