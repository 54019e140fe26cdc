package bash

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// isList reports whether an expansion yields a field per element.
func isList(p *syntax.ParamExp) bool {
	if index, ok := p.Index.(*syntax.Word); ok {
		return index.Lit() == "@" || index.Lit() == "*"
	}
	return p.Param != nil && (p.Param.Value == "@" || p.Param.Value == "*")
}

func unknownWords() []command.Word { return []command.Word{command.Unknown("")} }

// parameter expands $name and ${name...}.
func (in *interp) parameter(p *syntax.ParamExp) []command.Word {
	v, known := in.lookup(p)
	if p.Exp != nil {
		if words, ok := in.defaulted(p, v); ok {
			return words
		}
	}
	switch {
	case !known && in.testing && in.lenient():
		// A script's switches are off unless the caller sets them.
		return nil
	case !known && p.Exp == nil && wordlist.Has("TMPDIR TMP TEMP RUNNER_TEMP", p.Param.Value):
		return command.Lits(effect.TempVariable)
	case !known && !p.Length && p.Slice == nil && p.Exp == nil && p.Repl == nil && namesSecret(p.Param.Value):
		return []command.Word{{Text: effect.Hole, Sources: in.sourcedValue(p.Param.Value)}}
	case !known || p.Excl || p.IsSet || p.Flags != nil || p.Slice != nil:
		in.visitOperands(p)
		return unknownWords()
	case p.Length:
		return lengthOf(v.words, isList(p))
	case p.Exp == nil && p.Repl == nil && len(p.Modifiers) == 0:
		return v.words
	}
	words := make([]command.Word, len(v.words))
	for i, w := range v.words {
		words[i] = command.Word{Text: in.edited(p, w), Many: w.Many || w.Glob, Listed: w.Listed, Sources: command.Altered(w.Sources)}
	}
	return words
}

// sourcedValue is where an unknown variable may come from.
func (in *interp) sourcedValue(name string) []effect.Target {
	sources := slices.Clone(in.sourced)
	for i := range sources {
		sources[i].Variable = name
		sources[i].Lines = true
	}
	return sources
}

func namesSecret(variable string) bool {
	return wordlist.Has("KEY TOKEN SECRET PASSWORD PASS", variable[strings.LastIndexByte(variable, '_')+1:])
}

// visitOperands runs the substitutions in an expansion that is itself unknown.
func (in *interp) visitOperands(p *syntax.ParamExp) {
	switch {
	case p.Exp != nil:
		in.unsplit(p.Exp.Word)
	case p.Repl != nil:
		in.unsplit(p.Repl.Orig)
		in.unsplit(p.Repl.With)
	case p.Slice != nil:
		in.arithmetic(p.Slice.Offset)
		in.arithmetic(p.Slice.Length)
	}
}

// lookup is the value of the name in an expansion, or of the element that it picks.
func (in *interp) lookup(p *syntax.ParamExp) (value, bool) {
	if p.Param == nil {
		if p.NestedParam != nil {
			in.unsplit(&syntax.Word{Parts: []syntax.WordPart{p.NestedParam}})
		}
		return unknownValue(), true
	}
	v, known := in.special(p.Param.Value)
	if !known {
		v, known = in.variable(p.Param.Value)
	}
	if !v.array || isList(p) || p.Index == nil && in.dialect == command.Zsh {
		return v, known
	}
	index := 0
	if p.Index != nil {
		index, known = in.arithmetic(p.Index)
		if in.dialect == command.Zsh { // it counts from 1
			index--
		}
	}
	if !known { // any of them
		return v, true
	}
	if index < 0 || index >= len(v.words) {
		return unknownValue(), true
	}
	return scalar(v.words[index]), true
}

