package bash

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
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
	// maxDigits bounds the width of {001..100}, and keeps a sequence from overflowing.
	maxDigits = 18

	tooManyWords = "a brace expansion is past the limit of 100,000 words"
)

// braces returns the words that w's braces expand to: a{b,c}d gives abd and acd.
func (in *interp) braces(w *syntax.Word) []*syntax.Word {
	count := 0
	for _, part := range w.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			count += strings.Count(lit.Value, "{")
		}
	}
	split := &syntax.Word{Parts: w.Parts}
	if count == 0 || count <= maxBraces && !syntax.SplitBraces(split) {
		return []*syntax.Word{w}
	}
	words := in.countWords(split)
	if count > maxBraces || words > maxBraceWords {
		in.call.World.GiveUp(tooManyWords)
		return nil
	}
	if !in.call.World.Spend(int(words) / fieldsPerStep) {
		return nil
	}
	return expand.Braces(split) //nolint:staticcheck // the words are counted, and BracesSeq has a lower limit
}

// countWords is how many words w expands to, as a float since an int could
// overflow. It puts a hole in the place of each long sequence.
func (in *interp) countWords(w *syntax.Word) float64 {
	words := 1.0
	for i, part := range w.Parts {
		brace, ok := part.(*syntax.BraceExp)
		if !ok {
			continue
		}
		options := 0.0
		for _, elem := range brace.Elems {
			options += in.countWords(elem)
		}
		if brace.Sequence {
			options = sequenceLength(brace.Elems)
			if options > maxBraceWords {
				in.call.World.GiveUp(tooManyWords)
			}
			if options > maxSequence || slices.ContainsFunc(brace.Elems, func(bound *syntax.Word) bool { return len(bound.Lit()) > maxDigits }) {
				w.Parts[i] = &syntax.Lit{Value: effect.Hole}
				continue
			}
		}
		words *= options
	}
	return words
}

// sequenceLength measures {from..to} or {from..to..step}, of numbers or of letters.
func sequenceLength(bounds []*syntax.Word) float64 {
	numbers := [3]float64{}
	for i, bound := range bounds[:min(len(bounds), len(numbers))] {
		n, err := strconv.Atoi(bound.Lit())
		if err != nil {
			n = int(bound.Lit()[0])
		}
		numbers[i] = float64(n)
	}
	from, to, step := numbers[0], numbers[1], numbers[2]
	return math.Floor(math.Abs(to-from)/max(math.Abs(step), 1)) + 1
}
