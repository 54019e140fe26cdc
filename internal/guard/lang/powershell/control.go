package powershell

import (
	"slices"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/powershell/pssyntax"
)

// way makes code one way of an undecided condition. The statements after the
// condition are followed even if it jumps.
func (in *interpreter) way(run func()) func() command.Jump {
	return func() command.Jump {
		before := in.flow
		run()
		jump := min(in.flow, command.Exit)
		if in.flow != givenUp {
			in.flow = before
		}
		return jump
	}
}

// landing runs code at whose end the jumps up to a kind land.
func (in *interpreter) landing(upTo command.Jump, run func()) {
	in.call.Land(upTo, run)
	in.resume(upTo)
}

// perhaps follows code that may not run, and returns whether it has run, as later code sees it.
func (in *interpreter) perhaps(run func()) effect.Truth {
	return in.call.Either(in.way(run), in.way(func() {}))
}

func (in *interpreter) chain(c *pssyntax.Chain) (out value) {
	var saves command.Saves // those of the pipelines that && has joined so far
	for next := 0; next < len(c.Pipelines); {
		// Pipelines joined by && share a branch: each is sure of those before it.
		follow := func(whileSure bool) {
			for more := true; more; more = in.checked && (!whileSure || !in.failable) {
				checked := next < len(c.Operators) && c.Operators[next] == "&&"
				in.checked = checked
				saves.Assume(effect.Yes)
				in.saves = nil
				out = append(out, in.pipeline(c.Pipelines[next])...)
				saves = append(saves, in.saves...)
				in.checked, next = checked, next+1
			}
		}
		switch {
		case next == 0:
			follow(true)
		case c.Operators[next-1] == "||":
			failed := saves
			saves = nil
			in.either(failed, effect.No, func() { follow(false) }, func() {})
		default:
			in.perhaps(func() { follow(false) })
		}
		saves.Assume(effect.Maybe)
	}
	return out
}

func (in *interpreter) choose(clauses []pssyntax.Clause) value {
	for i, clause := range clauses {
		holds := effect.Yes
		if clause.Test != nil {
			holds = in.eval(clause.Test).truth()
		}
		if holds == effect.Yes {
			return in.run(clause.Body)
		}
		if holds == effect.Maybe && in.spend(statementCost) {
			var then, otherwise value
			in.either(in.saves, in.successIf(clause.Test),
				func() { in.narrow(clause.Test, func() { then = in.run(clause.Body) }) },
				func() { otherwise = in.choose(clauses[i+1:]) })
			in.spend(otherwise.size()) // a long chain of elseif copies it at each link
			return oneOf([]value{then, otherwise})
		}
	}
	return nil
}

func (in *interpreter) switchOn(s *pssyntax.Switch) value {
	return in.each(in.eval(s.Subject), "_", func() (out value) {
		subject, matched := in.get("_"), effect.No
		for _, clause := range s.Clauses {
			holds := matched.Not()
			if clause.Test != nil {
				holds = effect.Maybe
				if pattern := in.eval(clause.Test); len(pattern) == 1 && pattern[0].kind != scriptBlock {
					holds = compare(s.Operator, subject, pattern)
				}
			}
			follow := func() { out = append(out, in.run(clause.Body)...) }
			if matched = max(matched, holds); holds == effect.Yes {
				follow()
			} else if holds == effect.Maybe {
				in.perhaps(follow)
			}
		}
		return out
	})
}

// loop follows one round, in which the counter is unknown.
func (in *interpreter) loop(l *pssyntax.Loop) (out value) {
	in.eval(l.Start)
	if l.Test != nil && in.eval(l.Test).truth() == effect.No {
		return nil
	}
	in.perhaps(func() {
		in.eval(l.Next)
		in.landing(command.Break, func() { out = in.run(l.Body) })
	})
	return out
}

func (in *interpreter) foreach(f *pssyntax.Foreach) value {
	_, name := splitName(f.Variable)
	return in.each(in.eval(f.In), name, func() value { return in.run(f.Body) })
}

// each runs body with a variable set to each of the items in turn.
func (in *interpreter) each(items value, name string, body func() value) (out value) {
	in.landing(command.Break, func() {
		for _, it := range items {
			if in.flow != command.Onward || !in.spend(statementCost) {
				break
			}
			round := func() { out = append(out, in.round(it, name, body)...) }
			if it.several || it.Glob || it.either {
				in.perhaps(round)
			} else {
				round()
			}
		}
	})
	in.spend(out.size())
	return out
}

// round runs a loop's body for one item, which may stand for many.
func (in *interpreter) round(it item, name string, body func() value) (made value) {
	repeats := it.several || it.Glob
	it.several, it.either, it.list, it.file, it.Many = false, false, false, nil, it.Many || repeats
	in.with(name, value{it}, func() {
		in.landing(command.Continue, func() { made = slices.Clone(body()) })
	})
	for i := range made {
		made[i].several = made[i].several || repeats
	}
	return made
}

func (in *interpreter) try(t *pssyntax.Try) (out value) {
	if t.Handlers == nil {
		out = in.run(t.Body)
	} else {
		out = in.catch(t)
	}
	after := in.flow
	in.resume(exiting)
	out = append(out, in.run(t.Finally)...)
	in.flow = max(in.flow, after)
	return out
}

// catch follows a body that may be cut short, and its handlers. If they all exit,
// later code knows that the body ran to its end.
func (in *interpreter) catch(t *pssyntax.Try) (out value) {
	body := in.call.Perhaps(func() { out = in.run(t.Body) })
	in.call.MayJump(in.flow)
	in.resume(exiting)
	caught := effect.No
	for _, handler := range t.Handlers {
		caught = max(caught, in.perhaps(func() {
			in.with("_", unknown(), func() { out = append(out, in.run(handler)...) })
			in.call.MayJump(in.flow, body)
		}))
	}
	body.Taken = caught.Not()
	return out
}

func (in *interpreter) jump(f *pssyntax.Flow) value {
	out, next := in.eval(f.Value), command.Return
	switch f.Keyword {
	case "continue":
		next = command.Continue
	case "break":
		next = command.Break
	case "throw":
		in.shown = append(in.shown, out.sources()...)
		out, next = nil, throwing
	case "exit":
		out, next = nil, exiting
	}
	in.flow = max(in.flow, next)
	return out
}
