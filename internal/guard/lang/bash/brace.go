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
	if count > maxBraces || braceWords(split.Parts) > maxBraceWords {
		in.call.World.GiveUp("a brace expansion is past the limit of 100,000 words")
		return nil
	}
	words := expandBraces(split.Parts)
	if !in.call.World.Spend(len(words)) {
		return nil
	}
	return words
}

func braceWords(parts []syntax.WordPart) float64 {
	product := 1.0
	for _, part := range parts {
		brace, ok := part.(*syntax.BraceExp)
		if !ok {
			continue
		}
		sum := 0.0
		if brace.Sequence {
			sum = sequenceOf(brace).length()
		} else {
			for _, elem := range brace.Elems {
				sum += braceWords(elem.Parts)
			}
		}
		product *= sum
	}
	return product
}

func expandBraces(parts []syntax.WordPart) [][]syntax.WordPart {
	words := [][]syntax.WordPart{nil}
	for _, part := range parts {
		options := [][]syntax.WordPart{{part}}
		if brace, ok := part.(*syntax.BraceExp); ok {
			options = braceOptions(brace)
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

func braceOptions(brace *syntax.BraceExp) (options [][]syntax.WordPart) {
	if brace.Sequence {
		for _, text := range sequenceOf(brace).items() {
			options = append(options, []syntax.WordPart{&syntax.Lit{Value: text}})
		}
		return options
	}
	for _, elem := range brace.Elems {
		options = append(options, expandBraces(elem.Parts)...)
	}
	return options
}

// sequence is {from..to..step}, of numbers or of letters.
type sequence struct {
	from, to, step int
	format         string
}

func sequenceOf(brace *syntax.BraceExp) sequence {
	first, last := brace.Elems[0].Lit(), brace.Elems[1].Lit()
	s := sequence{step: 1, format: "%d"}
	var err error
	if s.from, err = strconv.Atoi(first); err != nil && len(first) == 1 && len(last) == 1 {
		s.from, s.to, s.format = int(first[0]), int(last[0]), "%c"
	} else {
		s.to, _ = strconv.Atoi(last)
	}
	if len(first) > 1 && first[0] == '0' {
		s.format = "%0" + strconv.Itoa(min(len(first), 20)) + "d"
	}
	if len(brace.Elems) > 2 {
		step, _ := strconv.Atoi(brace.Elems[2].Lit())
		s.step = max(step, -step, 1)
	}
	if s.to < s.from {
		s.step = -s.step
	}
	return s
}

func (s sequence) length() float64 { return (float64(s.to)-float64(s.from))/float64(s.step) + 1 }

func (s sequence) items() []string {
	if s.length() > maxSequence {
		return []string{effect.Hole}
	}
	items := make([]string, int(s.length()))
	for i := range items {
		items[i] = fmt.Sprintf(s.format, s.from+i*s.step)
	}
	return items
}
