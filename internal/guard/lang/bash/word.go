package bash

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

const (
	// maxText bounds a value that doubles itself in a loop.
	maxText = 8 << 20
	// maxSources bounds the files that one substitution is known to hold.
	maxSources = 64
)

// So much work costs one step of the call's budget.
const (
	fieldsPerStep  = 4   // arguments made
	wordsPerStep   = 16  // elements of an array copied
	parsedPerStep  = 16  // bytes given to eval
	trimmedPerStep = 8   // bytes matched by ${name#pattern}
	copiedPerStep  = 256 // bytes of a value
)

// fields expands words as arguments: with braces, splitting and wildcards.
func (in *interp) fields(words []*syntax.Word) []command.Word {
	fields := make([]command.Word, 0, len(words))
	for _, w := range words {
		if plain := w.Lit(); plain != "" && !strings.ContainsAny(plain, `\*?[{~(<^#`) {
			fields = append(fields, command.Lit(plain))
			continue
		}
		first := len(fields)
		for _, one := range in.braces(w) {
			if qualified, ok := in.zshFields(one); ok {
				fields = append(fields, qualified...)
				continue
			}
			e := expander{in: in, split: true, done: fields}
			e.unquoted(one.Parts, true)
			fields = e.finish()
		}
		if len(fields) == first+1 && !fields[first].Known() && fields[first].Select == nil {
			fields[first].Written = in.written(w)
		}
	}
	in.call.World.Spend(len(fields) / fieldsPerStep)
	return fields
}

// unsplit expands the value of an assignment. It has several words only if it
// is a list of paths.
func (in *interp) unsplit(w *syntax.Word) []command.Word {
	e := expander{in: in, started: true}
	if w != nil {
		e.unquoted(w.Parts, true)
	}
	return e.finish()
}

// text expands a word into one, with no splitting and no wildcards.
func (in *interp) text(w *syntax.Word) command.Word { return joined(in.unsplit(w), " ") }

// pattern expands a word into a pattern for matches.
func (in *interp) pattern(w *syntax.Word) string {
	e := expander{in: in, started: true}
	if w != nil {
		e.unquoted(w.Parts, false)
	}
	return string(e.pattern)
}

func joined(words []command.Word, separator string) command.Word {
	if len(words) == 1 {
		return words[0]
	}
	var w command.Word
	for _, one := range words {
		w.Sources = append(w.Sources, one.Sources...)
		w.Many = w.Many || one.Many
	}
	w.Text = strings.Join(command.Texts(words), separator)
	return w
}

// bounded charges for a text, and is a hole once the budget is spent.
func (in *interp) bounded(text string) string {
	if len(text) > maxText {
		in.call.World.GiveUp("a value grows past the limit of 8 MB")
	}
	if !in.call.World.Spend(len(text) / copiedPerStep) {
		return effect.Hole
	}
	return text
}
