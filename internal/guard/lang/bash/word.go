package bash

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// maxText bounds a value that doubles itself in a loop.
const maxText = 8 << 20

// fields expands words as arguments: with braces, splitting and wildcards.
func (in *interp) fields(words []*syntax.Word) []command.Word {
	fields := make([]command.Word, 0, len(words))
	for _, w := range words {
		if lit, ok := w.Parts[0].(*syntax.Lit); ok && len(w.Parts) == 1 && !strings.ContainsAny(lit.Value, `\*?[{~(`) {
			fields = append(fields, command.Lit(lit.Value))
			continue
		}
		first := len(fields)
		for _, parts := range in.braces(w) {
			e := expander{in: in, split: true, done: fields}
			e.unquoted(parts, true)
			fields = e.finish()
		}
		if len(fields) == first+1 && !fields[first].Known() && fields[first].Select == nil {
			fields[first].Written = in.written(w)
		}
	}
	in.call.World.Spend(len(fields) / 4)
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
		w.Sources, w.Many = append(w.Sources, one.Sources...), w.Many || one.Many
	}
	w.Text = strings.Join(command.Texts(words), separator)
	return w
}

func (in *interp) bounded(text string) string {
	if len(text) > maxText {
		in.call.World.GiveUp("a value grows past the limit of 8 MB")
	}
	if !in.call.World.Spend(len(text) / 256) {
		return effect.Hole
	}
	return text
}
