package bash

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
)

// expander builds the fields of one word. It keeps each field both as text and
// as a pattern, until it knows whether the field has a wildcard.
type expander struct {
	in    *interp
	split bool
	done  []command.Word

	started       bool
	text, pattern []byte
	// wild is set by an unquoted wildcard. field.Glob is set by a value that
	// was a pattern already, which it stays even in quotes.
	wild  bool
	field command.Word
}

func (e *expander) finish() []command.Word {
	e.flush()
	return e.done
}

func (e *expander) flush() {
	if e.started {
		w := e.field
		if w.Text = string(e.text); w.Glob || e.wild && e.split {
			w.Text, w.Glob = string(e.pattern), true
		}
		w.Text = e.in.bounded(w.Text)
		e.done = append(e.done, w)
	}
	*e = expander{in: e.in, split: e.split, done: e.done}
}

func (e *expander) literal(text string) {
	if len(e.text) > maxText {
		return
	}
	e.started = true
	e.text, e.pattern = append(e.text, text...), append(e.pattern, command.EscapeGlob(text)...)
}

// active adds text whose wildcards count. In source text, backslashes escape.
func (e *expander) active(text string, isSource bool) {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && isSource && i+1 < len(text):
			if i++; text[i] != '\n' {
				e.literal(text[i : i+1])
			}
		case c == '*' || c == '?':
			if c == '*' && e.in.dotglob && (len(e.text) == 0 || e.text[len(e.text)-1] == '/') {
				e.pattern = append(e.pattern, "{.,}"...)
			}
			e.wildcard(text[i:i+1], text[i:i+1])
		case c == '(' && isSource && strings.HasSuffix(text, ")") && !strings.Contains(text[i:], "|"):
			return // zsh's glob qualifiers, which only narrow the match
		case c == '(' && isSource && strings.Contains(text[i:], ")"):
			group := text[i : i+strings.IndexByte(text[i:], ')')+1]
			e.wildcard(group, "{"+strings.ReplaceAll(group[1:len(group)-1], "|", ",")+"}")
			i += len(group) - 1
		case c == '[' && bracketed(text[i:]) != "":
			class := bracketed(text[i:])
			e.wildcard(class, withRanges(class))
			i += len(class) - 1
		default:
			e.literal(text[i : i+1])
		}
	}
}

func (e *expander) wildcard(text, pattern string) {
	e.started, e.wild = true, true
	e.text, e.pattern = append(e.text, text...), append(e.pattern, pattern...)
}

func (e *expander) unquoted(parts []syntax.WordPart, tilde bool) {
	for i, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			text := p.Value
			if i == 0 && tilde {
				text = e.tilde(text)
			}
			e.active(text, true)
		case *syntax.SglQuoted:
			if p.Dollar {
				e.literal(command.Unescape(p.Value))
			} else {
				e.literal(p.Value)
			}
		case *syntax.DblQuoted:
			e.started = e.started || len(p.Parts) == 0
			e.quoted(p.Parts, "$`\"\\\n")
		case *syntax.ExtGlob:
			e.wildcard(p.Op.String()+p.Pattern.Value+")", extendedGlob(p))
		default:
			e.substitute(part, false)
		}
	}
}

// extendedGlob widens what doublestar cannot express to *.
func extendedGlob(p *syntax.ExtGlob) string {
	if p.Op != syntax.GlobOne || strings.ContainsAny(p.Pattern.Value, "(){},") {
		return "*"
	}
	return "{" + strings.ReplaceAll(p.Pattern.Value, "|", ",") + "}"
}

// tilde expands a leading ~, also after the = of "of=~/x", and returns the rest.
func (e *expander) tilde(text string) string {
	if name, rest, ok := strings.Cut(text, "=~"); ok && syntax.ValidName(name) {
		e.literal(name + "=")
		text = "~" + rest
	}
	if !strings.HasPrefix(text, "~") {
		return text
	}
	end := strings.IndexByte(text+"/", '/')
	switch user := text[1:end]; user {
	case "":
		e.literal(e.in.named("HOME").Text)
	case "+":
		e.literal(e.in.logicalDir())
	case "-":
		e.literal(e.in.named("OLDPWD").Text)
	case e.in.named("USER").Text:
		e.literal(e.in.named("HOME").Text)
	case "root":
		e.literal("/root")
	default:
		e.literal("/home/" + user)
	}
	return text[end:]
}

// quoted adds the inside of double quotes or a heredoc, where a backslash
// escapes only the given characters.
func (e *expander) quoted(parts []syntax.WordPart, escapable string) {
	for _, part := range parts {
		lit, ok := part.(*syntax.Lit)
		if !ok {
			e.substitute(part, true)
			continue
		}
		for text := lit.Value; text != ""; {
			i := strings.IndexByte(text, '\\')
			switch {
			case i < 0 || i+1 == len(text):
				e.literal(text)
				text = ""
			case strings.IndexByte(escapable, text[i+1]) < 0:
				e.literal(text[:i+1])
				text = text[i+1:]
			default:
				e.literal(text[:i])
				e.literal(strings.TrimSuffix(text[i+1:i+2], "\n"))
				text = text[i+2:]
			}
		}
	}
}

// insert adds the result of a substitution. Each word after the first starts a
// new field.
func (e *expander) insert(words []command.Word, split bool) {
	for i, w := range words {
		if i > 0 {
			e.flush()
		}
		if len(w.Sources) > 0 {
			e.field.Sources = slices.Concat(e.field.Sources, w.Sources[:min(len(w.Sources), 64)])
		}
		e.field.Many = e.field.Many || w.Many
		switch {
		case w.Glob:
			if len(e.text) == 0 {
				e.field.Select = w.Select
			}
			e.field.Glob = true
			e.wildcard(w.Text, w.Text)
		case split && e.split:
			e.splitFields(w)
		default:
			e.literal(w.Text)
		}
	}
}

func (e *expander) splitFields(w command.Word) {
	separators := " \t\n"
	if b := e.in.vars.binding("IFS"); b != nil && len(b.words) == 1 && b.words[0].Known() {
		separators = b.words[0].Text
	}
	for text := w.Text; ; {
		end := strings.IndexAny(text, separators)
		field := text
		if end >= 0 {
			field = text[:end]
		}
		// The shell leaves this ~ alone, but its author meant the home folder.
		if !e.started && (field == "~" || strings.HasPrefix(field, "~/")) {
			field = e.tilde(field)
		}
		e.active(field, false)
		if end < 0 || !e.in.call.World.Spend(1) {
			return
		}
		e.flush()
		e.field.Sources, e.field.Many, text = w.Sources, w.Many, text[end+1:]
	}
}
