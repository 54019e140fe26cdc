package bash

import (
	"slices"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// dirVar holds the working directory under a name that no script can assign.
const dirVar = " dir"

// value is a variable's content. One that is not set has no words.
type value struct {
	words []command.Word
	set   bool
	// array makes $name the first word alone. Otherwise several words are a
	// list of paths, one per line.
	array bool
}

func scalar(w command.Word) value { return value{words: []command.Word{w}, set: true} }

func unknownValue() value { return scalar(command.Unknown("")) }

func (v value) Equal(other value) bool {
	return v.set == other.set && slices.EqualFunc(v.words, other.words, func(a, b command.Word) bool {
		return a.Text == b.Text && a.Select == b.Select
	})
}

// binding is a variable of the shell. The zero value has never been assigned.
type binding struct {
	*command.Variable[value]
	exported bool
}

// scope is one shell process's variables and functions, over its parent's.
type scope struct {
	parent *scope
	vars   map[string]binding
	funcs  map[string]*function
}

func (s *scope) binding(name string) binding {
	for ; s != nil; s = s.parent {
		if b, ok := s.vars[name]; ok {
			return b
		}
	}
	return binding{}
}

func (s *scope) bind(name string, b binding) {
	if s.vars == nil {
		s.vars = map[string]binding{}
	}
	s.vars[name] = b
}

// values lists what the variable may hold, the latest assignment first.
func (b binding) values() []value {
	values, _, complete := b.Values()
	if !complete {
		return append(values, unknownValue())
	}
	return values
}

// assign sets a variable. One that came from the environment stays exported.
func (in *interp) assign(name string, v value) {
	b := in.vars.binding(name)
	if b.Variable == nil && name != dirVar {
		_, b.exported = in.call.Var(name)
	}
	b.Variable = b.Assigned(v, in.call.Site.Branch)
	in.vars.bind(name, b)
}

func (in *interp) export(name string) {
	b := in.vars.binding(name)
	b.exported = true
	in.vars.bind(name, b)
}

// choice picks among a variable's possible values. A command is expanded once
// for each index, up to the count of the variable that has the most.
type choice struct {
	index, count int
}

// eachChoice calls expand once per choice, and returns their number.
func (in *interp) eachChoice(expand func()) int {
	outer := in.choice
	in.choice = choice{count: 1}
	for ; in.choice.index < in.choice.count; in.choice.index++ {
		expand() // raises the count when it reads a variable with more values
	}
	count := in.choice.count
	in.choice = outer
	return count
}

// unambiguous expands the words of a condition, and reports whether they have
// one possible value.
func (in *interp) unambiguous(expand func()) bool {
	in.testing = true
	count := in.eachChoice(expand)
	in.testing = false
	return count == 1
}

// variable reads a variable under the current choice. It is false if neither
// the script nor the environment says anything about it.
func (in *interp) variable(name string) (value, bool) {
	if values := in.vars.binding(name).values(); len(values) > 0 {
		in.choice.count = max(in.choice.count, len(values))
		return values[min(in.choice.index, len(values)-1)], true
	}
	if w, ok := in.inherited(name); ok {
		if w.Sources == nil && in.call.Machine == nil && namesSecret(name) {
			w.Sources = []effect.Target{effect.Inherited(name)}
		}
		return scalar(w), true
	}
	return value{}, false
}

// logicalDir is the working directory as cd was told it, symlinks and all.
func (in *interp) logicalDir() string {
	return in.named(dirVar).Text
}

// dir is the working directory that programs get.
func (in *interp) dir() string {
	dir := in.logicalDir()
	if dir == in.call.Dir || in.call.Machine != nil || !effect.Known(dir) {
		return dir
	}
	return in.call.World.Physical(dir)
}

// exported is the environment that the shell gives its programs.
type exported struct {
	vars  *scope
	outer command.Env
}

func (e exported) Lookup(name string) (command.Word, bool) {
	if b := e.vars.binding(name); b.exported {
		switch values := b.values(); {
		case len(values) == 1 && len(values[0].words) == 1:
			return values[0].words[0], true
		case len(values) > 0:
			return command.Unknown("$" + name), true
		}
	}
	return command.Lookup(e.outer, name)
}
