package pssyntax

import (
	"strings"
	"unicode"
)

// statements reads up to a closing bracket or the end of the text.
func (p *parser) statements() []Node {
	var list []Node
	for p.skipSeparators(); !p.done() && !oneOf(")}", p.peek()); p.skipSeparators() {
		s := p.statement()
		switch s.(type) {
		case *Pipeline, *Chain, *Assign:
			if p.skipBlanks(); !p.accept("&") && !p.done() && !oneOf("\n;)}", p.peek()) {
				p.expected("the end of the statement")
			}
		}
		if p.err != nil {
			break
		}
		if list = append(list, s); p.depth == 0 {
			p.settled = p.pos
		}
	}
	return list
}

func (p *parser) enclosed(opening, closing string) []Node {
	p.descend()
	defer p.ascend()
	p.require(opening)
	body := p.statements()
	p.require(closing)
	return body
}

func (p *parser) braces() []Node { return p.enclosed("{", "}") }

func (p *parser) parenthesised() Node { return &Group{Plain: true, Body: p.enclosed("(", ")")} }

// keyword reads a word of letters, in lower case. It reads nothing if the
// letters are only the start of a command's name.
func (p *parser) keyword() string {
	start := p.pos
	word := p.while(unicode.IsLetter)
	if !endsWord(p.peek()) && !oneOf("[#", p.peek()) {
		p.rewind(start)
		return ""
	}
	return strings.ToLower(word)
}

// acceptKeyword reads a keyword, which may be on a later line.
func (p *parser) acceptKeyword(word string) bool {
	start := p.pos
	if p.skipLines(); p.keyword() == word {
		return true
	}
	p.rewind(start)
	return false
}

func (p *parser) nestedStatement() Node {
	p.descend()
	defer p.ascend()
	p.skipLines()
	return p.statement()
}

func (p *parser) statement() Node {
	if p.peek() == ':' && isName(p.peekSecond()) {
		p.next()
		p.while(isName)
		p.skipLines()
	}
	start := p.pos
	switch word := p.keyword(); word {
	case "if":
		return p.ifStatement()
	case "foreach":
		return p.foreach()
	case "for":
		return p.forLoop()
	case "while":
		return &Loop{Test: p.parenthesised(), Body: p.braces()}
	case "do":
		return p.doLoop()
	case "switch":
		return p.switchStatement()
	case "try":
		return p.try()
	case "trap":
		return &Try{Handlers: [][]Node{p.handler()}}
	case "function", "filter":
		return p.function(word == "filter")
	case "class":
		return p.class()
	case "data":
		p.while(func(r rune) bool { return r != '{' })
		return &Type{Name: "void", Operand: &Group{Body: p.braces()}}
	case "enum":
		p.while(func(r rune) bool { return r != '}' })
		p.require("}")
		return &Group{}
	case "using":
		p.while(func(r rune) bool { return !oneOf("\n;", r) })
		return &Group{}
	case "return", "exit", "throw", "break", "continue":
		return p.flow(word)
	}
	p.rewind(start)
	return p.chain()
}

func (p *parser) flow(keyword string) Node {
	f := &Flow{Keyword: keyword}
	switch p.skipBlanks(); {
	case p.done(), oneOf("\n;)}", p.peek()):
	case keyword == "break", keyword == "continue":
		p.argument()
	default:
		f.Value = p.nestedStatement()
	}
	return f
}

func (p *parser) ifStatement() Node {
	s := &If{}
	for more := true; more; more = p.acceptKeyword("elseif") {
		s.Clauses = append(s.Clauses, Clause{Test: p.parenthesised(), Body: p.braces()})
	}
	if p.acceptKeyword("else") {
		s.Clauses = append(s.Clauses, Clause{Body: p.braces()})
	}
	return s
}

func (p *parser) foreach() Node {
	p.require("(")
	s := &Foreach{}
	if p.skipLines(); p.atVariable() {
		s.Variable = p.variable().Name
	} else if p.while(isNoncharacter) == "" {
		p.expected("a variable")
	}
	if p.skipLines(); !strings.EqualFold(p.while(unicode.IsLetter), "in") {
		p.expected("in")
	}
	s.In = p.nestedStatement()
	p.require(")")
	s.Body = p.braces()
	return s
}

func (p *parser) forLoop() Node {
	s := &Loop{}
	p.require("(")
	for _, part := range [...]*Node{&s.Start, &s.Test, &s.Next} {
		if p.skipLines(); !oneOf(";)", p.peek()) {
			*part = p.nestedStatement()
		}
		p.skipLines()
		p.accept(";")
	}
	p.require(")")
	s.Body = p.braces()
	return s
}

func (p *parser) doLoop() Node {
	body := p.braces()
	if !p.acceptKeyword("while") && !p.acceptKeyword("until") {
		p.expected("while or until")
	}
	return &Loop{Body: append(body, &Type{Name: "void", Operand: p.parenthesised()})}
}

func (p *parser) switchStatement() Node {
	s := &Switch{Operator: "-eq"}
	for p.skipLines(); p.peek() == '-'; p.skipLines() {
		option := p.dashWord()
		switch p.skipOperator(option); {
		case strings.HasPrefix(option, "-r"):
			s.Operator = "-match"
		case strings.HasPrefix(option, "-w"):
			s.Operator = "-like"
		case strings.HasPrefix(option, "-f"):
			read := Stage{Source: Source{"switch -File", p.line()}, Words: []Node{&Literal{Text: "Get-Content"}, p.argument()}}
			s.Subject = &Pipeline{Stages: []Stage{read}}
		}
	}
	if s.Subject == nil {
		s.Subject = p.parenthesised()
	}
	p.require("{")
	for p.skipSeparators(); !p.done() && !p.at("}"); p.skipSeparators() {
		var c Clause
		if !p.acceptKeyword("default") {
			c.Test = p.argument()
		}
		c.Body = p.braces()
		s.Clauses = append(s.Clauses, c)
	}
	p.require("}")
	return s
}

func (p *parser) try() Node {
	s := &Try{Body: p.braces()}
	for p.acceptKeyword("catch") {
		s.Handlers = append(s.Handlers, p.handler())
	}
	if p.acceptKeyword("finally") {
		s.Finally = p.braces()
	}
	return s
}

func (p *parser) handler() []Node {
	for p.attributes(); p.accept(","); {
		p.attributes()
	}
	return p.braces()
}
