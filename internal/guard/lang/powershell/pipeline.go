package powershell

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/cmdexe"
	"hookbelt/internal/guard/lang/powershell/pssyntax"
	"hookbelt/internal/guard/lang/winarg"
)

// argument is one element of a command: a value, -Name, or -Name:value.
type argument struct {
	name     string
	value    value
	hasValue bool
	form     pssyntax.Form
}

func positional(values []value) []argument {
	args := make([]argument, len(values))
	for i, v := range values {
		args[i] = argument{value: v, hasValue: true}
	}
	return args
}

func (in *interpreter) pipeline(p *pssyntax.Pipeline) (v value) {
	site := in.call.Site
	for i, stage := range p.Stages {
		if in.flow != command.Onward || i > 0 && !in.spend(statementCost+v.size()) {
			break
		}
		if in.locate(stage.Source); stage.Expr != nil {
			v = in.eval(stage.Expr)
		} else {
			v = in.command(stage, v, i > 0)
		}
		for _, r := range stage.Redirects {
			v = in.redirect(r, v)
		}
	}
	in.call.Site = site
	return v
}

// redirect returns what stays in the pipeline.
func (in *interpreter) redirect(r pssyntax.Redirect, v value) value {
	if r.To == nil {
		return v
	}
	kind, content := effect.Overwrite, command.Opaque()
	if r.Append {
		kind = effect.Append
	}
	if r.Stream == '1' || r.Stream == '*' {
		content, v = v.stream(), nil
	}
	c := in.here()
	for _, path := range in.paths(c, in.eval(r.To), false) {
		c.Write(kind, path, content)
	}
	return v
}

func (in *interpreter) arguments(words []pssyntax.Node) []argument {
	var args []argument
	for _, word := range words {
		if p, ok := word.(*pssyntax.Parameter); ok {
			args = append(args, argument{name: p.Name, value: in.eval(p.Value), hasValue: p.Value != nil})
			continue
		}
		a := argument{value: in.eval(word), hasValue: true}
		switch word := word.(type) {
		case *pssyntax.Literal:
			a.form = word.Form
		case *pssyntax.Template:
			a.form = word.Form
		case *pssyntax.Variable:
			if word.Splat {
				args = append(args, splat(a.value)...)
				continue
			}
		}
		args = append(args, a)
	}
	return args
}

func splat(v value) (args []argument) {
	for _, it := range v {
		switch name, isParameter := strings.CutPrefix(it.Text, "-"); {
		case it.kind == hashtable:
			for _, key := range it.table.keys {
				args = append(args, argument{name: key, value: it.table.values[key], hasValue: true})
			}
		case isParameter && name != "" && name[0] != '-':
			args = append(args, argument{name: name})
		default:
			args = append(args, argument{value: value{it}, hasValue: true})
		}
	}
	return args
}

func (in *interpreter) command(s pssyntax.Stage, input value, piped bool) value {
	target, args := in.eval(s.Words[0]), in.arguments(s.Words[1:])
	if in.failable = true; !in.spend(statementCost) {
		return nil
	}
	if block := target.block(); block != nil {
		return in.invoke(block, args, input, s.Dotted)
	}
	written := target.joined(" ")
	in.call.CheckCode(written.Text)
	name := strings.ToLower(written.Text)
	if aliased, ok := in.aliases[name]; ok {
		name, written = strings.ToLower(aliased), command.Lit(aliased)
	}
	if f, ok := in.functions[name]; ok {
		return in.callFunction(f, args, input, s.Dotted)
	}
	if out, ok := in.cmdlet(name, args, input, piped); ok {
		return out
	}
	if out, ok := in.script(written, args, input, s.Dotted); ok {
		return out
	}
	// A module's cmdlet is not known here, but is likely to run its blocks.
	for _, a := range args {
		if block := a.value.block(); block != nil && isCmdletName(name) {
			in.perhaps(func() { in.shown = append(in.shown, in.invoke(block, nil, nil, false).sources()...) })
		}
	}
	return in.program(in.here().WithStdin(input.stream()), written, args)
}

func isCmdletName(name string) bool {
	return strings.Contains(name, "-") && !strings.ContainsAny(name, `./\`)
}

// program hands a command to the shared tables. cmd and batch files get their
// line as PowerShell writes it, since they do not split it as other programs do.
func (in *interpreter) program(c *command.Call, name command.Word, args []argument) value {
	words, line := []command.Word{winarg.Native(c, in.atHome(name))}, []string(nil)
	for _, a := range args {
		if a.form == pssyntax.Verbatim {
			words = append(words, command.Lits(winarg.Split(a.value.String())...)...)
			line = append(line, a.value.String())
			continue
		}
		for _, w := range a.words() {
			line = append(line, winarg.QuoteLegacy(value{{Word: w}}.String()))
			if a.form == pssyntax.Bare {
				w = expandBare(c, in.atHome(w))
			}
			words = append(words, winarg.Native(c, w))
		}
	}
	if cmdexe.IsCmd(name.Text) {
		return in.finished(in.startCmd(c, args, line))
	}
	if strings.ContainsAny(name.Text, `./\`) { // PowerShell looks for no bare name in the current folder
		if out, ok := cmdexe.Batch(c, name.Text, strings.Join(line, " ")); ok {
			return in.finished(out)
		}
	}
	return in.finished(c.Run(words))
}

// startCmd keeps a search whole if one is among the arguments.
func (in *interpreter) startCmd(c *command.Call, args []argument, line []string) command.Stream {
	for _, a := range args {
		if len(a.value) == 1 && a.value[0].Glob {
			marked := strings.Replace(strings.Join(line, " "), effect.Hole, cmdexe.Files, 1)
			return cmdexe.StartFor(c, marked, a.value[0].Word)
		}
	}
	return cmdexe.Start(c, strings.Join(line, " "))
}

func (a argument) words() []command.Word {
	if a.name != "" {
		w := a.value.joined(",")
		if a.hasValue {
			w.Text = ":" + w.Text
		}
		return []command.Word{w.WithText("-" + a.name + w.Text)}
	}
	var words []command.Word
	for _, it := range a.value {
		words = append(words, it.Word)
	}
	return words
}

// expandBare makes a pattern of an unquoted wildcard, which PowerShell expands
// on Unix and the program itself on Windows.
func expandBare(c *command.Call, w command.Word) command.Word {
	if strings.Contains(w.Text, "*") && !strings.HasPrefix(w.Text, "-") && !strings.Contains(w.Text, "=") {
		return winarg.Pattern(c, w, false)
	}
	return w
}

// atHome expands a leading tilde.
func (in *interpreter) atHome(w command.Word) command.Word {
	if rest, ok := strings.CutPrefix(w.Text, "~"); ok && !w.Glob && (rest == "" || rest[0] == '/' || rest[0] == '\\') {
		return w.WithText(in.home.String() + rest)
	}
	return w
}
