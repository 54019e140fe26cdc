package secrets

import (
	"cmp"
	"slices"
	"strings"

	"hookbelt/internal/secrets/redact"
	"hookbelt/internal/secrets/search"
)

// Match is the bytes From up to To of a text, which hold a secret.
type Match struct {
	From, To int
	// Name says which secret, such as API_KEY or "GitHub token". It is never secret itself.
	Name string
}

// Find lists the known values, in any of their forms, and the vendors' tokens in a
// text. The matches are in order and do not overlap. None holds a line break, so
// that masking keeps the numbers of lines.
func (k *Known) Find(text string) []Match {
	if len(text) < shortestSecret {
		return nil
	}
	defer k.use()()
	return k.find(text)
}

func (k *Known) find(text string) []Match {
	k.learnNamedIn(text)
	hasKeyLine := search.HasKeyLine(text)
	if hasKeyLine {
		k.learnKeys()
	}
	if k.indexed != len(k.needles) {
		texts := make([]string, len(k.needles))
		for i := range k.needles {
			texts[i] = k.needles[i].text
		}
		k.index = search.New(texts)
		k.indexed = len(texts)
	}

	matches := k.valuesIn(text)
	inView := func(v search.View) {
		for _, m := range k.valuesIn(v.Text) {
			matches = append(matches, Match{v.Original(m.From), v.End(m.To), m.Name})
		}
	}
	inView(k.escapable.WithoutPercents(text))
	inView(k.escapable.WithoutBackslashes(text))
	inView(k.escapable.WithoutEntities(text))
	inView(search.Uncoloured(text))
	if hasKeyLine {
		inView(search.Unwrapped(text))
	}
	for _, s := range redact.Issued(text) {
		matches = append(matches, Match{s.From, s.To, s.Kind})
	}
	return byLine(text, merged(matches))
}

// valuesIn finds the needles as they are spelt. A secret's own name comes before a field's.
func (k *Known) valuesIn(text string) []Match {
	var matches, fields []Match
	for _, hit := range k.index.Find(text) {
		n := &k.needles[hit.Needle]
		from, to := n.locate(text, hit.From, hit.To)
		switch {
		case from >= to:
		case n.role == printedField:
			fields = append(fields, Match{from, to, n.name})
		default:
			matches = append(matches, Match{from, to, n.name})
		}
	}
	return append(matches, fields...)
}

// merged joins the matches that overlap, under the name of the one that starts first.
func merged(matches []Match) []Match {
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Or(a.From-b.From, b.To-a.To) })
	joined := matches[:0]
	for _, m := range matches {
		if last := len(joined) - 1; last >= 0 && m.From < joined[last].To {
			joined[last].To = max(joined[last].To, m.To)
		} else {
			joined = append(joined, m)
		}
	}
	return joined
}

func byLine(text string, matches []Match) (pieces []Match) {
	for _, m := range matches {
		for m.From < m.To {
			length := strings.IndexAny(text[m.From:m.To], "\r\n")
			if length < 0 {
				length = m.To - m.From
			}
			if strings.TrimSpace(text[m.From:m.From+length]) != "" {
				pieces = append(pieces, Match{m.From, m.From + length, m.Name})
			}
			m.From += length + 1
		}
	}
	return pieces
}
