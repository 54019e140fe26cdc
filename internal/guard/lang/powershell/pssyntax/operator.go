package pssyntax

import (
	"slices"
	"strings"
	"unicode"

	"hookbelt/internal/sys/wordlist"
)

// levels lists the binary operators, from the loosest to the tightest. -eq stands
// for all the comparisons.
var levels = []string{"-and -or -xor", "-band -bor -bxor", "-eq -is -isnot -as -join -shl -shr", "??", "+ -", "* / %", "-f", ".."}

// precedence is 0 for what is not a binary operator.
func precedence(operator string) int {
	if Comparison(operator) != "" {
		operator = "-eq"
	}
	return 1 + slices.IndexFunc(levels, func(level string) bool { return wordlist.Has(level, operator) })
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
