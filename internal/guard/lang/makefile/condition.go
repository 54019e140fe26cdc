package makefile

import (
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// truthOf is whether a text is not empty.
func truthOf(text string) effect.Truth {
	switch {
	case strings.TrimSpace(effect.FillHoles(text, "")) != "":
		return effect.Yes
	case !effect.Known(text):
		return effect.Maybe
	}
	return effect.No
}

// condition is an open ifeq or ifdef.
type condition struct {
	// active is whether the lines here count, and left whether a later else can.
	active, left effect.Truth
	// number is the line of the latest directive.
	number int
}

func (r *reader) state() effect.Truth {
	if len(r.conditions) == 0 {
		return effect.Yes
	}
	return r.conditions[len(r.conditions)-1].active
}

// conditional follows a directive, and reports whether word starts one.
func (r *reader) conditional(word, rest string) bool {
	switch {
	case wordlist.Has("ifeq ifneq ifdef ifndef", word):
		r.conditions = append(r.conditions, condition{left: r.state()})
	case word != "else" && word != "endif" || len(r.conditions) == 0:
		return false
	case word == "endif":
		r.conditions = r.conditions[:len(r.conditions)-1]
		return true
	default:
		word, rest = firstWord(rest)
	}
	top, holds := &r.conditions[len(r.conditions)-1], effect.Yes
	if top.left != effect.No && word != "" {
		holds = r.test(word, rest)
	}
	top.number = r.at.number
	top.active, top.left = min(top.left, holds), min(top.left, holds.Not())
	return true
}

func (m *makefile) test(directive, operands string) effect.Truth {
	var holds effect.Truth
	if strings.HasSuffix(directive, "def") {
		holds = truthOf(m.lookup(m.expand(operands)).text)
	} else {
		holds = m.equal(operands)
	}
	if strings.HasPrefix(directive, "ifn") {
		return holds.Not()
	}
	return holds
}

// equal compares (a,b) or "a" "b".
func (m *makefile) equal(operands string) effect.Truth {
	if len(operands) < 2 {
		return effect.Maybe
	}
	inside := operands[1 : len(operands)-1]
	a, b, _ := strings.Cut(inside, operands[:1])
	if b = strings.TrimLeft(b, ` "'`); operands[0] == '(' {
		sides := splitArguments(inside, 2)
		a, b = strings.TrimSpace(sides[0]), strings.TrimSpace(sides[len(sides)-1])
	}
	a, b = m.expand(a), m.expand(b)
	if !effect.Known(a + b) {
		return effect.Maybe
	}
	return effect.TruthOf(a == b)
}
