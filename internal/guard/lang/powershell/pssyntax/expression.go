package pssyntax

import "strings"

// expression reads a whole expression. Commas make an array unless they
// separate the arguments of a method or the parameters of a function.
func (p *parser) expression(commas bool) Node {
	test := p.binary(0, commas)
	before := p.pos
	if p.skipBlanks(); p.at("??") || !p.accept("?") {
		p.rewind(before)
		return test
	}
	p.descend()
	defer p.ascend()
	p.skipLines()
	yes := p.expression(commas)
	p.require(":")
	p.skipLines()
	return &If{Clauses: []Clause{{Test: test, Body: []Node{yes}}, {Body: []Node{p.expression(commas)}}}}
}

// binary reads operators that bind more tightly than the precedence above.
func (p *parser) binary(above int, commas bool) Node {
	var left Node
	if commas {
		left = p.commaList(p.unary)
	} else {
		left = p.unary()
	}
	var run *Binary
	for {
		before := p.pos
		p.skipBlanks()
		operator := p.operator()
		level := precedence(operator)
		if level <= above {
			p.rewind(before)
			return left
		}
		if run == nil || precedence(run.Operators[0]) != level {
			run = &Binary{Operands: []Node{left}}
			left = run
		}
		p.skipOperator(operator)
		run.Operators = append(run.Operators, operator)
		run.Operands = append(run.Operands, p.binary(level, commas))
	}
}

// commaList reads one item, or an array of several joined by commas.
func (p *parser) commaList(item func() Node) Node {
	items := []Node{item()}
	for p.acceptAfterBlanks(",") {
		p.skipLines()
		items = append(items, item())
	}
	if len(items) == 1 {
		return items[0]
	}
	return &Array{Items: items}
}

func (p *parser) unary() Node {
	var operator string
	switch r := p.peek(); {
	case p.at("++"), p.at("--"):
		operator = p.src[p.pos : p.pos+2]
	case r == '-' && isPrefixOperator(p.dashWord()):
		operator = p.dashWord()
	case oneOf("+-!,", r):
		operator = string(r)
	case r == '[':
		return p.cast()
	default:
		operand := p.access()
		if p.acceptAfterBlanks("++") || p.acceptAfterBlanks("--") {
			return &Unary{Operator: p.src[p.pos-2 : p.pos], Operand: operand}
		}
		return operand
	}
	p.descend()
	defer p.ascend()
	p.skipOperator(operator)
	return &Unary{Operator: operator, Operand: p.unary()}
}

// cast reads a type, and then its members or the value that it converts.
func (p *parser) cast() Node {
	start, line := p.pos, p.line()
	t := &Type{Name: p.typeName()}
	before := p.pos
	if p.skipBlanks(); strings.HasSuffix(t.Name, ")") {
		p.skipLines() // an attribute may stand above its variable
	}
	r := p.peek()
	if !oneOf(`$(@{['"!`, r) && !isDigit(r) && (r != '-' || !isDigit(p.peekSecond())) {
		p.rewind(before)
		return p.steps(t, start, line)
	}
	p.descend()
	defer p.ascend()
	t.Operand = p.unary()
	return t
}

// typeName reads a type or an attribute, and returns what is in the brackets.
func (p *parser) typeName() string {
	p.next()
	start := p.pos
	for open := 1; !p.done(); p.skipLines() {
		switch p.peek() {
		case '\'', '"':
			p.quoted()
			continue
		case '{':
			p.block()
			continue
		case '[':
			open++
		case ']':
			open--
		}
		if p.next(); open == 0 {
			return strings.TrimSpace(p.src[start : p.pos-1])
		}
	}
	p.expected("]")
	return ""
}

func (p *parser) access() Node {
	start, line := p.pos, p.line()
	return p.steps(p.primary(), start, line)
}

func (p *parser) steps(of Node, start, line int) Node {
	var steps []Step
	for {
		switch {
		case p.accept("["), p.accept("?["):
			steps = append(steps, p.index())
		case !p.at("..") && p.accept("."), p.accept("::"), p.accept("?."):
			steps = append(steps, p.member())
		case steps == nil:
			return of
		default:
			return &Access{Source: Source{Text: p.src[start:p.pos], Line: line}, Of: of, Steps: steps}
		}
	}
}

func (p *parser) index() Step {
	p.descend()
	defer p.ascend()
	p.skipLines()
	s := Step{Index: p.expression(true)}
	p.require("]")
	return s
}

func (p *parser) member() Step {
	var s Step
	if p.skipLines(); isName(p.peek()) {
		s.Member = &Literal{Text: p.while(isName)}
	} else {
		s.Member = p.primary()
	}
	switch {
	case p.at("{"):
		s.Call, s.Args = true, []Node{p.block()}
	case p.at("("):
		s.Call = true
		p.list(func() { s.Args = append(s.Args, p.expression(false)) })
	}
	return s
}

// list reads parentheses that hold items separated by commas.
func (p *parser) list(item func()) {
	p.descend()
	defer p.ascend()
	p.require("(")
	for p.skipLines(); !p.done() && !p.at(")"); p.skipLines() {
		item()
		if p.skipLines(); !p.accept(",") {
			break
		}
	}
	p.require(")")
}

func (p *parser) primary() Node {
	switch r := p.peek(); {
	case r == '(', p.at("$("), p.at("@("):
		return p.group()
	case r == '{':
		return p.block()
	case p.at("@{"):
		return p.table()
	case r == '\'', r == '"':
		return p.quoted()
	case r == '@' && oneOf(`'"`, p.peekSecond()):
		return p.hereString()
	case p.atVariable(), r == '@' && isName(p.peekSecond()):
		return p.variable()
	case isNoncharacter(r):
		return &Literal{Text: p.while(isName), Form: Bare}
	}
	if number, ok := p.number(); ok {
		return number
	}
	p.expected("a value")
	return &Literal{}
}

func (p *parser) group() Node {
	g := &Group{Plain: p.at("("), List: p.at("@")}
	if !g.Plain {
		p.next()
	}
	g.Body = p.enclosed("(", ")")
	return g
}

func (p *parser) table() Node {
	t := &Table{}
	p.descend()
	defer p.ascend()
	p.require("@{")
	for p.skipSeparators(); !p.done() && !p.at("}"); p.skipSeparators() {
		if isName(p.peek()) {
			t.Keys = append(t.Keys, &Literal{Text: p.while(func(r rune) bool { return isName(r) || r == '.' })})
		} else {
			t.Keys = append(t.Keys, p.unary())
		}
		p.require("=")
		p.skipLines()
		t.Values = append(t.Values, p.statement())
	}
	p.require("}")
	return t
}
