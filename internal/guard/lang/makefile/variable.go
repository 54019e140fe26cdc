package makefile

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// maxValue bounds a variable, which could otherwise double on every line.
const maxValue = 1 << 16

type variable struct {
	text string
	// simple marks text that is expanded already.
	simple bool
	// override marks a value that ordinary assignments leave alone.
	override bool
	// undefined marks the result of looking up a name that has no value.
	undefined bool
}

type assignment struct {
	name, operator, text string
	override, export     bool
}

func parseAssignment(text string) (a assignment, ok bool) {
	equals := indexOutside(text, "=")
	if equals < 0 {
		return a, false
	}
	name := strings.TrimRight(text[:equals], ":?+!")
	if indexOutside(name, ":") >= 0 {
		return a, false
	}
	a.operator, a.text = text[len(name):equals], strings.TrimLeft(text[equals+1:], " \t")
	for a.name = strings.TrimSpace(name); ; {
		word, rest := firstWord(a.name)
		if !wordlist.Has("export override private", word) || rest == "" {
			return a, a.name != ""
		}
		a.name, a.export, a.override = rest, a.export || word == "export", a.override || word == "override"
	}
}

func (m *makefile) assign(a assignment) {
	name := m.expand(a.name)
	if a.export {
		m.exported[name] = true
	}
	old, v := m.lookup(name), variable{text: a.text, override: a.override}
	switch {
	case old.override && !a.override, a.operator == "?" && !old.undefined:
		return
	case a.operator == "!":
		v.text, v.simple = m.shell(m.expand(a.text)), true
	case a.operator == "+" && len(old.text) > maxValue:
		v.text, v.simple = effect.Hole, true
	case a.operator == "+" && !old.undefined:
		if v.simple = old.simple; v.simple {
			v.text = m.expand(v.text)
		}
		v.text = strings.TrimPrefix(old.text+" "+v.text, " ")
	case strings.HasPrefix(a.operator, ":"):
		v.text, v.simple = m.expand(a.text), true
	}
	m.call.World.Spend(len(v.text) / 8192)
	m.vars[name] = v
}

func (m *makefile) lookup(name string) variable {
	v, defined := m.vars[name]
	if defined && (v.override || !m.options.Has("-e --environment-overrides")) {
		return v
	}
	if name == "PWD" {
		return variable{text: m.start.Dir, simple: true}
	}
	if w, ok := m.call.Var(name); ok && name != "SHELL" {
		return variable{text: w.Text, simple: true}
	}
	switch {
	case defined:
		return v
	case name == "MAKE":
		return variable{text: "make"}
	case name == "RM":
		return variable{text: "rm -f"}
	case name == "SHELL":
		return variable{text: "/bin/sh"}
	case name == "CURDIR":
		return variable{text: m.call.Dir, simple: true}
	case wordlist.Has("CC CXX CPP AR AS LD FC LEX YACC", name):
		return variable{text: strings.ToLower(name)}
	case m.partial || !effect.Known(name) || wordlist.Has("MAKE_VERSION MAKE_HOST MAKELEVEL .FEATURES", name):
		return variable{text: effect.Hole, undefined: true}
	}
	return variable{undefined: true}
}

// value is a variable's expansion. One that refers to itself is an error in make,
// and unknown here.
func (m *makefile) value(name string) string {
	v := m.lookup(name)
	if v.simple || !strings.Contains(v.text, "$") {
		return v.text
	}
	defer m.set(name, effect.Hole)()
	return m.expand(v.text)
}

// set gives a variable a value until the returned function is called.
func (m *makefile) set(name, text string) (restore func()) {
	restore = m.save(name)
	m.vars[name] = variable{text: text, simple: true, override: true}
	return restore
}

func (m *makefile) save(name string) (restore func()) {
	old, had := m.vars[name]
	return func() {
		if m.vars[name] = old; !had {
			delete(m.vars, name)
		}
	}
}

// Lookup makes the makefile the environment of its recipes.
func (m *makefile) Lookup(name string) (command.Word, bool) {
	inherited, isInherited := command.Lookup(m.call.Env, name)
	if _, defined := m.vars[name]; defined && (isInherited || m.exported[name] || m.exportAll) {
		return command.Lit(m.value(name)), true
	}
	return inherited, isInherited
}

func (m *makefile) expand(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	defer m.leave()
	if !m.enter() {
		return effect.Hole
	}
	var b strings.Builder
	for b.Len() <= maxValue {
		before, after, _ := strings.Cut(text, "$")
		if b.WriteString(before); after == "" {
			return b.String()
		}
		inside, size := reference(after)
		piece := "$"
		if after[0] != '$' {
			piece = m.evaluate(inside)
		}
		if b.WriteString(piece); !m.call.World.Spend(1 + (size+len(piece))/256) {
			break
		}
		text = after[size:]
	}
	return effect.Hole
}

// reference reads what follows a $: one letter, or text in brackets.
func reference(text string) (inside string, size int) {
	kind := strings.IndexByte("({", text[0])
	if kind < 0 {
		return text[:1], 1
	}
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case text[0]:
			depth++
		case ")}"[kind]:
			if depth--; depth == 0 {
				return text[1:i], i + 1
			}
		}
	}
	return effect.Hole, len(text)
}

func (m *makefile) evaluate(inside string) string {
	if i := indexOutside(inside, " \t"); i > 0 {
		return m.function(inside[:i], strings.TrimLeft(inside[i:], " \t"))
	}
	name, substitution, _ := strings.Cut(m.expand(inside), ":")
	from, to, substitutes := strings.Cut(substitution, "=")
	switch {
	case !substitutes:
		return m.value(name)
	case !strings.Contains(from, "%"):
		from, to = "%"+from, "%"+to
	}
	return m.substitute(from, to, m.value(name))
}
