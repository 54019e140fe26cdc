package powershell

import (
	"slices"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/powershell/pssyntax"
)

// perhaps follows code that may not run, and returns the branch that it ran in.
func (in *interpreter) perhaps(run func()) *effect.Branch {
	branch := &effect.Branch{Parent: in.call.Site.Branch}
	before := in.flow
	in.call.Site.Branch = branch
	run()
	in.call.Site.Branch, branch.State = branch.Parent, effect.MayHaveRun
	if in.flow == exiting || in.flow == throwing {
		branch.State = effect.DidNotRun // or else nothing after it runs
	}
	if in.flow != givenUp {
		in.flow = before
	}
	return branch
}

func (in *interpreter) chain(c *pssyntax.Chain) (out value) {
	for next := 0; next < len(c.Pipelines); {
		// Pipelines joined by && share a branch: each is sure of those before it.
		follow := func(whileSure bool) {
			for more := true; more; more = in.checked && (!whileSure || !in.failable) {
				checked := next < len(c.Operators) && c.Operators[next] == "&&"
				in.checked = checked
				out = append(out, in.pipeline(c.Pipelines[next])...)
				in.checked, next = checked, next+1
			}
		}
		if next == 0 {
			follow(true)
		} else {
			in.perhaps(func() { follow(false) })
		}
	}
	return out
}

func (in *interpreter) choose(clauses []pssyntax.Clause) value {
	var results []value
	var taken []*effect.Branch
	for _, clause := range clauses {
		holds := yes
		if clause.Test != nil {
			holds = in.eval(clause.Test).truth()
		}
		if holds == yes && results == nil {
			return in.run(clause.Body)
		}
		if holds == no {
			continue
		}
		branch := in.perhaps(func() {
			in.narrow(clause.Test, func() { results = append(results, in.run(clause.Body)) })
		})
		if branch.State == effect.MayHaveRun {
			branch.State, taken = effect.DidNotRun, append(taken, branch) // as the other clauses see it
		}
		if holds == yes {
			break
		}
	}
	for _, branch := range taken {
		branch.State = effect.MayHaveRun
	}
	if len(results) == 1 {
		results = append(results, nil)
	}
	return oneOf(results)
}

func (in *interpreter) switchOn(s *pssyntax.Switch) value {
	return in.each(in.eval(s.Subject), "_", func() (out value) {
		subject, matched := in.get("_"), no
		for _, clause := range s.Clauses {
			holds := -matched
			if clause.Test != nil {
				holds = maybe
				if pattern := in.eval(clause.Test); len(pattern) == 1 && pattern[0].kind != scriptBlock {
					holds = compare(s.Operator, subject, pattern)
				}
			}
			follow := func() { out = append(out, in.run(clause.Body)...) }
			if matched = max(matched, holds); holds == yes {
				follow()
			} else if holds == maybe {
				in.perhaps(follow)
			}
		}
		return out
	})
}

// loop follows one round, in which the counter is unknown.
func (in *interpreter) loop(l *pssyntax.Loop) (out value) {
	in.eval(l.Start)
	if l.Test != nil && in.eval(l.Test).truth() == no {
		return nil
	}
	in.perhaps(func() {
		in.eval(l.Next)
		out = in.run(l.Body)
	})
	return out
}

func (in *interpreter) foreach(f *pssyntax.Foreach) value {
	_, name := splitName(f.Variable)
	return in.each(in.eval(f.In), name, func() value { return in.run(f.Body) })
}

// each runs body with a variable set to each of the items in turn.
func (in *interpreter) each(items value, name string, body func() value) (out value) {
	for _, it := range items {
		if in.flow != running || !in.spend(statementCost) {
			break
		}
		repeats := it.several || it.Glob
		round := func() {
			it.several, it.either, it.list, it.file, it.Many = false, false, false, nil, it.Many || repeats
			in.with(name, value{it}, func() {
				made := slices.Clone(body())
				for i := range made {
					made[i].several = made[i].several || repeats
				}
				out = append(out, made...)
			})
		}
		if repeats || it.either {
			in.perhaps(round)
		} else {
			round()
		}
		in.resume(continuing)
	}
	in.resume(breaking)
	in.spend(out.size())
	return out
}

func (in *interpreter) try(t *pssyntax.Try) value {
	out := in.run(t.Body)
	after := in.flow
	in.resume(exiting)
	for _, handler := range t.Handlers {
		in.perhaps(func() {
			in.with("_", unknown(), func() { out = append(out, in.run(handler)...) })
		})
	}
	out = append(out, in.run(t.Finally)...)
	// A handler may have run instead of the body's return or exit.
	if t.Handlers == nil {
		in.flow = max(in.flow, after)
	}
	return out
}

func (in *interpreter) jump(f *pssyntax.Flow) value {
	out, next := in.eval(f.Value), returning
	switch f.Keyword {
	case "continue":
		next = continuing
	case "break":
		next = breaking
	case "throw":
		in.shown = append(in.shown, out.sources()...)
		out, next = nil, throwing
	case "exit":
		out, next = nil, exiting
	}
	in.flow = max(in.flow, next)
	return out
}
