package bash

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

func (in *interp) list(stmts []*syntax.Stmt) status {
	st := likely()
	for _, s := range stmts {
		if st = in.stmt(s); st.flow != onward {
			break
		}
		if _, simple := s.Cmd.(*syntax.CallExpr); simple && in.errexit && !s.Negated {
			st.assume(yes)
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

func (in *interp) stmt(s *syntax.Stmt) (st status) {
	if in.depth > command.MaxDepth {
		in.tooDeep()
	}
	if !in.call.World.Spend(1) {
		return status{flow: exit}
	}
	if s.Background || s.Coprocess || s.Disown {
		in.forks++
		out, _ := in.subshell(in.stdin, func(sub *interp) status {
			sub.source.site.Background = true
			sub.conditions-- // it is sure to start, though not to end in time
			_, st := sub.inBranch(effect.MayHaveRun, func() status { return sub.redirected(s) })
			return st
		})
		in.forks--
		in.print(out)
		return likely()
	}
	if st = in.redirected(s); s.Negated {
		return st.negated()
	}
	return st
}

func (in *interp) print(s command.Stream) {
	if in.shown { // now, while the files are as they were read
		in.call.Expose(effect.Read, s.Sources)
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
		return in.testClause(c)
	}
	in.depth++
	st := in.compound(cmd)
	in.depth--
	return st
}

func (in *interp) compound(cmd syntax.Command) status {
	switch c := cmd.(type) {
	case *syntax.Block:
		return in.list(c.Stmts)
	case *syntax.Subshell:
		out, st := in.subshell(in.stdin, func(sub *interp) status { return sub.list(c.Stmts) })
		in.print(out)
		return st
	case *syntax.IfClause:
		return in.ifClause(c)
	case *syntax.CaseClause:
		return in.caseClause(c)
	case *syntax.ForClause:
		return in.forClause(c)
	case *syntax.WhileClause:
		return in.whileClause(c)
	case *syntax.TimeClause:
		if c.Stmt != nil {
			return in.stmt(c.Stmt)
		}
	case *syntax.CoprocClause:
		in.subshell(&command.Stream{Text: effect.Hole}, func(sub *interp) status { return sub.stmt(c.Stmt) })
	case *syntax.ArithmCmd:
		if n, ok := in.arithmetic(c.X); ok {
			return decided(n != 0)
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

func (in *interp) pipeline(c *syntax.BinaryCmd) (st status) {
	in.forks++
	pipe := in.stdin
	for _, l := range flatten(c) {
		var out command.Stream
		out, st = in.subshell(pipe, func(sub *interp) status { return sub.stmt(l.stmt) })
		if pipe = &out; !in.call.World.Spend(0) {
			break
		}
	}
	in.forks--
	in.print(*pipe)
	return st
}

// andOr runs each stretch of one operator under one branch, so that the commands
// of "a && b && c" can count on those before them.
func (in *interp) andOr(c *syntax.BinaryCmd) status {
	links := flatten(c)
	first, st := in.inBranch(effect.Ran, func() status { return in.stmt(links[0].stmt) })
	for links = links[1:]; len(links) > 0 && st.flow == onward; {
		n := 1
		for n < len(links) && links[n].op == links[0].op {
			n++
		}
		if links[0].op == syntax.AndStmt {
			st = in.stretch(st, links[:n], func(s status) status { return s })
		} else {
			// What follows || cannot count on the command that failed.
			first.State = effect.MayHaveRun
			st = in.stretch(st.negated(), links[:n], status.negated).negated()
			first.State = effect.Ran
		}
		links = links[n:]
	}
	return st
}

// stretch runs commands for as long as each status, seen through view, is true.
func (in *interp) stretch(st status, links []link, view func(status) status) status {
	for len(links) > 0 && st.truth == yes && st.flow == onward {
		st.assume(yes)
		st, links = view(in.stmt(links[0].stmt)), links[1:]
	}
	if len(links) == 0 || st.flow != onward || st.sure {
		return st
	}
	passed := status{ifTrue: st.ifTrue, ifFalse: st.ifFalse}
	b, last := in.inBranch(effect.MayHaveRun, func() (last status) {
		passed.assume(yes)
		for _, l := range links {
			if last = view(in.stmt(l.stmt)); last.flow != onward || last.truth == no && last.sure {
				break
			}
			last.assume(yes)
			passed.ifTrue, passed.ifFalse = append(passed.ifTrue, last.ifTrue...), append(passed.ifFalse, last.ifFalse...)
		}
		return last
	})
	passed.ifTrue = append(passed.ifTrue, b)
	if st.truth == no || last.flow >= leaveFunction && len(links) == 1 {
		passed.assume(no)
		return status{truth: no}
	}
	passed.assume(unknown)
	return status{ifTrue: passed.ifTrue}
}
