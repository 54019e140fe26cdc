// Package wordlist reads lists of words that are written as one string, with
// single spaces between: "-r -R --recursive". Tables use such lists because a
// string constant costs nothing when a hook starts, and a map would.
package wordlist

import "strings"

// Has reports whether name is one of the words of list.
func Has(list, name string) bool {
	if name == "" || strings.IndexByte(name, ' ') >= 0 {
		return false
	}
	for from := 0; ; {
		i := strings.Index(list[from:], name)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(name)
		if (start == 0 || list[start-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
		from = start + 1
	}
}
