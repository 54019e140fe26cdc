package bash

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

func (in *interp) ifClause(c *syntax.IfClause) status {
	then := func() status { return in.list(c.Then) }
	if len(c.Cond) == 0 {
		return then()
	}
	otherwise := likely
	if c.Else != nil {
		otherwise = func() status { return in.ifClause(c.Else) }
	}
	return in.choose(in.condition(c.Cond), then, otherwise)
}

// caseClause runs the item that matches, or else every item that may.
func (in *interp) caseClause(c *syntax.CaseClause) status {
	var subject command.Word
	if !in.unambiguous(func() { subject = in.text(c.Word) }) {
		subject = command.Unknown("")
	}
	var undecided, fallen bool // an earlier item may have matched; the last one ended in ;&
	for _, item := range c.Items {
		match := effect.No
		for _, p := range item.Patterns {
			match = max(match, matches(in.pattern(p), subject.Text))
		}
		switch {
		case match == effect.No && !fallen:
			continue
		case match == effect.Maybe || undecided:
			undecided = true
			in.either(status{}, func() status { return in.list(item.Stmts) }, likely)
		default:
			st := in.list(item.Stmts)
			if item.Op == syntax.Break || st.flow != command.Onward {
				return st
			}
		}
		fallen = item.Op == syntax.Fallthrough
	}
	return status{}
}

func (in *interp) forClause(c *syntax.ForClause) status {
	iter, ok := c.Loop.(*syntax.WordIter)
	if !ok {
		if loop, ok := c.Loop.(*syntax.CStyleLoop); ok {
			in.arithmetic(loop.Init)
			in.arithmetic(loop.Cond)
			in.arithmetic(loop.Post)
		}
		return in.someRounds(c.Do)
	}
	items := in.params
	if iter.InPos.IsValid() {
		items = nil
		in.eachChoice(func() { items = append(items, in.rounds(in.here(), in.fields(iter.Items))...) })
	}
	for _, item := range items {
		in.assign(iter.Name.Value, scalar(item))
		if item.Many && item.Text == effect.Hole { // "for f in $(./list)" may have no round
			in.someRounds(c.Do)
			continue
		}
		st := in.round(c.Do)
		if st.flow >= command.Return {
			return st
		}
		if st.flow == command.Break {
			break
		}
	}
	return status{}
}

// rounds are the words that a loop takes in turn. A search is worth making only
// if the script could destroy something.
func (in *interp) rounds(c *command.Call, words []command.Word) []command.Word {
	searches := slices.ContainsFunc(words, func(w command.Word) bool { return w.Select != nil })
	if searches && !in.call.NamesWriter(in.source.text) {
		return words
	}
	return c.OneByOne(words)
}

// whileClause repeats for as long as the loop is known to work through its
// arguments or its input. Any other loop is followed once.
func (in *interp) whileClause(c *syntax.WhileClause) status {
	for {
		consumed := in.consumed
		cond := in.condition(c.Cond)
		if c.Until {
			cond = cond.negated()
		}
		switch {
		case cond.flow >= command.Return:
			return cond
		case !cond.sure:
			return in.someRounds(c.Do)
		case cond.truth == effect.No:
			return status{} // that of the last round
		}
		st := in.round(c.Do)
		if st.flow >= command.Return {
			return st
		}
		if st.flow == command.Break || in.consumed == consumed {
			return status{}
		}
	}
}

// round runs a loop's body once.
func (in *interp) round(body []*syntax.Stmt) status {
	return in.landing(command.Continue, func() status { return in.list(body) })
}

// someRounds follows a loop's body that runs an unknown number of times.
func (in *interp) someRounds(body []*syntax.Stmt) status {
	_, st := in.perhaps(func() status { return in.round(body) })
	in.call.MayJump(st.flow)
	return status{}
}
