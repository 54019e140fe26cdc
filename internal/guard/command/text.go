package command

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"mvdan.cc/sh/v3/expand"
)

// Match is fnmatch without the rule for slashes: * and ? match those too, as in
// a case statement, find -path or a git pathspec.
func Match(pattern, text string) bool {
	const slash = "\ufdd3" // a noncharacter, which doublestar takes for a letter
	return doublestar.MatchUnvalidated(strings.ReplaceAll(pattern, "/", slash), strings.ReplaceAll(text, "/", slash))
}

// Unescape reads the backslash escapes of $'...', printf and echo -e.
func Unescape(text string) string {
	// Only bash has \E and \?. Elsewhere they may be part of a Windows path or a pattern.
	text = strings.NewReplacer(`\\`, `\\`, `\E`, `\\E`, `\?`, `\\?`).Replace(text)
	text, _, _ = expand.Format(&expand.Config{}, text, nil) // without arguments it cannot fail
	return text
}
