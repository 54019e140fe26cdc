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

	loopNames  string
	loopValues []command.Word
	files      command.Word
	// echoed is set by an echo of unknown text, such as a line that a loop read.
	echoed bool
	frame
}

// outcome is what is known of a command's exit status.
type outcome uint8

const (
	unsure outcome = iota
	succeeded
	failed
)

func newInterpreter(c *command.Call) *interpreter {
	in := &interpreter{call: *c, env: winarg.Env{Set: map[string]command.Word{}, Outer: c.Env}}
	in.call.Env = &in.env
	return in
}

// Interpret finds the effects of a cmd command line, and returns its output.
func Interpret(c *command.Call, text string) command.Stream {
	return newInterpreter(c).script(text, nil)
}

func (in *interpreter) run(s statement, stdin command.Stream) (command.Stream, outcome) {
	if in.stopped || !in.call.World.Spend(2) {
		return command.Stream{}, unsure
	}
	switch s := s.(type) {
	case list:
		return in.list(s, stdin)
	case simple:
		return in.redirected(s, stdin)
	case conditional:
		return in.conditional(s), unsure
	case loop:
		return in.loop(s), unsure
	}
	return command.Stream{}, unsure
}

func (in *interpreter) list(l list, stdin command.Stream) (out command.Stream, status outcome) {
	outer := in.call.Site.Branch
	leave := func() {
		if in.call.Site.Branch != outer {
			in.call.Site.Branch.State, in.call.Site.Branch, in.stopped = effect.MayHaveRun, outer, false
		}
	}
	defer leave()
	for last := 0; last < len(l.items); last++ {
		first := last
		for last < len(l.operators) && l.operators[last] == "|" {
			last++
		}
		operator := "&"
		if first > 0 {
			operator = l.operators[first-1]
		}
		if operator != "&&" {
			leave()
		}
		if operator == "&&" && status == failed || operator == "||" && status == succeeded {
			continue
		}
		if operator != "&" && status == unsure && in.call.Site.Branch == outer {
			in.call.Site.Branch = &effect.Branch{Parent: outer}
		}
		var piped command.Stream
		in.checked = last < len(l.operators) && l.operators[last] == "&&"
		piped, status = in.pipe(l.items[first:last+1], stdin)
		out = out.Then(piped)
	}
	return out, status
}

func (in *interpreter) pipe(stages []statement, stream command.Stream) (command.Stream, outcome) {
	if len(stages) > 1 && in.startsItself(stages[0]) && in.startsItself(stages[1]) {
		in.call.Hazard(&command.ForkBomb, "start a fork bomb")
		return command.Stream{}, unsure
	}
	var status outcome
	for _, stage := range stages {
		stream, status = in.run(stage, stream)
	}
	return stream, status
}

func (in *interpreter) startsItself(s statement) bool {
	call, ok := s.(simple)
	return ok && (call.written == "%0" || in.args != nil && call.written == in.args[0])
}

func (in *interpreter) redirected(s simple, stdin command.Stream) (out command.Stream, status outcome) {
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

// perhaps follows a statement that may not run.
func (in *interpreter) perhaps(s statement, after effect.Certainty) (command.Stream, *effect.Branch) {
	branch := &effect.Branch{Parent: in.call.Site.Branch}
	dir, stopped := in.call.Dir, in.stopped
	in.call.Site.Branch = branch
	out, _ := in.run(s, command.Stream{})
	if in.stopped {
		in.call.Dir = dir
	} else if in.call.Dir != dir {
		in.call.Dir = effect.Hole
	}
	branch.State, in.call.Site.Branch, in.stopped = after, branch.Parent, stopped
	return out, branch
}

func (in *interpreter) conditional(s conditional) command.Stream {
	status := in.test(s)
	if status == unsure {
		out, then := in.perhaps(s.then, effect.DidNotRun)
		more, _ := in.perhaps(s.otherwise, effect.MayHaveRun)
		then.State = effect.MayHaveRun
		return out.Then(more)
	}
	taken := s.otherwise
	if (status == succeeded) != s.negated {
		taken = s.then
	}
	out, _ := in.run(taken, command.Stream{})
	return out
}

func (in *interpreter) test(s conditional) outcome {
	left, right := in.late(s.left), in.late(s.right)
	switch {
	case !in.word(left+right).Known() || strings.Contains(left+right, Files):
	case s.test == "exist":
		return in.exists(in.path(right))
	case s.test == "defined" && effect.Known(in.lookup(right)):
		return outcomeOf(in.lookup(right) != "")
	case s.test == "==":
		return outcomeOf(left == right || s.ignoreCase && strings.EqualFold(left, right))
	}
	return unsure
}

func (in *interpreter) exists(path command.Word) outcome {
	switch {
	case in.call.Type(path) != effect.Missing:
		return succeeded
	case winarg.Absent(&in.call, path):
		return failed
	}
	return unsure
}

func outcomeOf(ok bool) outcome {
	if ok {
		return succeeded
	}
	return failed
}
