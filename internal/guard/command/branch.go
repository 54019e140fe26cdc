package command

import (
	"cmp"
	"slices"

	"hookbelt/internal/guard/effect"
)

// Perhaps follows code that may not run. Its effects are judged like any others,
// but later commands cannot count on them. follow must report through c, or
// through copies of c that it makes itself.
func (c *Call) Perhaps(follow func()) *effect.Branch {
	b := &effect.Branch{Parent: c.Site.Branch, Taken: effect.Yes}
	c.Land(Onward, func() {
		c.Site.Branch = b
		follow()
	})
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
// other. Each returns the jump that it ends in. The result is what the code that
// comes next knows of the condition: No after "if test; then exit; fi".
func (c *Call) Either(then, otherwise func() Jump) effect.Truth {
	var thenJump, otherwiseJump Jump
	first := c.Perhaps(func() { thenJump = then() })
	first.Taken = effect.No
	second := c.Perhaps(func() { otherwiseJump = otherwise() })

	held := effect.Truth(cmp.Compare(otherwiseJump, thenJump)) // the way that jumps less far
	first.Taken = held
	second.Taken = held.Not()
	c.MayJump(min(thenJump, otherwiseJump))
	c.MayJump(max(thenJump, otherwiseJump), first, second)
	return held
}

// Jump is where a script goes after a command. A greater one skips more.
type Jump uint8

// The jumps.
const (
	Onward Jump = iota
	Continue
	Break
	Return
	Exit
)

// skip is a jump that may have been taken, and the branches that count on it not being.
type skip struct {
	jump     Jump
	branches []*effect.Branch
	earlier  *skip
}

// MayJump notes a jump that may have been taken, as in "test && return". The code
// that follows is a branch until the jump lands. decided are further branches
// whose truth holds only that long.
func (c *Call) MayJump(jump Jump, decided ...*effect.Branch) {
	if jump != Onward && jump <= Exit {
		c.Site.Branch = &effect.Branch{Parent: c.Site.Branch, Taken: effect.Yes}
		c.skips = &skip{jump, append(decided, c.Site.Branch), c.skips}
	}
}

// Land follows code at whose end the jumps up to a kind land: Continue for a round
// of a loop, Break for a loop, Return for a function and Exit for a process. What they
// may have skipped is no longer sure to have run. A greater jump also skips what follows.
func (c *Call) Land(upTo Jump, follow func()) {
	branch, outer := c.Site.Branch, c.skips
	follow()
	var passing [Exit + 1][]*effect.Branch
	for ; c.skips != outer; c.skips = c.skips.earlier {
		passing[c.skips.jump] = append(passing[c.skips.jump], c.skips.branches...)
	}
	c.Site.Branch = branch
	for jump := Continue; jump <= Exit; jump++ {
		if jump <= upTo {
			for _, b := range passing[jump] {
				b.Taken = effect.Maybe
			}
		} else if passing[jump] != nil {
			c.MayJump(jump, passing[jump]...)
		}
	}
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
