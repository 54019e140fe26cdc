package makefile

import (
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// truth is ordered, so that min is "and" and max is "or".
type truth uint8

const (
	no truth = iota
	maybe
	yes
)

func (t truth) not() truth { return yes - t }

// truthOf is whether a text is not empty.
func truthOf(text string) truth {
	switch {
	case strings.TrimSpace(effect.FillHoles(text, "")) != "":
		return yes
	case !effect.Known(text):
		return maybe
	}
	return no
}

// condition is an open ifeq or ifdef.
type condition struct {
	// active is whether the lines here count, and left whether a later else can.
	active, left truth
}

func (r *reader) state() truth {
	if len(r.conditions) == 0 {
		return yes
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
	top, holds := &r.conditions[len(r.conditions)-1], yes
	if top.left != no && word != "" {
		holds = r.test(word, rest)
	}
	top.active, top.left = min(top.left, holds), min(top.left, holds.not())
	return true
}

func (m *makefile) test(directive, operands string) truth {
	var holds truth
	if strings.HasSuffix(directive, "def") {
		holds = truthOf(m.lookup(m.expand(operands)).text)
	} else {
		holds = m.equal(operands)
	}
	if strings.HasPrefix(directive, "ifn") {
		return holds.not()
	}
	return holds
}

// equal compares (a,b) or "a" "b".
func (m *makefile) equal(operands string) truth {
	if len(operands) < 2 {
		return maybe
	}
	inside := operands[1 : len(operands)-1]
	a, b, _ := strings.Cut(inside, operands[:1])
	if b = strings.TrimLeft(b, ` "'`); operands[0] == '(' {
		sides := splitArguments(inside, 2)
		a, b = strings.TrimSpace(sides[0]), strings.TrimSpace(sides[len(sides)-1])
	}
	switch a, b = m.expand(a), m.expand(b); {
	case !effect.Known(a + b):
		return maybe
	case a == b:
		return yes
	}
	return no
}
