package command

import (
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Match is fnmatch without the rule for slashes: * and ? match those too, as in
// a case statement, find -path or a git pathspec.
func Match(pattern, text string) bool {
	const slash = "\ufdd3"
	return doublestar.MatchUnvalidated(strings.ReplaceAll(pattern, "/", slash), strings.ReplaceAll(text, "/", slash))
}

// Unescape reads the backslash escapes of $'...', printf and echo -e.
func Unescape(text string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		if b.WriteString(before); !found {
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
func escape(s string) (string, int) {
	if i := strings.IndexByte(`abefnrtv\'"`, s[0]); i >= 0 {
		return "\a\b\x1b\f\n\r\t\v\\'\""[i : i+1], 1
	}
	base, digits, skip, most := 16, "0123456789abcdefABCDEF", 1, 2
	switch s[0] {
	case 'x':
	case 'u':
		most = 4
	case 'U':
		most = 8
	default:
		base, digits, skip, most = 8, "01234567", 0, 3
	}
	end := skip
	for end < min(len(s), skip+most) && strings.IndexByte(digits, s[end]) >= 0 {
		end++
	}
	code, err := strconv.ParseInt(s[skip:end], base, 32)
	switch {
	case err != nil:
		return `\`, 0
	case most > 3:
		return string(rune(code)), end
	}
	return string([]byte{byte(code)}), end
}
