package pssyntax

import (
	"strings"
	"unicode"
)

// precedence is 0 for what is not a binary operator.
func precedence(operator string) int {
	switch operator {
	case "-and", "-or", "-xor":
		return 1
	case "-band", "-bor", "-bxor":
		return 2
	case "-is", "-isnot", "-as", "-join", "-shl", "-shr":
		return 3
	case "??":
		return 4
	case "+", "-":
		return 5
	case "*", "/", "%":
		return 6
	case "-f":
		return 7
	case "..":
		return 8
	}
	if Comparison(operator) != "" {
		return 3
	}
	return 0
}

// Comparison is a comparing operator without its dash and the c or i that sets
// how letter case counts, or "" for any other operator.
func Comparison(operator string) string {
	for _, prefix := range [...]string{"-", "-c", "-i"} {
		switch name, _ := strings.CutPrefix(operator, prefix); name {
		case "eq", "ne", "gt", "ge", "lt", "le", "like", "notlike", "match", "notmatch",
			"contains", "notcontains", "in", "notin", "replace", "split":
			return name
		}
	}
	return ""
}

func isPrefixOperator(word string) bool {
	return word == "-not" || word == "-bnot" || word == "-join" || word == "-split"
}

// dashWord is the dash and letters ahead, in lower case. It consumes nothing.
func (p *parser) dashWord() string {
	start := p.pos
	p.next()
	word := "-" + strings.ToLower(p.while(unicode.IsLetter))
	p.rewind(start)
	return word
}

// operator is the binary operator ahead, if any. It consumes nothing.
func (p *parser) operator() string {
	switch r := p.peek(); {
	case p.at("??="), p.peekSecond() == '=', p.at("*>"):
	case p.at("??"), p.at(".."):
		return p.src[p.pos : p.pos+2]
	case r == '-':
		return p.dashWord()
	case oneOf("+*/%", r):
		return string(r)
	}
	return ""
}

func (p *parser) skipOperator(operator string) {
	for range operator {
		p.next()
	}
	p.skipLines()
}
