// Package cmdexe follows cmd.exe's command lines and batch files, and knows the
// programs that come with Windows. It finds effects, and runs nothing.
package cmdexe

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/wordlist"
)

// bytesPerStep is how much text costs one step of the call's budget.
const bytesPerStep = 16

type interpreter struct {
	call   command.Call
	env    winarg.Env
	pushed []string
	// delayed is whether !name! expands.
	delayed bool
	// checked is set if && follows the current command.
	checked bool
	// saves are those of the last command, which count only where it is known to have succeeded.
	saves command.Saves

	loopNames  string
	loopValues []command.Word
	files      command.Word
	// echoed is set by an echo of unknown text, such as a line that a loop read.
	echoed bool
	frame
}

func newInterpreter(c *command.Call) *interpreter {
	in := &interpreter{call: *c, env: winarg.Env{Set: map[string]command.Word{}, Outer: c.Env}}
	in.call.Env = &in.env
	return in
}

// Interpret finds the effects of a cmd command line, and returns its output.
func Interpret(c *command.Call, text string) command.Stream {
	return newInterpreter(c).script(text, nil)
}

func (in *interpreter) run(s statement, stdin command.Stream) (command.Stream, effect.Truth) {
	if in.stopped || !in.call.World.Spend(2) {
		return command.Stream{}, effect.Maybe
	}
	switch s := s.(type) {
	case list:
		return in.list(s, stdin)
	case simple:
		return in.redirected(s, stdin)
	case conditional:
		return in.conditional(s), effect.Maybe
	case loop:
		return in.loop(s), effect.Maybe
	}
	return command.Stream{}, effect.Maybe
}

// list follows pipelines joined by &, && and ||. Its truth is whether the last succeeds.
func (in *interpreter) list(l list, stdin command.Stream) (out command.Stream, status effect.Truth) {
	next := 0
	var saves command.Saves // those of the pipelines that && has joined so far
	// follow runs a pipeline, and those that && joins to it while the status is at least so true.
	follow := func(least effect.Truth) {
		for more := true; more; more = l.before(next) == "&&" && status >= least {
			stages := l.pipeline(next)
			next += len(stages)
			in.checked = l.before(next) == "&&"
			var piped command.Stream
			saves.Assume(effect.Yes)
			piped, status = in.pipe(stages, stdin)
			saves = append(saves, in.saves...)
			out = out.Then(piped.Altered())
		}
	}
	for next < len(l.items) {
		runs := effect.Yes
		switch l.before(next) {
		case "&&":
			runs = status
		case "||":
			runs = status.Not()
		}
		var failed command.Saves
		if l.before(next) == "||" {
			failed = saves
		}
		if l.before(next) != "&&" {
			saves = nil
		}
		switch runs {
		case effect.Yes:
			follow(effect.Yes)
		case effect.Maybe:
			stopped := in.stopped
			in.undecided++
			jump := in.leaves(func() { in.call.Perhaps(func() { follow(effect.Maybe) }) })
			in.undecided--
			in.countPast(jump, failed) // git stash || exit /b
			in.stopped = stopped
		case effect.No:
			next += len(l.pipeline(next))
		}
		saves.Assume(effect.Maybe)
	}
	return out, status
}

// before is the operator before an item.
func (l list) before(item int) string {
	if item == 0 || item >= len(l.items) {
		return "&"
	}
	return l.operators[item-1]
}

func (l list) pipeline(first int) []statement {
	end := first + 1
	for l.before(end) == "|" {
		end++
	}
	return l.items[first:end]
}

func (in *interpreter) pipe(stages []statement, stream command.Stream) (command.Stream, effect.Truth) {
	if len(stages) > 1 && in.startsItself(stages[0]) && in.startsItself(stages[1]) {
		in.call.Hazard(&command.ForkBomb, "start a fork bomb")
		return command.Stream{}, effect.Maybe
	}
	var status effect.Truth
	for _, stage := range stages {
		stream, status = in.run(stage, stream)
	}
	return stream, status
}

func (in *interpreter) startsItself(s statement) bool {
	call, ok := s.(simple)
	return ok && (call.written == "%0" || in.args != nil && call.written == in.args[0])
}

func (in *interpreter) redirected(s simple, stdin command.Stream) (out command.Stream, status effect.Truth) {
	before := in.call
	before.Site.Command, before.Site.Line = s.written, s.line
	in.call.Site = before.Site
	for _, r := range s.redirects {
		if r.operator == "<" {
			stdin = in.contents(in.path(in.late(r.path)))
		}
	}
	if in.call.Stdin = stdin; s.block == nil {
		out, status = in.command(in.late(s.text))
		in.saves = out.Saves
		in.saves.Assume(effect.Maybe)
		out.Saves = nil
	}
	for _, inner := range s.block {
		var more command.Stream
		more, status = in.run(inner, stdin)
		out = out.Then(more)
	}
	for _, r := range s.redirects {
		if r.operator == "<" {
			continue
		}
		kind, content := effect.Overwrite, command.Opaque()
		if r.operator == ">>" {
			kind = effect.Append
		}
		if r.stream == '1' {
			content, out = out, command.Stream{}
		}
		if path := in.path(in.late(r.path)); !isDevice(path) {
			before.Write(kind, path, content)
		}
	}
	return out, status
}

func isDevice(path command.Word) bool {
	return wordlist.Has("nul nul: con con:", strings.ToLower(path.Text))
}

func (in *interpreter) contents(path command.Word) command.Stream {
	if isDevice(path) {
		return command.Stream{}
	}
	return in.call.Contents(path)
}

func (in *interpreter) conditional(s conditional) (out command.Stream) {
	status := in.test(s)
	if status == effect.Maybe {
		in.either(s, &out)
		return out
	}
	taken := s.otherwise
	if (status == effect.Yes) != s.negated {
		taken = s.then
	}
	out, _ = in.run(taken, command.Stream{})
	return out
}

func (in *interpreter) test(s conditional) effect.Truth {
	left, right := in.late(s.left), in.late(s.right)
	switch {
	case !in.word(left+right).Known() || strings.Contains(left+right, Files):
	case s.test == "exist":
		return in.call.Exists(in.path(right))
	case s.test == "defined" && effect.Known(in.lookup(right)):
		return effect.TruthOf(in.lookup(right) != "")
	case s.test == "==":
		return effect.TruthOf(left == right || s.ignoreCase && strings.EqualFold(left, right))
	}
	return effect.Maybe
}
