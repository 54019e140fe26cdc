package bash

import (
	"slices"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// status is what is known of a command's outcome. The zero value knows nothing.
type status struct {
	// truth is whether the command succeeds.
	truth effect.Truth
	// sure rules the other outcome out. "mkdir d" is taken to succeed, but not surely:
	// in "mkdir d || rm f" the rm is judged too, and leaves no trace on what follows.
	sure bool
	flow command.Jump
	// ifTrue and ifFalse are the branches that ran if the outcome is such. In
	// "if test && git stash; then", the success of the list proves the stash.
	ifTrue, ifFalse []*effect.Branch
}

// likely is the status of a command that seldom fails.
func likely() status { return status{truth: effect.Yes} }

// tested is the status of a test, which leaves no doubt once it is decided.
func tested(holds effect.Truth) status { return status{truth: holds, sure: holds != effect.Maybe} }

// proving is the status of a command that succeeds only if a branch ran.
func proving(b *effect.Branch) status { return status{ifTrue: []*effect.Branch{b}} }

// maySave is the status of a command that has saved work only if it succeeds.
func (in *interp) maySave(saves []*effect.Branch) status {
	for _, b := range saves {
		b.Taken = effect.Maybe
		in.saves[b] = true
	}
	return status{ifTrue: saves}
}

// handOver gives the shell's caller the saves that a script's success would prove.
func (in *interp) handOver(st status) {
	for _, b := range st.ifTrue {
		if in.saves[b] && st.truth != effect.No {
			b.Taken = effect.Yes
			in.out.Saves = append(in.out.Saves, b)
		}
	}
}

func (s status) negated() status {
	s.truth = s.truth.Not()
	s.ifTrue, s.ifFalse = s.ifFalse, s.ifTrue
	return s
}

// assume sets the status's branches as they are if its outcome is t.
func (s status) assume(t effect.Truth) {
	for _, b := range s.ifTrue {
		b.Taken = t
	}
	for _, b := range s.ifFalse {
		b.Taken = t.Not()
	}
}

// perhaps follows code under an undecided condition.
func (in *interp) perhaps(body func() status) (b *effect.Branch, st status) {
	in.conditions++
	b = in.call.Perhaps(func() { st = body() })
	in.conditions--
	return b, st
}

// choose runs then if cond holds and otherwise if it does not.
func (in *interp) choose(cond status, then, otherwise func() status) status {
	switch {
	case cond.flow != command.Onward:
		return cond
	case cond.truth == effect.No:
		return in.choose(cond.negated(), otherwise, then)
	case cond.truth == effect.Maybe:
		return in.either(cond, then, otherwise)
	case !cond.sure:
		cond.assume(effect.No)
		unlikely, _ := in.perhaps(otherwise)
		unlikely.Taken = effect.No
	}
	cond.assume(effect.Yes)
	return then()
}

// either follows both ways. It leaves a loop or a function only if both do.
func (in *interp) either(cond status, then, otherwise func() status) status {
	nearest, farthest := command.Exit, command.Onward
	way := func(holds effect.Truth, body func() status) func() command.Jump {
		return func() command.Jump {
			cond.assume(holds)
			flow := body().flow
			nearest = min(nearest, flow)
			farthest = max(farthest, flow)
			return flow
		}
	}
	in.conditions++
	held := in.call.Either(way(effect.Yes, then), way(effect.No, otherwise))
	in.conditions--
	cond.assume(held)
	in.call.MayJump(farthest, slices.Concat(cond.ifTrue, cond.ifFalse)...)
	return status{flow: nearest}
}

// landing runs code at whose end the jumps up to a kind land.
func (in *interp) landing(upTo command.Jump, body func() status) (st status) {
	in.call.Land(upTo, func() { st = body() })
	return st
}
