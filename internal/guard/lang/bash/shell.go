// Package bash follows bash and zsh text as the shell would run it, and runs nothing.
//
// mvdan.cc/sh parses the text, and an interp walks the tree (stmt.go, control.go).
// It expands each simple command's words (word.go), with a hole for what only
// running would tell, as in "rm $(./where)". Builtins such as cd change the interp.
// Any other command goes to the call's World, which reports its effects and
// returns what is known of its output, for the next pipe or substitution.
//
// Every command yields a status. Where that decides a condition, one way is
// followed. Elsewhere both are, through [command.Call.Perhaps], and a variable may
// then have several values: after "d=a; test && d=b", "rm $d" is judged once for
// each. A loop over known words is unrolled, and any other is followed once.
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
		call:      c,
		dialect:   dialect,
		vars:      &scope{},
		saves:     map[*effect.Branch]bool{},
		name:      command.Lit(string(dialect)),
		streams:   streams{stdin: &stdin, shown: c.Depth == 0},
		depth:     c.Depth,
		outermost: c.Depth == 0,
	}
	if len(c.Args) > 0 {
		in.name = c.Args[0]
		in.params = c.Args[1:]
	}
	in.assign(dirVar, scalar(command.Lit(c.Dir)))
	st := in.script(text, c.Site)
	in.runTraps()
	in.handOver(st)
	return in.out
}

// interp is one shell process. A subshell is a copy with a scope of its own.
type interp struct {
	call    *command.Call // the command that started the shell, in the branch being followed
	dialect command.Dialect
	source  source
	streams

	vars     *scope
	name     command.Word   // $0
	params   []command.Word // $1, $2 and so on
	dirs     []string       // pushd's stack
	traps    []source
	frame    *frame // the function being run
	errexit  bool   // set -e
	dotglob  bool   // shopt -s dotglob
	nullglob bool   // shopt -s nullglob
	// extendedGlob is zsh's option of that name.
	extendedGlob bool
	// outermost marks the shell that the host starts, whose EXIT trap masks the output.
	outermost bool
	// sourced are the files that were included but not read, as a secret is not.
	// After "source .env", an unknown $API_KEY is taken to come from there.
	sourced []effect.Target
	// saves are the branches of the commits and stashes so far, which subshells share.
	saves map[*effect.Branch]bool

	choice  choice
	testing bool // true while a condition's words are expanded
	// depth, forks and conditions count what lies around this point: levels of
	// nesting, pipelines and background jobs, and undecided conditions.
	depth, forks, conditions int
	// consumed counts shifts and reads, by which a while loop makes progress.
	consumed int
	// itemsRead counts the expansions of a value that is one of several, as a loop's variable is.
	itemsRead int
}

// streams are the shell's standard input, and what it has printed.
type streams struct {
	stdin *command.Stream
	out   command.Stream
	// shown is true while the output goes to the model, and to no pipe or file.
	shown bool
}

// source is a text to run, and where its first line lies.
type source struct {
	text string
	site effect.Site
}

// script runs text in this shell, as eval and source do.
func (in *interp) script(text string, site effect.Site) status {
	stmts, rest := parse(in.call.World, text, in.dialect)
	outer := in.source
	in.source = source{text, site}
	st := in.list(stmts)
	if rest != "" && st.flow == command.Onward {
		c := *in.call
		c.Site = site
		in.call.World.Unparsed(&c, rest)
	}
	in.source = outer
	return st
}

// tooDeep is the cause of giving up at [command.MaxDepth].
const tooDeep = "the command nests deeper than the limit of 100 levels"

// nest runs body one level deeper.
func (in *interp) nest(body func() status) status {
	if in.depth > command.MaxDepth {
		in.call.World.GiveUp(tooDeep)
		return status{flow: command.Exit}
	}
	in.depth++
	st := body()
	in.depth--
	return st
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
	sub.vars = &scope{parent: in.vars}
	sub.dirs = slices.Clip(in.dirs)
	sub.traps = nil
	sub.streams = streams{stdin: stdin}
	sub.choice = choice{}
	sub.testing = false
	st := in.landing(command.Exit, func() status { return body(&sub) })
	sub.runTraps()
	in.consumed = sub.consumed
	in.itemsRead = sub.itemsRead
	if st.flow != command.Onward {
		return sub.out, status{}
	}
	return sub.out, st
}

// capture is subshell for statements, as in $(...) and (...).
func (in *interp) capture(stdin *command.Stream, stmts ...*syntax.Stmt) (command.Stream, status) {
	return in.subshell(stdin, func(sub *interp) status { return sub.list(stmts) })
}

// written is a node as the source spells it.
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
	c.Args = nil
	c.Dir = in.dir()
	c.Env = exported{in.vars, in.call.Env}
	c.Stdin = *in.stdin
	c.Depth = in.depth
	c.Site = in.source.site
	c.Site.Command = in.written(n)
	c.Site.Branch = in.call.Site.Branch
	if c.Site.Script != "" {
		c.Site.Line = max(c.Site.Line, 1) + max(int(n.Pos().Line()), 1) - 1
	}
	return &c
}

// here is a call for questions about the working directory.
func (in *interp) here() *command.Call {
	c := *in.call
	c.Dir = in.dir()
	return &c
}

// lenient is true inside one of the project's scripts, where only a definite loss counts.
func (in *interp) lenient() bool { return in.source.site.Lenient }
