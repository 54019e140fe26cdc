package bash

import (
	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
)

type function struct {
	body   *syntax.Stmt
	source source
}

// frame is one running call of a function.
type frame struct {
	fn     *function
	caller *frame
	scope  *scope
	// conditions and forks are the shell's on entry.
	conditions, forks int
	// returnsTrue is set by a return that may report success.
	returnsTrue bool
	// shadowed holds what the function's local variables hide.
	shadowed map[string]binding
}

func (in *interp) define(c *syntax.FuncDecl) status {
	fn := &function{c.Body, in.source}
	if c.Name == nil && len(c.Names) == 0 { // zsh runs an anonymous function at once
		return in.invoke(fn, in.callAt(c))
	}
	if in.vars.funcs == nil {
		in.vars.funcs = map[string]*function{}
	}
	for _, name := range append(c.Names, c.Name) {
		if name != nil {
			in.vars.funcs[name.Value] = fn
		}
	}
	return likely()
}

func (s *scope) function(name string) *function {
	for ; s != nil; s = s.parent {
		if fn, ok := s.funcs[name]; ok {
			return fn
		}
	}
	return nil
}

// invoke runs a function with the call's arguments as $1, $2 and so on.
func (in *interp) invoke(fn *function, c *command.Call) status {
	if !in.mayEnter(fn, c) {
		return status{}
	}
	params := in.params
	source := in.source
	f := &frame{fn: fn, caller: in.frame, scope: in.vars, conditions: in.conditions, forks: in.forks, shadowed: map[string]binding{}}
	in.frame = f
	in.source = fn.source
	in.params = c.Args[min(1, len(c.Args)):]
	for _, name := range c.Assigned() { // NAME=value before a function lasts for its call
		value, _ := c.Var(name)
		in.makeLocal(name)
		in.assign(name, scalar(value))
		in.export(name)
	}
	st := in.landing(command.Return, func() status {
		start := in.call.Site.Branch
		st := in.nest(func() status { return in.stmt(fn.body) })
		// After "test || return 1", success proves that the rest has run.
		for b := in.call.Site.Branch; b != start && !f.returnsTrue; b = b.Parent {
			st.ifTrue = append(st.ifTrue, b)
		}
		return st
	})
	for name, b := range f.shadowed {
		in.vars.bind(name, b)
	}
	in.frame = f.caller
	in.source = source
	in.params = params
	if st.flow != command.Exit || fn.source.site.Lenient && !in.lenient() {
		// A return that may have been taken makes the last status no sure thing.
		return status{ifTrue: st.ifTrue}
	}
	return st
}

// mayEnter cuts recursion short. Recursion under a condition is followed once
// more. Without one it never ends: that is a fork bomb if each call forks, and
// otherwise it runs into the depth limit.
func (in *interp) mayEnter(fn *function, c *command.Call) bool {
	calls := 0
	for f := in.frame; f != nil; f = f.caller {
		if f.fn != fn {
			continue
		}
		calls++
		conditional := f.conditions != in.conditions || in.lenient() && f.forks == in.forks
		if conditional && calls > 1 {
			return false
		}
		if !conditional && f.forks < in.forks {
			c.Hazard(&command.ForkBomb, "start a fork bomb")
			return false
		}
	}
	return true
}

// makeLocal has a variable restored when the running function returns.
func (in *interp) makeLocal(name string) {
	f := in.frame
	if f == nil || f.scope != in.vars {
		return
	}
	if _, done := f.shadowed[name]; !done {
		f.shadowed[name] = in.vars.binding(name)
	}
}
