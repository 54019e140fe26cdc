package powershell

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/powershell/pssyntax"
)

// finished is the output of a program, which may have failed to save what it should.
func (in *interpreter) finished(out command.Stream) value {
	in.saves = out.Saves
	in.saves.Assume(effect.Maybe)
	return linesOf(out)
}

// successIf is whether the last program has succeeded if a test holds. It is Maybe
// for a test of anything else.
func (in *interpreter) successIf(test pssyntax.Node) effect.Truth {
	if group, ok := test.(*pssyntax.Group); ok && len(group.Body) == 1 {
		test = group.Body[0]
	}
	p, ok := test.(*pssyntax.Pipeline)
	if !ok || len(p.Stages) != 1 || in.saves == nil {
		return effect.Maybe
	}
	text := strings.NewReplacer(" ", "", "(", "", ")", "", "-not", "!").Replace(strings.ToLower(p.Stages[0].Text))
	if strings.Contains(text, "$?") && !in.failable { // it tells of a cmdlet that has run since
		return effect.Maybe
	}
	switch text {
	case "$?", "!$lastexitcode", "$lastexitcode-eq0", "0-eq$lastexitcode":
		return effect.Yes
	case "!$?", "$lastexitcode", "$lastexitcode-ne0", "0-ne$lastexitcode", "$lastexitcode-gt0":
		return effect.No
	}
	return effect.Maybe
}

// either follows both ways of an undecided condition. success is whether the saves
// have been made if it holds. They count after it if the way of failure leaves.
func (in *interpreter) either(saves command.Saves, success effect.Truth, then, otherwise func()) {
	if success == effect.Maybe || len(saves) == 0 {
		in.call.Either(in.way(then), in.way(otherwise))
		return
	}
	way := func(succeeded effect.Truth, run func()) func() command.Jump {
		return in.way(func() {
			saves.Assume(succeeded)
			run()
			if succeeded == effect.No {
				in.call.MayJump(in.flow, saves...)
			}
		})
	}
	held := in.call.Either(way(success, then), way(success.Not(), otherwise))
	saves.Assume(effect.TruthOf(held == success))
}
