package bash

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// singled brings out those names of a list that are split, or taken as wildcards, for want of quotes.
func (in *interp) singled(words []command.Word) (names []command.Word) {
	isList := slices.ContainsFunc(words, func(w command.Word) bool { return w.Glob })
	if !isList || !in.call.NamesWriter(in.source.text) {
		return words
	}
	for _, w := range in.here().Singling(words, in.separators()+"*?[") {
		names = append(names, w)
		if !w.Glob && strings.Contains(w.Text, "[") { // it stays a name if what it matches has gone by then
			names = append(names, command.Word{Text: command.EscapeGlob(w.Text), Glob: true, Many: true, Listed: true})
		}
	}
	return names
}

// splitsNothingOf reports whether a word is one variable's value, to be split at
// spaces alone. A value with a space never counts as masked.
func (e *expander) splitsNothingOf(w command.Word) bool {
	isLines := func(t effect.Target) bool { return t.Variable == "" }
	return e.in.vars.binding("IFS").Variable == nil && !slices.ContainsFunc(w.Sources, isLines)
}

// separators is $IFS.
func (in *interp) separators() string {
	if b := in.vars.binding("IFS"); b.Variable != nil && len(b.Latest.words) == 1 && b.Latest.words[0].Known() {
		return b.Latest.words[0].Text
	}
	return " \t\n"
}

// splitFields adds an unquoted value, which starts a new field at each character of $IFS.
func (e *expander) splitFields(w command.Word) {
	separators := e.in.separators()
	text := w.Text
	for {
		end := strings.IndexAny(text, separators)
		field := text
		if end >= 0 {
			field = text[:end]
		}
		// The shell leaves this ~ alone, but its author meant the home folder.
		if !e.started && (field == "~" || strings.HasPrefix(field, "~/")) {
			field = e.tilde(field)
		}
		if e.in.dialect == command.Zsh && field != "" { // it expands no wildcard in a value
			e.literal(field)
		} else {
			e.active(field, false)
		}
		if end < 0 || !e.in.call.World.Spend(1) {
			return
		}
		e.flush()
		e.field = command.Word{Sources: w.Sources, Many: w.Many, Listed: w.Listed}
		text = text[end+1:]
	}
}
