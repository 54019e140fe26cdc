// Package bash follows bash and zsh text as the shell would run it, and runs
// nothing. It tracks the working directory, variables, functions, conditions
// and pipes, and hands each simple command to the call's World.
//
// Where a condition cannot be decided, both ways are followed, each under an
// effect.Branch, and a variable may then have several possible values.
package bash

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// Interpret reports the effects of a script and returns its output. c.Args are
// its $0, $1 and so on.
func Interpret(c *command.Call, dialect command.Dialect, text string) command.Stream {
	stdin := c.Stdin
	in := &interp{
		call: c, dialect: dialect, stdin: &stdin, branch: c.Site.Branch, depth: c.Depth,
		shown: c.Depth == 0, vars: &scope{}, name: command.Lit(string(dialect)),
	}
	if len(c.Args) > 0 {
		in.name, in.params = c.Args[0], c.Args[1:]
	}
	in.assign(dirVar, scalar(command.Lit(c.Dir)))
	in.script(text, c.Site)
	in.runTraps()
	return in.out
}

// interp is one shell process. A subshell is a copy with a scope of its own.
type interp struct {
	call    *command.Call // the command that started the shell
	dialect command.Dialect
	source  source

	vars   *scope
	name   command.Word
	params []command.Word
	dirs   []string // pushd's stack
	traps  []trap
	frame  *frame // the function being run

	stdin *command.Stream
	out   command.Stream
	// shown is set while standard output goes straight to the model.
	shown bool

	branch *effect.Branch
	choice choice
	depth  int
	// forks counts the pipelines and background jobs around this point.
	forks int
	// conditions counts the undecided conditions around this point.
	conditions int
	// consumed counts shifts and reads, by which a while loop makes progress.
	consumed int

	// sourced are the files that were included but could not be read, as a secret cannot.
	sourced []effect.Target

	errexit, dotglob bool
	// testing is set while a condition's words are expanded.
	testing bool
}

// source is a text being run, and where its first line lies.
type source struct {
	text string
	site effect.Site
}

type trap struct {
	text string
	site effect.Site
}

// script runs text in this shell, as eval and source do.
func (in *interp) script(text string, site effect.Site) status {
	stmts, rest, tooDeep := parse(in.call.World, text, in.dialect)
	if tooDeep {
		in.tooDeep()
		return status{flow: exit}
	}
	outer := in.source
	in.source = source{text, site}
	st := in.list(stmts)
	if rest != "" && st.flow == onward {
		c := *in.call
		c.Site = site
		in.call.World.Unparsed(&c, rest)
	}
	in.source = outer
	return st
}

func (in *interp) tooDeep() {
	in.call.World.GiveUp("the command nests deeper than the limit of 100 levels")
}

func (in *interp) runTraps() {
	traps := in.traps
	in.traps = nil
	for _, t := range traps {
		in.script(t.text, t.site)
	}
}

// subshell runs body in a copy of the shell, and returns what it prints.
func (in *interp) subshell(stdin *command.Stream, body func(*interp) status) (command.Stream, status) {
	sub := *in
	sub.vars, sub.stdin, sub.shown = &scope{parent: in.vars}, stdin, false
	sub.out, sub.traps, sub.choice, sub.testing = command.Stream{}, nil, choice{}, false
	sub.dirs = slices.Clip(in.dirs)
	st := body(&sub)
	sub.runTraps()
	in.consumed = sub.consumed
	if st.flow != onward {
		return sub.out, status{}
	}
	return sub.out, st
}

func (in *interp) written(n syntax.Node) string {
	from, to := n.Pos().Offset(), n.End().Offset()
	if from > to || to > uint(len(in.source.text)) {
		return ""
	}
	return in.source.text[from:to]
}

// callAt starts a call for a node, in the working directory of the current choice.
func (in *interp) callAt(n syntax.Node) *command.Call {
	c := *in.call
	c.Dir, c.Env, c.Stdin, c.Depth, c.Args = in.dir(), exported{in.vars, in.call.Env}, *in.stdin, in.depth, nil
	c.Site = in.source.site
	c.Site.Command, c.Site.Branch = in.written(n), in.branch
	if c.Site.Script != "" {
		c.Site.Line = max(c.Site.Line, 1) + max(int(n.Pos().Line()), 1) - 1
	}
	return &c
}

func (in *interp) lenient() bool { return in.source.site.Lenient }
