package command

import (
	"slices"

	"hookbelt/internal/guard/effect"
)

// Perhaps follows code that may not run. Its effects are judged like any others,
// but later commands cannot count on them. follow must report through c, or
// through copies of c that it makes itself.
func (c *Call) Perhaps(follow func()) *effect.Branch {
	b := &effect.Branch{Parent: c.Site.Branch, Taken: effect.Yes}
	c.Site.Branch = b
	follow()
	c.Site.Branch = b.Parent
	b.Taken = effect.Maybe
	return b
}

// When follows code that runs if a condition holds.
func (c *Call) When(holds effect.Truth, follow func()) {
	switch holds {
	case effect.Yes:
		follow()
	case effect.Maybe:
		c.Perhaps(follow)
	}
}

// Either follows both ways of an undecided condition, neither of which sees the
// other. Each reports whether the script goes on after it. The result is what
// later code knows of the condition: No after "if test; then exit; fi".
func (c *Call) Either(then, otherwise func() (goesOn bool)) effect.Truth {
	var thenGoesOn, otherwiseGoesOn bool
	first := c.Perhaps(func() { thenGoesOn = then() })
	first.Taken = effect.No
	second := c.Perhaps(func() { otherwiseGoesOn = otherwise() })

	held := effect.Maybe
	if thenGoesOn != otherwiseGoesOn {
		held = effect.TruthOf(thenGoesOn)
	}
	first.Taken = held
	second.Taken = held.Not()
	return held
}

// Bounds on the values of a variable that are told apart, and on the assignments
// that are looked at to find them.
const (
	maxValues      = 6
	maxAssignments = 16 * maxValues
)

// Variable is the latest assignment to a variable, over the earlier ones that it
// may not have replaced. After "d=a; test && d=b" it holds a or b. The nil
// Variable has never been assigned.
type Variable[V interface{ Equal(V) bool }] struct {
	Latest  V
	branch  *effect.Branch
	earlier *Variable[V]
}

// Assigned is v after an assignment in a branch.
func (v *Variable[V]) Assigned(value V, branch *effect.Branch) *Variable[V] {
	if v != nil && v.branch == branch {
		v = v.earlier
	}
	return &Variable[V]{value, branch, v}
}

// Values lists what v may hold, the latest first. assigned is whether some
// assignment has run, and complete is false if there are too many to list.
func (v *Variable[V]) Values() (values []V, assigned effect.Truth, complete bool) {
	assigned = effect.No
	for seen := 0; v != nil && assigned != effect.Yes; seen++ {
		if len(values) == maxValues || seen > maxAssignments {
			return values, assigned, false
		}
		ran := v.branch.Ran()
		if ran != effect.No && !slices.ContainsFunc(values, v.Latest.Equal) {
			values = append(values, v.Latest)
		}
		assigned = max(assigned, ran)
		v = v.earlier
	}
	return values, assigned, true
}
