package bash

import "strings"

// maxClass is the longest [...] that is read as a wildcard.
const maxClass = 64

// bracketed is the [...] that text starts with, or "" if the bracket is not closed.
func bracketed(text string) string {
	text = text[:min(len(text), maxClass)]
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == ']' && i == 1:
			return ""
		case text[i] == ']':
			return text[:i+1]
		case strings.HasPrefix(text[i:], "[:"):
			i += strings.Index(text[i:], ":]") + 1
		}
	}
	return ""
}

// withRanges writes out names such as [:digit:], which doublestar does not know.
var withRanges = strings.NewReplacer(
	"[:digit:]", "0-9", "[:upper:]", "A-Z", "[:lower:]", "a-z", "[:alpha:]", "A-Za-z", "[:alnum:]", "0-9A-Za-z",
	"[:xdigit:]", "0-9A-Fa-f", "[:word:]", "0-9A-Za-z_", "[:blank:]", " \t", "[:space:]", " \t-\r",
	"[:punct:]", ":-@!-,.\\-\\[-`{-~", "[:graph:]", "#-~!\"", "[:print:]", " -~", "[:cntrl:]", "\x01-\x1f",
)
