package bash

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// modifierLetters are the letters that start a modifier after a colon.
const modifierLetters = "aAcehlPqQrstu"

// withModifiers rewrites zsh's $name:h, which the parser takes for $name and the
// text ":h", as ${name:h}.
func (in *interp) withModifiers(parts []syntax.WordPart) []syntax.WordPart {
	if in.dialect != command.Zsh {
		return parts
	}
	parts = withTextsJoined(parts)
	for i := 1; i < len(parts); i++ {
		param, isParam := parts[i-1].(*syntax.ParamExp)
		lit, isLit := parts[i].(*syntax.Lit)
		if !isParam || !isLit || !param.Short {
			continue
		}
		braced, rest := *param, lit.Value
		for len(rest) > 1 && rest[0] == ':' && strings.Contains(modifierLetters, rest[1:2]) {
			braced.Modifiers = append(slices.Clip(braced.Modifiers), &syntax.Lit{Value: rest[1:2]})
			rest = rest[2:]
		}
		parts[i-1] = &braced
		parts[i] = &syntax.Lit{Value: rest}
	}
	return parts
}

// withTextsJoined joins the pieces into which the parser cuts a pattern such as a/(#i)b.
func withTextsJoined(parts []syntax.WordPart) (joined []syntax.WordPart) {
	for _, part := range parts {
		lit, isLit := part.(*syntax.Lit)
		before, followsLit := command.At(joined, len(joined)-1).(*syntax.Lit)
		if isLit && followsLit {
			joined[len(joined)-1] = &syntax.Lit{Value: before.Value + lit.Value}
		} else {
			joined = append(joined, part)
		}
	}
	return joined
}

// modified applies one modifier, such as the h of ${name:h}.
func (in *interp) modified(text, modifier string) string {
	if !effect.Known(text) {
		return effect.Hole
	}
	switch modifier {
	case "h":
		return path.Dir(path.Clean(text))
	case "t":
		return path.Base(text)
	case "r":
		return strings.TrimSuffix(text, path.Ext(text))
	case "e":
		return strings.TrimPrefix(path.Ext(text), ".")
	case "l":
		return strings.ToLower(text)
	case "u":
		return strings.ToUpper(text)
	case "a":
		return in.here().Path(command.Lit(text))
	}
	return effect.Hole
}

// zshFields expands a word that ends in glob qualifiers, as *(.) and *.bak(:r) do.
// Most only narrow the match, and are left out. It is false for any other word.
func (in *interp) zshFields(w *syntax.Word) ([]command.Word, bool) {
	last, isLit := command.At(w.Parts, len(w.Parts)-1).(*syntax.Lit)
	if !isLit || !strings.HasSuffix(last.Value, ")") {
		return nil, false
	}
	open := strings.LastIndexByte(last.Value, '(')
	if open < 0 || strings.HasSuffix(last.Value[:open], `\`) || strings.Contains(last.Value[open:], "|") {
		return nil, false
	}
	qualifiers, modifiers, modifies := strings.Cut(last.Value[open+1:len(last.Value)-1], ":")
	e := expander{in: in, split: true, dots: strings.Contains(qualifiers, "D")}
	e.unquoted(append(slices.Clone(w.Parts[:len(w.Parts)-1]), &syntax.Lit{Value: last.Value[:open]}), true)
	words := e.finish()
	onlyFiles := strings.Trim(qualifiers, "DN") == "."
	if !modifies && !onlyFiles {
		return words, true
	}
	c := in.here()
	words = slices.DeleteFunc(c.OneByOne(words), func(match command.Word) bool { return onlyFiles && c.Type(match) == effect.Dir })
	if !modifies {
		return words, true
	}
	for i, match := range words {
		if match.Glob {
			match.Text = effect.Hole
		}
		for modifier := range strings.SplitSeq(modifiers, ":") {
			match.Text = in.modified(match.Text, modifier)
		}
		words[i] = command.Word{Text: match.Text, Many: true}
	}
	return words, true
}

// extended adds source text that uses an operator of zsh's extendedglob, which
// doublestar lacks, and reports whether it does. Exclusions after ~ are left out, and
// a name with ^ or # in it is widened to *.
func (e *expander) extended(text string) bool {
	wanted, _, excludes := strings.Cut(text, "~")
	excludes = excludes && (e.wild || strings.ContainsAny(wanted, "*?[^#"))
	if !e.in.extendedGlob || !excludes && !strings.ContainsAny(text, "^#") {
		return false
	}
	if excludes {
		text = wanted
	}
	anyCase := false // after a flag such as (#i), which holds for the rest of the path
	for i, name := range strings.Split(text, "/") {
		if i > 0 {
			e.literal("/")
		}
		anyCase = anyCase || strings.Contains(name, "(#")
		switch {
		case strings.HasPrefix(name, ".") && strings.ContainsAny(name, "^#"):
			name = ".*"
		case strings.ContainsAny(name, "^#"), anyCase && name != "**":
			name = "*"
		}
		e.active(name, true)
	}
	return true
}

// numberRange is the <1-9> that text starts with, or "".
func numberRange(text string) string {
	inside, _, closed := strings.Cut(text[1:], ">")
	if !closed || strings.Trim(inside, "0123456789") != "-" {
		return ""
	}
	return text[:len(inside)+2]
}
