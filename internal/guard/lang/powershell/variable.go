package powershell

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/wordlist"
)

type scope map[string]*command.Variable[value]

// mostChoices bounds the values that a text is followed with.
const mostChoices = 8

func (s scope) set(name string, v value, branch *effect.Branch) {
	s[name] = s[name].Assigned(v, branch)
}

// read is false if no assignment can have run.
func (s scope) read(name string) (value, bool) {
	choices, assigned, complete := s[name].Values()
	if !complete {
		return derived(choices...), true
	}
	if assigned != effect.Yes {
		choices = append(choices, nil)
	}
	return oneOf(choices), assigned != effect.No
}

func (v value) Equal(other value) bool {
	return slices.EqualFunc(v, other, func(a, b item) bool {
		return a.Text == b.Text && a.kind == text && b.kind == text && a.Sources == nil && b.Sources == nil
	})
}

// oneOf is a value that may be any of the choices.
func oneOf(choices []value) value {
	if len(choices) == 1 {
		return choices[0]
	}
	all := slices.Concat(choices...)
	for i := range all {
		all[i].either = true
	}
	return all
}

// splitName separates a scope or drive from a name, which comes in lower case.
func splitName(name string) (prefix, bare string) {
	name = strings.ToLower(name)
	if prefix, bare, found := strings.Cut(name, ":"); found {
		return prefix, bare
	}
	return "", name
}

func (in *interpreter) get(name string) value {
	prefix, bare := splitName(name)
	if prefix == "env" {
		return in.getenv(name[strings.IndexByte(name, ':')+1:])
	}
	if v, ok := in.lookup(bare); ok {
		in.spend(v.size())
		return v
	}
	switch bare {
	case "null":
		return nil
	case "true", "false":
		return booleanOf(effect.TruthOf(bare == "true"))
	case "home":
		return in.home
	case "pwd":
		return value{entryOf(command.Lit(in.dir()))}
	case "profile":
		return textOf(in.home.String() + "/Documents/PowerShell/Microsoft.PowerShell_profile.ps1")
	}
	return value{{Word: command.Unknown("$" + name)}}
}

func (in *interpreter) lookup(name string) (value, bool) {
	for _, s := range slices.Backward(in.scopes) {
		if v, ok := s.read(name); ok {
			return v, true
		}
	}
	return nil, false
}

func (in *interpreter) getenv(name string) value {
	if w, ok := winarg.Getenv(&in.call, name); ok {
		return value{{Word: w}}
	}
	return value{{Word: command.Unknown("$env:" + name)}}
}

func (in *interpreter) set(name string, v value) {
	switch prefix, bare := splitName(name); {
	case prefix == "env":
		in.env.Set[strings.ToUpper(bare)] = v.joined(" ")
	case wordlist.Has("home null true false pid host pshome pwd", bare):
		// PowerShell refuses, and carries on with the value that was there.
	case prefix == "global" || prefix == "script":
		in.scopes[0].set(bare, v, in.call.Site.Branch)
	default:
		in.scopes[len(in.scopes)-1].set(bare, v, in.call.Site.Branch)
	}
}

// with gives a variable a value while run runs.
func (in *interpreter) with(name string, v value, run func()) {
	s := in.scopes[len(in.scopes)-1]
	outer := s[name]
	s[name] = &command.Variable[value]{Latest: v}
	run()
	s[name] = outer
}

// dir is the current location, or a hole if branches leave it open.
func (in *interpreter) dir() string {
	dir, _ := in.scopes[0].read(location)
	if len(dir) != 1 {
		return effect.Hole
	}
	return dir[0].Text
}

// location is a name that no script can give a variable.
const location = "Location"

func (in *interpreter) setDir(dir string) {
	in.scopes[0].set(location, textOf(dir), in.call.Site.Branch)
}
