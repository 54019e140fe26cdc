package cmdexe

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// errorLevel is what %errorlevel% expands to: a hole that a test can be seen to hold.
const errorLevel = effect.Hole + "errorlevel"

// successIf is whether the last command has succeeded if a condition holds. It is
// Maybe for a test of anything else.
func successIf(s conditional) effect.Truth {
	success := effect.Maybe
	comparesLevel := strings.Trim(s.left, `"`) == errorLevel && strings.Trim(s.right, `"`) == "0"
	switch {
	case s.test == "errorlevel" && s.right == "1", comparesLevel && (s.test == "neq" || s.test == "gtr"):
		success = effect.No
	case comparesLevel && (s.test == "equ" || s.test == "=="):
		success = effect.Yes
	}
	if s.negated {
		return success.Not()
	}
	return success
}

// either follows both ways of an undecided condition, and adds their output to out.
func (in *interpreter) either(s conditional, out *command.Stream) {
	success := successIf(s)
	var saves command.Saves
	if success != effect.Maybe {
		saves = in.saves
	}
	onFailure := command.Onward
	way := func(body statement, succeeded effect.Truth) func() command.Jump {
		return func() command.Jump {
			saves.Assume(succeeded)
			jump := in.way(body, out)
			if succeeded == effect.No {
				onFailure = jump
			}
			return command.Onward // a goto may lead back, so it rules nothing out
		}
	}
	in.call.Either(way(s.then, success), way(s.otherwise, success.Not()))
	saves.Assume(effect.Maybe)
	in.countPast(onFailure, saves)
}

// way follows a statement that may not run, and returns the jump that it ends in.
func (in *interpreter) way(s statement, out *command.Stream) command.Jump {
	dir, stopped := in.call.Dir, in.stopped
	in.undecided++
	var more command.Stream
	jump := in.leaves(func() { more, _ = in.run(s, command.Stream{}) })
	in.undecided--
	*out = out.Then(more)
	if in.stopped {
		in.call.Dir = dir
	} else if in.call.Dir != dir {
		in.call.Dir = effect.Hole
	}
	in.stopped = stopped
	return jump
}

// leaves runs code, and returns how far it is sure to jump by exit or goto.
func (in *interpreter) leaves(run func()) command.Jump {
	outer := in.nearest
	in.nearest = command.Exit
	run()
	jump := in.nearest
	in.nearest = min(outer, jump)
	if !in.stopped {
		return command.Onward
	}
	return jump
}

// countPast makes saves count for the lines that a jump skips if they fail.
func (in *interpreter) countPast(jump command.Jump, saves command.Saves) {
	if jump != command.Onward && len(saves) > 0 {
		saves.Assume(effect.Yes)
		in.call.MayJump(jump, saves...)
	}
}

// handOver gives cmd's caller the saves of a script's last command, with its output.
func (in *interpreter) handOver(out command.Stream) command.Stream {
	in.saves.Assume(effect.Yes)
	out.Saves = in.saves
	return out
}
