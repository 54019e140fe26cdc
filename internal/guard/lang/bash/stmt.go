package bash

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// list runs statements in order, until one leaves.
func (in *interp) list(stmts []*syntax.Stmt) status {
	st := likely()
	for _, s := range stmts {
		st = in.stmt(s)
		if st.flow != command.Onward {
			break
		}
		_, simple := s.Cmd.(*syntax.CallExpr)
		if simple && in.errexit && !s.Negated { // the script goes on only if it succeeded
			st.assume(effect.Yes)
		}
	}
	return st
}

// condition is list where set -e does not apply.
func (in *interp) condition(stmts []*syntax.Stmt) status {
	errexit := in.errexit
	in.errexit = false
	st := in.list(stmts)
	in.errexit = errexit
	return st
}

// stmt runs a command with its redirections, and with any ! before or & after it.
func (in *interp) stmt(s *syntax.Stmt) status {
	switch {
	case !in.call.World.Spend(1):
		return status{flow: command.Exit}
	case s.Background || s.Coprocess || s.Disown:
		in.background(s)
		return likely()
	case s.Negated:
		return in.redirected(s).negated()
	}
	return in.redirected(s)
}

// background starts a job, which may not end in time: "git stash & git reset --hard".
func (in *interp) background(s *syntax.Stmt) {
	out, _ := in.subshell(in.stdin, func(sub *interp) status {
		sub.forks++
		sub.source.site.Background = true
		sub.call.Perhaps(func() { sub.redirected(s) })
		return status{}
	})
	in.print(out.Altered()) // it may come after the output has been masked
}

// print writes to standard output.
func (in *interp) print(s command.Stream) {
	if in.shown { // now, while the files are as they were read
		in.call.Show(s.Sources)
	} else {
		in.out = in.out.Then(s)
	}
}

func (in *interp) command(cmd syntax.Command) status {
	switch c := cmd.(type) {
	case nil:
		return likely()
	case *syntax.CallExpr:
		return in.simple(c)
	case *syntax.BinaryCmd:
		if isPipe(c.Op) {
			return in.pipeline(c)
		}
		return in.andOr(c)
	case *syntax.DeclClause:
		return in.declare(c)
	case *syntax.FuncDecl:
		return in.define(c)
	case *syntax.TestClause:
		return in.decide(func() status { return in.testExpr(in.callAt(c), c.X) })
	}
	return in.nest(func() status { return in.compound(cmd) })
}

func (in *interp) compound(cmd syntax.Command) status {
	switch c := cmd.(type) {
	case *syntax.Block:
		return in.list(c.Stmts)
	case *syntax.Subshell:
		out, st := in.capture(in.stdin, c.Stmts...)
		in.print(out)
		return st
	case *syntax.IfClause:
		return in.ifClause(c)
	case *syntax.CaseClause:
		return in.caseClause(c)
	case *syntax.ForClause:
		return in.landing(command.Break, func() status { return in.forClause(c) })
	case *syntax.WhileClause:
		return in.landing(command.Break, func() status { return in.whileClause(c) })
	case *syntax.TimeClause:
		if c.Stmt != nil {
			return in.stmt(c.Stmt)
		}
	case *syntax.CoprocClause:
		in.capture(&command.Stream{Text: effect.Hole}, c.Stmt)
	case *syntax.ArithmCmd:
		if n, ok := in.arithmetic(c.X); ok {
			return tested(effect.TruthOf(n != 0))
		}
	case *syntax.LetClause:
		for _, x := range c.Exprs {
			in.arithmetic(x)
		}
	}
	return status{}
}

func isPipe(op syntax.BinCmdOperator) bool { return op == syntax.Pipe || op == syntax.PipeAll }

// link is a statement of a pipeline or an and-or list, and the operator before it.
type link struct {
	op   syntax.BinCmdOperator
	stmt *syntax.Stmt
}

// flatten unrolls the parser's left-leaning tree, which is as deep as the list is long.
func flatten(c *syntax.BinaryCmd) []link {
	links := make([]link, 0, 4)
	for {
		links = append(links, link{c.Op, c.Y})
		left, ok := c.X.Cmd.(*syntax.BinaryCmd)
		if !ok || isPipe(left.Op) != isPipe(c.Op) || c.X.Negated || len(c.X.Redirs) > 0 {
			links = append(links, link{stmt: c.X})
			slices.Reverse(links)
			return links
		}
		c = left
	}
}

// pipeline runs each stage in a subshell, on the output of the one before.
func (in *interp) pipeline(c *syntax.BinaryCmd) (st status) {
	in.forks++
	pipe := in.stdin
	for _, l := range flatten(c) {
		out, last := in.subshell(pipe, func(sub *interp) status { return sub.stmt(l.stmt) })
		out.IfEmpty = nil // a later stage may drop lines
		pipe = &out
		st = last
	}
	in.forks--
	in.print(*pipe)
	return st
}

// andOr runs a list such as "a && b && c || d", one stretch of one operator at a time.
func (in *interp) andOr(c *syntax.BinaryCmd) (st status) {
	links := flatten(c)
	first := in.call.Perhaps(func() { st = in.stmt(links[0].stmt) })
	first.Taken = effect.Yes
	links = links[1:]
	for len(links) > 0 && st.flow == command.Onward {
		n := 1
		for n < len(links) && links[n].op == links[0].op {
			n++
		}
		if links[0].op == syntax.AndStmt {
			st = in.stretch(st, links[:n])
		} else {
			first.Taken = effect.Maybe // in "git stash || git reset --hard", the stash has failed
			st = in.stretch(st.negated(), links[:n]).negated()
			first.Taken = effect.Yes
		}
		links = links[n:]
	}
	return st
}

// step runs a link. Its status is true if the stretch goes on, which after || means failure.
func (in *interp) step(l link) status {
	if l.op == syntax.OrStmt {
		return in.stmt(l.stmt).negated()
	}
	return in.stmt(l.stmt)
}

// stretch runs links for as long as each status is true, starting with st. Those
// after an undecided one share a branch, so each can count on the ones before it.
func (in *interp) stretch(st status, links []link) status {
	for len(links) > 0 && st.truth == effect.Yes && st.flow == command.Onward {
		st.assume(effect.Yes)
		st = in.step(links[0])
		links = links[1:]
	}
	if len(links) == 0 || st.flow != command.Onward || st.sure {
		return st
	}
	passed := st // gathers what has run if the whole stretch is true
	b, last := in.perhaps(func() (last status) {
		passed.assume(effect.Yes)
		for _, l := range links {
			last = in.step(l)
			if last.flow != command.Onward || last.truth == effect.No && last.sure {
				break
			}
			last.assume(effect.Yes)
			passed.ifTrue = append(passed.ifTrue, last.ifTrue...)
			passed.ifFalse = append(passed.ifFalse, last.ifFalse...)
		}
		return last
	})
	passed.ifTrue = append(passed.ifTrue, b)
	if st.truth != effect.No {
		in.call.MayJump(last.flow, slices.Concat(passed.ifTrue, passed.ifFalse)...)
	}
	leaves := last.flow != command.Onward && len(links) == 1 // test && exit
	if st.truth == effect.No || leaves {
		passed.assume(effect.No)
		return status{truth: effect.No}
	}
	passed.assume(effect.Maybe)
	return status{ifTrue: passed.ifTrue}
}
