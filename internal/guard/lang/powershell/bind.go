package powershell

import (
	"cmp"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// signature lists a command's parameters, in lower case and separated by spaces.
type signature struct {
	// positional take a value, with or without their name. valued need the name.
	positional, valued, switches string
}

const (
	commonValued = "erroraction warningaction informationaction progressaction errorvariable warningvariable " +
		"informationvariable outvariable outbuffer pipelinevariable credential encoding"
	commonSwitches = "whatif confirm verbose debug"
)

// binding is arguments by the full names of their parameters.
type binding struct {
	named map[string]value
	// extra are values beyond the positional parameters.
	extra []value
	// unbound is $args: the extra values and the unknown parameters, in order.
	unbound value
	// strange is set if a parameter is not the command's.
	strange bool
}

// resolve writes out a parameter's alias or prefix. PowerShell refuses an
// ambiguous prefix. It is read here as a switch, so that -f means -Force and
// hides no path.
func (s signature) resolve(given string) (name string, valued, ok bool) {
	name = strings.ToLower(given)
	name = cmp.Or(parameterAliases[name], name)
	all := s.switches + " " + s.positional + " " + s.valued + " " + commonSwitches + " " + commonValued
	if !wordlist.Has(all, name) {
		name = command.Completed(all, name)
	}
	isSwitch := wordlist.Has(s.switches, name) || wordlist.Has(commonSwitches, name) && !wordlist.Has(s.positional, name)
	return name, !isSwitch, wordlist.Has(all, name)
}

var parameterAliases = map[string]string{
	"wi": "whatif", "cf": "confirm", "ea": "erroraction", "lp": "literalpath", "pspath": "literalpath",
	"wa": "warningaction", "infa": "informationaction",
	"ev": "errorvariable", "wv": "warningvariable", "ov": "outvariable", "pv": "pipelinevariable",
}

func (s signature) bind(args []argument) binding {
	b := binding{named: map[string]value{}}
	var loose []argument
	for i := 0; i < len(args); i++ {
		a := args[i]
		if a.name == "" {
			if a.value.String() != "--" {
				loose = append(loose, a)
			}
			continue
		}
		name, valued, ok := s.resolve(a.name)
		switch {
		case !ok:
			b.strange, loose = true, append(loose, a)
		case a.hasValue:
			b.named[name] = a.value
		case valued && i+1 < len(args) && args[i+1].name == "":
			i++
			b.named[name] = args[i].value
		case !valued:
			b.named[name] = booleanOf(effect.Yes)
		}
	}
	b.place(strings.Fields(s.positional), loose)
	return b
}

func (b *binding) place(names []string, loose []argument) {
	for _, a := range loose {
		for len(names) > 0 && (b.has(names[0]) || wordlist.Has("path filepath", names[0]) && b.has("literalpath")) {
			names = names[1:]
		}
		switch {
		case a.name != "":
			b.unbound = append(append(b.unbound, textOf("-"+a.name)...), a.value...)
		case len(names) > 0:
			b.named[names[0]] = a.value
		default:
			b.extra, b.unbound = append(b.extra, a.value), append(b.unbound, a.value...)
		}
	}
}

func (b *binding) has(name string) bool {
	_, given := b.named[name]
	return given
}

// on reports whether a switch may be on.
func (b *binding) on(name string) bool { return b.named[name].truth() != effect.No }
