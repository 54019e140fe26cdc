package secrets

import (
	"strings"
	"unicode/utf8"

	"hookbelt/internal/secrets/search"
)

// Programs cut long values short: a failing test shows 'c81f0a9be2d4...f93b2c4d5e6'.

// shortestPiece is the length from which one end of a value is no chance likeness.
const shortestPiece = 10

// addEnds lets a value be found by its start or its end alone.
func (k *Known) addEnds(name, value string) {
	if len(value) <= shortestPiece || strings.Contains(value, "\n") {
		return
	}
	k.addNeedle(needle{value[len(value)-search.Shortest:], name, tail, value})
	if !strings.HasPrefix(value, "eyJ") { // all the JWTs of one issuer start alike
		k.addNeedle(needle{value[:search.Shortest], name, head, value})
	}
}

// piece widens a hit on one end of the value to all that the text has of it. It is
// empty if that gives little away, as a vendor's prefix does.
func (n *needle) piece(text string, from, to int) (int, int) {
	for n.role == head && to-from < len(n.value) && to < len(text) && text[to] == n.value[to-from] {
		to++
	}
	for n.role == tail && to-from < len(n.value) && from > 0 && text[from-1] == n.value[len(n.value)-1-(to-from)] {
		from--
	}
	// Half a character would leave the text unreadable.
	for from < to && !utf8.RuneStart(text[from]) {
		from++
	}
	for from < to && to < len(text) && !utf8.RuneStart(text[to]) {
		to--
	}
	if to-from < max(shortestPiece, len(n.value)/4) || isWordy(text[from:to]) {
		return 0, 0
	}
	return from, to
}
