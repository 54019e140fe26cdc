package bash

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// dependable programs seldom fail, so what follows them with && is taken to run.
const dependable = "echo printf mkdir touch rm cp mv ln chmod cat tee pwd sleep date mktemp"

// dependableGit are such git commands.
const dependableGit = "init config add stash status"

func (in *interp) simple(x *syntax.CallExpr) status {
	if len(x.Args) == 0 {
		st := likely()
		for _, a := range x.Assigns {
			if in.assignment(a, false); a.Value != nil && substitutes(a.Value.Parts) {
				st = status{}
			}
		}
		return st
	}
	name := x.Args[0].Lit()
	if name == "[" || name == "test" {
		return in.testCommand(x)
	}
	calls := make([]*command.Call, 0, 1)
	in.eachChoice(func() { calls = append(calls, in.expandCall(x)) })
	if len(calls) == 1 {
		return in.run(calls[0])
	}
	if wordlist.Has("cd pushd", name) {
		return in.eachAlternative(len(calls), func(i int) status { return in.run(calls[i]) })
	}
	st := status{flow: exit}
	for _, c := range calls {
		_, one := in.inBranch(effect.MayHaveRun, func() status { return in.run(c) })
		st.flow = min(st.flow, one.flow)
	}
	return st
}

// substitutes reports whether a word runs a command that may well fail.
func substitutes(parts []syntax.WordPart) bool {
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.DblQuoted:
			if substitutes(p.Parts) {
				return true
			}
		case *syntax.CmdSubst:
			if len(p.Stmts) != 1 {
				return true
			}
			if x, ok := p.Stmts[0].Cmd.(*syntax.CallExpr); !ok || len(x.Args) == 0 || !wordlist.Has(dependable, x.Args[0].Lit()) {
				return true
			}
		}
	}
	return false
}

func (in *interp) expandCall(x *syntax.CallExpr) *command.Call {
	args := in.fields(x.Args)
	c := in.callAt(x)
	c.Args = args
	for _, a := range x.Assigns {
		if v := in.assigned(a); len(v.words) == 1 {
			c = c.WithVar(a.Name.Value, v.words[0])
		}
	}
	return c
}

// run runs an expanded command: a function, a builtin or a program.
func (in *interp) run(c *command.Call) status {
	if len(c.Args) == 0 {
		return status{}
	}
	c.Site.Branch = in.branch
	if in.dialect == command.Zsh { // =name is the program's path
		c.Args[0].Text = strings.TrimPrefix(c.Args[0].Text, "=")
	}
	if fn := in.vars.function(c.Args[0].Text); fn != nil {
		return in.invoke(fn, c)
	}
	return in.runSkippingFunctions(c)
}

func (in *interp) runSkippingFunctions(c *command.Call) status {
	if st, ok := in.builtin(c); ok {
		return st
	}
	in.print(c.World.Exec(c))
	name := c.Args[0].Text
	if wordlist.Has(dependable, name) || name == "git" && len(c.Args) > 1 && wordlist.Has(dependableGit, c.Args[1].Text) {
		return likely()
	}
	if name == "git" {
		return in.diffCheck(c)
	}
	return status{}
}
