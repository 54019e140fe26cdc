package bash

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/effect"
)

const (
	// maxBraceWords bounds what one word's braces may expand to.
	maxBraceWords = 100_000
	// maxBraces bounds the unquoted braces in one word.
	maxBraces = 200
	// maxSequence is the longest {1..n} that is written out. A longer one is a hole.
	maxSequence = 100
	// maxPadding bounds the width of {001..100}.
	maxPadding = 20

	tooManyWords = "a brace expansion is past the limit of 100,000 words"
)

// braces returns the words that w's braces expand to, each as its parts.
func (in *interp) braces(w *syntax.Word) [][]syntax.WordPart {
	count := 0
	for _, part := range w.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			count += strings.Count(lit.Value, "{")
		}
	}
	split := syntax.Word{Parts: w.Parts}
	if count == 0 || count <= maxBraces && !syntax.SplitBraces(&split) {
		return [][]syntax.WordPart{w.Parts}
	}
	if count > maxBraces {
		in.call.World.GiveUp(tooManyWords)
		return nil
	}
	return in.expandBraces(split.Parts)
}

// expandBraces multiplies the parts out: a{b,c}d gives abd and acd.
func (in *interp) expandBraces(parts []syntax.WordPart) [][]syntax.WordPart {
	words := [][]syntax.WordPart{nil}
	for _, part := range parts {
		options := in.braceOptions(part)
		if len(words)*len(options) > maxBraceWords {
			in.call.World.GiveUp(tooManyWords)
		}
		if !in.call.World.Spend(len(words) * len(options) / fieldsPerStep) {
			return nil
		}
		next := make([][]syntax.WordPart, 0, len(words)*len(options))
		for _, prefix := range words {
			for _, option := range options {
				next = append(next, slices.Concat(prefix, option))
			}
		}
		words = next
	}
	return words
}

// braceOptions is what may stand in the place of one part.
func (in *interp) braceOptions(part syntax.WordPart) (options [][]syntax.WordPart) {
	brace, ok := part.(*syntax.BraceExp)
	switch {
	case !ok:
		return [][]syntax.WordPart{{part}}
	case brace.Sequence:
		for _, text := range in.sequence(brace.Elems) {
			options = append(options, []syntax.WordPart{&syntax.Lit{Value: text}})
		}
	default:
		for _, elem := range brace.Elems {
			options = append(options, in.expandBraces(elem.Parts)...)
		}
	}
	return options
}

// sequence writes out {from..to} or {from..to..step}, of numbers or of letters.
func (in *interp) sequence(bounds []*syntax.Word) []string {
	first, last := bounds[0].Lit(), bounds[1].Lit()
	from, err := strconv.Atoi(first)
	to, _ := strconv.Atoi(last)
	format := "%d"
	if err != nil && len(first) == 1 && len(last) == 1 {
		from, to = int(first[0]), int(last[0])
		format = "%c"
	} else if len(first) > 1 && first[0] == '0' {
		format = "%0" + strconv.Itoa(min(len(first), maxPadding)) + "d"
	}
	step := 1
	if len(bounds) > 2 {
		given, _ := strconv.Atoi(bounds[2].Lit())
		step = max(given, -given, 1)
	}
	if to < from {
		step = -step
	}
	length := (float64(to)-float64(from))/float64(step) + 1 // an int could overflow
	if length > maxBraceWords {
		in.call.World.GiveUp(tooManyWords)
	}
	if length > maxSequence {
		return []string{effect.Hole}
	}
	items := make([]string, int(length))
	for i := range items {
		items[i] = fmt.Sprintf(format, from+i*step)
	}
	return items
}