// special reads the parameters that the shell itself sets.
func (in *interp) special(name string) (value, bool) {
	switch name {
	case "@", "*":
		return value{words: in.params, set: len(in.params) > 0}, true
	case "#":
		return scalar(lengthOf(in.params, true)[0]), true
	case "0":
		return scalar(in.name), true
	case "BASH_SOURCE":
		if script := in.source.site.Script; script != "" {
			return scalar(command.Lit(script)), true
		}
		return scalar(in.name), true
	case "PWD":
		return scalar(command.Lit(in.logicalDir())), true
	case "$", "BASHPID":
		return scalar(command.Lit(command.OwnProcess)), true
	case "?", "!", "-", "_", "RANDOM", "SECONDS", "LINENO", "PIPESTATUS", "OSTYPE", "UID", "EUID", "BASH_VERSION", "ZSH_VERSION":
		return unknownValue(), true
	}
	n, err := strconv.Atoi(name)
	switch {
	case err != nil || n < 1:
		return value{}, false
	case n <= len(in.params):
		return scalar(in.params[n-1]), true
	case len(in.params) > 0 && in.params[len(in.params)-1].Many:
		return scalar(in.params[len(in.params)-1]), true
	}
	return value{}, false
}

// lengthOf is ${#name}, or for a list ${#name[@]}.
func lengthOf(words []command.Word, list bool) []command.Word {
	switch w := joined(words, ""); {
	case w.Many || w.Glob || !list && !w.Known():
		return unknownWords()
	case list:
		return command.Lits(strconv.Itoa(len(words)))
	default:
		return command.Lits(strconv.Itoa(len(w.Text)))
	}
}

// defaulted handles ${name:-word} and its relatives. A variable that nothing
// is known to set counts as unset here: the author has provided for that.
func (in *interp) defaulted(p *syntax.ParamExp, v value) ([]command.Word, bool) {
	op := p.Exp.Op.String()
	absent := !v.set || strings.HasPrefix(op, ":") && joined(v.words, "").Text == ""
	switch strings.TrimPrefix(op, ":") {
	case "-", "=":
		if !absent {
			if !joined(v.words, "").Known() {
				in.unsplit(p.Exp.Word)
			}
			return v.words, true
		}
		words := in.unsplit(p.Exp.Word)
		if strings.HasSuffix(op, "=") && p.Param != nil {
			in.assign(p.Param.Value, value{words: words, set: true})
		}
		return words, true
	case "+":
		if absent {
			return nil, true
		}
		return in.unsplit(p.Exp.Word), true
	case "?":
		if absent {
			return unknownWords(), true
		}
		return v.words, true
	}
	return nil, false
}

// edited applies an operator that trims, replaces or changes case.
func (in *interp) edited(p *syntax.ParamExp, w command.Word) string {
	const longest = 4096 // trimming tries every length
	if !w.Known() || w.Glob || len(w.Text) > longest {
		in.visitOperands(p)
		return effect.Hole
	}
	switch {
	case p.Repl != nil:
		return replaced(w.Text, in.pattern(p.Repl.Orig), in.text(p.Repl.With).Text, p.Repl.All)
	case p.Exp == nil:
		for _, m := range p.Modifiers {
			w.Text = in.modified(w.Text, m.Value)
		}
		return w.Text
	}
	switch op := p.Exp.Op.String(); op {
	case "#", "##", "%", "%%":
		in.call.World.Spend(len(w.Text) / trimmedPerStep)
		return trimmed(w.Text, in.pattern(p.Exp.Word), op)
	case ",,":
		return strings.ToLower(w.Text)
	case "^^":
		return strings.ToUpper(w.Text)
	}
	return effect.Hole
}

// trimmed applies #, ##, % or %%, as in ${file%.txt}.
func trimmed(text, pattern, op string) string {
	if !effect.Known(pattern) {
		return effect.Hole
	}
	for i := range len(text) + 1 {
		n := i // the length to take off
		if len(op) == 2 {
			n = len(text) - i
		}
		if op[0] == '#' && matches(pattern, text[:n]) == effect.Yes {
			return text[n:]
		}
		if op[0] == '%' && matches(pattern, text[len(text)-n:]) == effect.Yes {
			return text[:len(text)-n]
		}
	}
	return text
}

// replaced applies ${name/old/new}, where old has no wildcard.
func replaced(text, pattern, with string, all bool) string {
	const maxReplacement = 256
	switch {
	case !effect.Known(pattern) || strings.ContainsAny(pattern, `*?[\#%`) || len(with) > maxReplacement:
		return effect.Hole
	case pattern == "":
		return text
	case all:
		return strings.ReplaceAll(text, pattern, with)
	}
	return strings.Replace(text, pattern, with, 1)
}
