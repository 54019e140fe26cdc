// Package powershell follows a PowerShell script in order, as PowerShell would
// run it, and reports the effects of its cmdlets and .NET calls. Other programs
// go to the tables that all shells share. Nothing is run.
package powershell

import (
	"errors"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/powershell/pssyntax"
	"hookbelt/internal/guard/lang/winarg"
)

// Values cost steps of the call's budget by their size, which keeps a script
// that doubles a string or a list from taking more than linear time.
const (
	bytesPerStep   = 64
	itemCost       = bytesPerStep
	statementCost  = 2 * bytesPerStep
	expressionCost = bytesPerStep / 2
	patternCost    = 64 * bytesPerStep
)

// The reasons to skip statements, beyond those of every language.
const (
	throwing = command.Exit + iota
	exiting
	givenUp
)

type interpreter struct {
	// call carries the current site. Its Dir is the process's own, which .NET
	// resolves paths against, and which Set-Location does not change.
	call      command.Call
	env       winarg.Env
	home      value
	scopes    []scope
	functions map[string]function
	aliases   map[string]string
	active    map[*pssyntax.Block]int
	pushed    []string
	flow      command.Jump
	// unpaid is the bytes of work that do not yet make a step.
	unpaid int
	// firstLine is the line of call.Site.Script on which the current text starts.
	firstLine int
	// shown are files that reach the console past the pipeline.
	shown []effect.Target
	// checked is set if && follows the current pipeline, and failable if the
	// last command was a program, which may have failed.
	checked, failable bool
	// saves are those of the last program, which count only where it is known to have succeeded.
	saves command.Saves
	// followsLinks is set if this may be Windows PowerShell 5, whose recursive
	// delete goes through a junction.
	followsLinks bool
}

func newInterpreter(c *command.Call) *interpreter {
	in := &interpreter{
		call: *c, env: winarg.Env{Set: map[string]command.Word{}, Outer: c.Env}, scopes: []scope{{}},
		functions: map[string]function{}, aliases: map[string]string{}, active: map[*pssyntax.Block]int{},
		firstLine: c.Site.Line,
	}
	in.call.Env, in.call.Stdin = &in.env, command.Stream{}
	in.home = in.getenv("USERPROFILE")
	in.scopes[0].set(location, textOf(c.Dir), nil)
	in.scopes[0].set("input", linesOf(c.Stdin), nil)
	return in
}

// Interpret finds the effects of a script, and returns its output.
func Interpret(c *command.Call, text string) command.Stream {
	return newInterpreter(c).interpret(text)
}

func (in *interpreter) interpret(text string) command.Stream {
	input, _ := in.lookup("input")
	return in.output(in.invoke(in.parse(text), nil, input, true))
}

func (in *interpreter) output(v value) command.Stream {
	out := v.stream()
	out.Sources = append(out.Sources, in.shown...)
	if in.failable && in.flow == command.Onward { // the script ends as its last program does
		in.saves.Assume(effect.Yes)
		out.Saves = in.saves
	}
	return out.Altered()
}

func (in *interpreter) parse(text string) *pssyntax.Block {
	in.call.CheckCode(text)
	if !in.spend(len(text)) {
		return &pssyntax.Block{}
	}
	script, err := pssyntax.Parse(text)
	if errors.Is(err, pssyntax.ErrTooDeep) {
		in.call.World.GiveUp("the command nests deeper than 100 levels")
		in.flow = givenUp
	} else if failure, ok := errors.AsType[*pssyntax.Error](err); ok {
		in.call.World.Unparsed(&in.call, failure.Rest)
	}
	return script
}

// spend charges for work on so many bytes.
func (in *interpreter) spend(bytes int) bool {
	if in.unpaid += bytes; in.flow != givenUp && !in.call.World.Spend(in.unpaid/bytesPerStep) {
		in.flow = givenUp
	}
	in.unpaid %= bytesPerStep
	return in.flow != givenUp
}

// resume ends a break, return or the like, up to the one named.
func (in *interpreter) resume(upTo command.Jump) {
	if in.flow <= upTo {
		in.flow = command.Onward
	}
}

// here is the call at the current location.
func (in *interpreter) here() *command.Call {
	c := in.call
	c.Dir = in.dir()
	return &c
}

func (in *interpreter) locate(s pssyntax.Source) {
	in.call.Site.Command, in.call.Site.Line = s.Text, max(in.firstLine, 1)+s.Line-1
}

func (in *interpreter) run(statements []pssyntax.Node) value {
	var out value
	for _, s := range statements {
		if in.flow != command.Onward || !in.spend(statementCost) {
			break
		}
		v := in.eval(s)
		if _, silent := s.(*pssyntax.Assign); !silent {
			out = append(out, v...)
		}
	}
	return out
}

func (in *interpreter) eval(n pssyntax.Node) value {
	if in.flow == givenUp {
		return nil
	}
	switch n := n.(type) {
	case *pssyntax.Pipeline:
		return in.pipeline(n)
	case *pssyntax.Chain:
		return in.chain(n)
	case *pssyntax.Assign:
		return in.assign(n)
	case *pssyntax.If:
		return in.choose(n.Clauses)
	case *pssyntax.Switch:
		return in.switchOn(n)
	case *pssyntax.Loop:
		return in.loop(n)
	case *pssyntax.Foreach:
		return in.foreach(n)
	case *pssyntax.Try:
		return in.try(n)
	case *pssyntax.Flow:
		return in.jump(n)
	case *pssyntax.Function:
		_, name := splitName(n.Name)
		in.define(name, n.Body)
		return nil
	case *pssyntax.Class:
		for _, method := range n.Methods {
			in.define("."+strings.ToLower(method.Name), method.Body)
		}
		return nil
	}
	return in.expression(n)
}
