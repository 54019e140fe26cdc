package inline

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/inline/lexer"
	"hookbelt/internal/sys/wordlist"
)

// anyToken reports whether test holds for a token at any depth. It is given the
// tokens from that one on.
func anyToken(tokens []lexer.Token, test func(cursor) bool) bool {
	for i, t := range tokens {
		if test(tokens[i:]) || anyToken(t.Parts, test) {
			return true
		}
	}
	return false
}

func mentions(tokens []lexer.Token, names string) bool {
	return anyToken(tokens, func(c cursor) bool { return c.atName(names) })
}

// masksValues reports whether code replaces all that follows an =, as s/=.*/=***/
// and sub(/=.*/, "") do.
func masksValues(tokens []lexer.Token) bool {
	takesRest := func(t lexer.Token) bool {
		return t.Kind == lexer.Pattern && (strings.Contains(t.Text, "=.*") || strings.Contains(t.Text, "=.+")) && !strings.Contains(t.Text, "$&")
	}
	return anyToken(tokens, func(c cursor) bool {
		if c.atName("sub gsub sub! gsub!") {
			return takesRest(cursor(c.at(1).Parts).at(0))
		}
		return takesRest(c[0]) && c[0].Text[0] == 's'
	})
}

// filter adds what perl and ruby do with the files after their code: they edit
// them under -i, and else print them under -p, -n or a loop over <>.
func (in *interp) filter(p command.Parsed, tokens []lexer.Token, files []command.Word) {
	readsFiles := anyToken(tokens, func(c cursor) bool {
		return c[0].Kind == lexer.Diamond && c[0].Text == "" || c.atName("ARGF gets")
	})
	switch {
	case !readsFiles && !p.Has("-n -p -a -F"):
	case p.Has("-i") && len(files) > 0:
		for _, w := range files {
			in.call.Do(effect.Edit, w)
		}
	case masksValues(tokens) || !p.Has("-p") && (!mentions(tokens, printers) || printsNames(p, tokens)):
	default:
		in.passOn(files)
	}
}

// takeLines gives variables any line of the input, if that is a list of paths.
func (in *interp) takeLines(names ...string) {
	var lines []value
	for _, w := range in.call.Stdin.Paths {
		if w.Select != nil {
			return // a value cannot hold a search's conditions
		}
		lines = append(lines, value{text: w.Text, glob: w.Glob})
	}
	for _, name := range names {
		in.vars[name] = oneOf(lines...)
	}
}

// passOn notes that the output is made from the files, or else the standard input.
func (in *interp) passOn(files []command.Word) {
	in.shown = append(in.shown, in.call.Concat(files).Sources...)
	if len(files) == 0 && strings.Contains(in.call.Stdin.Text, effect.Downloaded) {
		in.printed = effect.Downloaded
	}
}

// printsNames reports whether code uses nothing of a line but what precedes its
// first =: as $F[0] under -F=, or as $1 after a pattern such as /^(\w+)=/.
func printsNames(p command.Parsed, tokens []lexer.Token) bool {
	separator, _ := p.Value("-F")
	captures := anyToken(tokens, func(c cursor) bool {
		return c[0].Kind == lexer.Pattern && strings.HasSuffix(c[0].Text, ")=/") && !strings.Contains(c[0].Text, ".")
	})
	return mentions(tokens, "$F $1") && !anyToken(tokens, func(c cursor) bool {
		first := separator.Text == "=" && cursor(c.at(1).Parts).at(0).Text == "0"
		return c.atName("$_ @F $2 $& $'") || c.atName("$F") && !first || c.atName("$1") && !captures
	})
}

