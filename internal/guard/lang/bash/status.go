package bash

import "hookbelt/internal/guard/effect"

type truth int8

const (
	no      truth = -1
	unknown truth = 0
	yes     truth = 1
)

// flow is where the shell goes after a command.
type flow uint8

const (
	onward flow = iota
	nextIteration
	leaveLoop
	leaveFunction
	exit
)

// status is what is known of a command's outcome. The zero value knows nothing.
type status struct {
	truth truth
	// sure rules the other outcome out. Without it, the code for the other
	// outcome is judged too, but leaves no trace on what follows.
	sure bool
	flow flow
	// ifTrue and ifFalse are branches that ran if the outcome is such.
	ifTrue, ifFalse []*effect.Branch
}

func likely() status { return status{truth: yes} }

func decided(outcome bool) status {
	if outcome {
		return status{truth: yes, sure: true}
	}
	return status{truth: no, sure: true}
}

func (s status) negated() status {
	s.truth, s.ifTrue, s.ifFalse = -s.truth, s.ifFalse, s.ifTrue
	return s
}

// assume sets the status's branches as they are if its outcome is t.
func (s status) assume(t truth) {
	states := [...]effect.Certainty{effect.DidNotRun, effect.MayHaveRun, effect.Ran}
	for _, b := range s.ifTrue {
		b.State = states[1+t]
	}
	for _, b := range s.ifFalse {
		b.State = states[1-t]
	}
}

// inBranch runs body under a new branch, which it then leaves in state after.
func (in *interp) inBranch(after effect.Certainty, body func() status) (*effect.Branch, status) {
	b := &effect.Branch{Parent: in.branch}
	in.branch = b
	conditions := in.conditions
	if after != effect.Ran {
		in.conditions++
	}
	st := body()
	in.conditions = conditions
	in.branch, b.State = b.Parent, after
	return b, st
}

// choose runs then if cond holds and otherwise if it does not. Either may be nil.
func (in *interp) choose(cond status, then, otherwise func() status) status {
	if cond.flow != onward {
		return cond
	}
	if cond.truth == no {
		cond, then, otherwise = cond.negated(), otherwise, then
	}
	if cond.truth == unknown {
		return in.either(cond, then, otherwise)
	}
	if !cond.sure && otherwise != nil {
		cond.assume(no)
		in.inBranch(effect.DidNotRun, otherwise)
	}
	cond.assume(yes)
	if then == nil {
		return likely()
	}
	return then()
}

// either follows both ways. If one of them leaves, the other is what happened.
func (in *interp) either(cond status, then, otherwise func() status) status {
	way := func(t truth, body func() status) (*effect.Branch, flow) {
		if body == nil {
			return new(effect.Branch), onward
		}
		cond.assume(t)
		b, st := in.inBranch(effect.DidNotRun, body)
		return b, st.flow
	}
	thenBranch, thenFlow := way(yes, then)
	elseBranch, elseFlow := way(no, otherwise)

	outcome := unknown
	switch {
	case thenFlow != onward && elseFlow != onward:
		return status{flow: min(thenFlow, elseFlow)}
	case thenFlow >= leaveFunction:
		outcome = no
	case elseFlow >= leaveFunction:
		outcome = yes
	}
	cond.assume(outcome)
	status{ifTrue: []*effect.Branch{thenBranch}, ifFalse: []*effect.Branch{elseBranch}}.assume(outcome)
	return status{}
}
