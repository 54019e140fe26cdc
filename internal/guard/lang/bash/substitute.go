package bash

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// substitute adds a parameter, command, process or arithmetic substitution.
func (e *expander) substitute(part syntax.WordPart, quoted bool) {
	in := e.in
	in.nest(func() status {
		switch p := part.(type) {
		case *syntax.ParamExp:
			split := !quoted && (in.dialect != command.Zsh || p.Split == syntax.OptOn)
			words := in.parameter(p)
			if quoted && p.Param != nil && p.Param.Value == "*" {
				words = []command.Word{joined(words, " ")}
			}
			e.started = e.started || quoted && len(words) == 0 && !isList(p)
			e.insert(words, split)
		case *syntax.CmdSubst:
			out := in.capture(p.Stmts)
			words := out.Paths
			if words == nil {
				text := strings.TrimRight(out.Text, "\n")
				words = []command.Word{{Text: text, Sources: out.Sources, Many: !quoted && e.split && !effect.Known(text)}}
			}
			e.insert(words, !quoted && out.Paths == nil)
		case *syntax.ProcSubst:
			e.insert([]command.Word{in.process(p)}, false)
		case *syntax.ArithmExp:
			text := effect.Hole
			if n, ok := in.arithmetic(p.X); ok {
				text = strconv.Itoa(n)
			}
			e.literal(text)
		default:
			e.literal(effect.Hole)
		}
		return status{}
	})
}

func (in *interp) capture(stmts []*syntax.Stmt) command.Stream {
	out, _ := in.subshell(in.stdin, func(sub *interp) status { return sub.list(stmts) })
	return out
}

// process runs <(...) or >(...). The output of the first becomes a file that
// the program can be found to read, or to run.
func (in *interp) process(p *syntax.ProcSubst) command.Word {
	path := command.Lit("/dev/fd/" + strconv.Itoa(int(p.Pos().Offset())+10))
	out := in.capture(p.Stmts)
	if p.Op == syntax.CmdOut {
		in.print(out)
		return path
	}
	in.callAt(p).Write(effect.Overwrite, path, command.Stream{Text: out.Text})
	path.Sources = out.Sources
	return path
}