func awk(c *command.Call, p command.Parsed) command.Stream {
	code, files := strings.Join(command.Texts(p.Values("-e --source")), "\n"), p.Operands
	if code == "" && !p.Has("-f --file") && len(files) > 0 {
		code, files = files[0].Text, files[1:]
	}
	in := newInterp(c, lexer.Awk, nil)
	separator, _ := p.Value("-F --field-separator")
	in.vars["FS"] = text(separator.Text)
	assigns := func(w command.Word) bool {
		name, given, ok := strings.Cut(w.Text, "=")
		if ok = ok && !strings.ContainsAny(name, "/."); ok {
			in.vars[name] = text(given)
		}
		return ok
	}
	for _, w := range p.Values("-v --assign") {
		assigns(w)
	}
	files = slices.DeleteFunc(slices.Clone(files), assigns)
	if len(files) == 0 && strings.HasPrefix(strings.TrimSpace(code), "{") { // no pattern leaves lines out
		in.takeLines("$0", "$1")
	}
	tokens := in.run(code)
	if library, _ := p.Value("-i --include"); strings.HasPrefix(library.Text, "inplace") {
		for _, w := range files {
			c.Do(effect.Edit, w)
		}
	} else if code == "" || awkShowsInput(tokens, wordlist.Has("= [=]", in.vars["FS"].text)) {
		in.passOn(files)
	}
	out := in.output()
	onlyPicks := len(tokens) == 1 && tokens[0].Kind == lexer.Pattern // as /KEY/ does
	if onlyPicks && len(p.Options) == 0 && len(files) == len(p.Operands)-1 && out.Sources != nil {
		out.Sources = c.Concat(files).Sources
	}
	return out
}

// awkShowsInput reports whether a program can print more of its input than the
// names in an env file. byName is set if fields are split at =.
func awkShowsInput(program []lexer.Token, byName bool) bool {
	if masksValues(program) {
		return false
	}
	for i, t := range program {
		next := cursor(program).at(i + 1)
		switch {
		case t.Opens("{"):
			if printsLine(t.Parts) || usesFields(t.Parts, byName) && mentions(program, printers) {
				return true
			}
		case !endsStatement(t) && !t.Is(",") && t.Kind != lexer.Operator && endsStatement(next):
			return true // a pattern with no action prints the line
		}
	}
	return false
}

func printsLine(action []lexer.Token) bool {
	return anyToken(action, func(c cursor) bool {
		return c.atName("print") && (endsStatement(c.at(1)) || c.at(1).Kind == lexer.Operator)
	})
}

// usesFields leaves out a field that is only measured or compared.
func usesFields(action cursor, byName bool) bool {
	for i, t := range action {
		before, after := action.at(i-1), action.at(i+1)
		compared := after.Kind == lexer.Operator && wordlist.Has("== != ~ !~ =", after.Text)
		switch {
		case t.Kind == lexer.Group && (before.Is("length") || before.Is("if") || after.Is("?")):
		case t.Kind == lexer.Name && t.Text[0] == '$' && !compared && (!byName || t.Text != "$1"), usesFields(t.Parts, byName):
			return true
		}
	}
	return false
}

// awkPrint follows print and printf, which can write to a file or a command.
func (in *interp) awkPrint(c *cursor) {
	printed := joined(in.arguments(c).items, " ")
	switch to := c.at(0); {
	case to.Is(">"):
		c.next()
		in.write(effect.Overwrite, in.expression(c), unknown())
	case to.Is(">>"):
		c.next()
		in.write(effect.Append, in.expression(c), unknown())
	case to.Is("|") || to.Is("|&"):
		c.next()
		in.shell(in.call.WithStdin(command.Stream{Text: printed.text}), in.expression(c))
	case in.printed == effect.Hole && printed.isText() && !printed.glob && strings.Contains(printed.text, " "):
		in.printed = printed.text + "\n" + effect.Hole // it may be a command, on its way to a shell
	}
}

// awkGetline follows getline, which can read a file into a variable.
func (in *interp) awkGetline(c *cursor) {
	if c.at(0).Kind == lexer.Name {
		in.vars[c.next().Text] = unknown()
	}
	if c.take("<") {
		in.read(in.operand(c))
	}
}
