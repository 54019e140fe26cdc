package pssyntax

import "unicode"

// chain reads an assignment, or pipelines joined by && and ||.
func (p *parser) chain() Node {
	first := p.stage(p.atExpression())
	if first.Expr != nil {
		if operator := p.assignment(); operator != "" {
			return &Assign{Target: first.Expr, Operator: operator, Value: p.nestedStatement()}
		}
	}
	c := Chain{Pipelines: []*Pipeline{p.pipeline(first)}}
	for p.at("&&") || p.at("||") {
		c.Operators = append(c.Operators, p.next()+p.next())
		p.skipLines()
		c.Pipelines = append(c.Pipelines, p.pipeline(p.stage(p.atExpression())))
	}
	if c.Operators == nil {
		return c.Pipelines[0]
	}
	return &c
}

func (p *parser) assignment() string {
	for _, operator := range [...]string{"=", "+=", "-=", "*=", "/=", "%=", "??="} {
		if p.accept(operator) {
			return operator
		}
	}
	return ""
}

func (p *parser) pipeline(first Stage) *Pipeline {
	line := &Pipeline{Stages: []Stage{first}}
	for {
		// A pipe may also start the next line.
		before := p.pos
		if p.skipLines(); p.at("||") || !p.accept("|") {
			p.rewind(before)
			return line
		}
		p.skipLines()
		line.Stages = append(line.Stages, p.stage(false))
	}
}

// atExpression reports whether a statement starts with a value, not a command.
func (p *parser) atExpression() bool {
	switch r := p.peek(); {
	case oneOf(`$(@{['",!+`, r):
		return true
	case r == '-':
		return !unicode.IsLetter(p.peekSecond()) || isPrefixOperator(p.dashWord())
	}
	start := p.pos
	_, isNumber := p.number()
	isNumber = isNumber && (endsWord(p.peek()) || p.at("..") || oneOf("!#%*+-/<=>]", p.peek()))
	p.rewind(start)
	return isNumber
}

func (p *parser) stage(isExpression bool) Stage {
	s := Stage{Source: Source{Line: p.line()}}
	start := p.pos
	if isExpression {
		s.Expr = p.expression(true)
	} else {
		p.commandName(&s)
	}
	for operandsOnly := false; !p.done(); {
		s.Text = p.src[start:p.pos]
		if p.skipBlanks(); p.redirect(&s) {
			continue
		}
		if isExpression || p.done() || oneOf("\n;|&)}", p.peek()) {
			return s
		}
		operandsOnly = operandsOnly || p.at("-- ")
		s.Words = append(s.Words, p.element(operandsOnly))
	}
	s.Text = p.src[start:]
	return s
}

func (p *parser) commandName(s *Stage) {
	s.Dotted = p.peek() == '.' && (endsWord(p.peekSecond()) || oneOf(`$'"`, p.peekSecond()))
	if s.Dotted || p.peek() == '&' {
		p.next()
		p.skipBlanks()
		s.Words = []Node{p.argument()}
		return
	}
	if oneOf(`$'"`, p.peek()) {
		p.expected("a command")
	}
	s.Words = []Node{p.bareWord()}
}

func (p *parser) redirect(s *Stage) bool {
	r := Redirect{Stream: '1'}
	if oneOf("123456*", p.peek()) && p.peekSecond() == '>' {
		r.Stream = p.next()[0]
	}
	if !p.accept(">") {
		return false
	}
	if !p.accept("&1") && !p.accept("&2") {
		r.Append = p.accept(">")
		p.skipBlanks()
		r.To = p.argument()
	}
	s.Redirects = append(s.Redirects, r)
	return true
}

func (p *parser) element(operandsOnly bool) Node {
	switch second := p.peekSecond(); {
	case p.accept("--% "):
		quoted := false
		rest := p.while(func(r rune) bool {
			quoted = quoted != (r == '"')
			return r != '\n' && (quoted || r != '|' && !p.at("&&"))
		})
		return &Literal{Text: rest, Form: Verbatim}
	case !operandsOnly && p.peek() == '-' && (unicode.IsLetter(second) || oneOf("_?", second)):
		return p.parameter()
	}
	return p.arguments()
}

func (p *parser) parameter() Node {
	start := p.pos
	p.next()
	name := p.while(func(r rune) bool { return !endsWord(r) && !oneOf(`.[:'"`, r) })
	switch {
	case oneOf(`'"`, p.peek()):
		p.rewind(start)
		return p.arguments()
	case p.accept(":"):
		p.skipBlanks()
		return &Parameter{Name: name, Value: p.arguments()}
	}
	return &Parameter{Name: name}
}

// arguments reads one argument, or several joined by commas.
func (p *parser) arguments() Node {
	if p.accept(",") {
		p.skipLines()
	}
	return p.commaList(p.argument)
}

// argument reads a value in argument mode. One that starts with a quote or a
// bracket ends where that closes, so "a"b is two arguments and a"b" is one.
func (p *parser) argument() Node {
	switch r := p.peek(); {
	case r == '<':
		p.expected("an argument")
	case oneOf(`({'"`, r), p.at("$("), r == '@' && oneOf(`({'"`, p.peekSecond()):
		return p.access()
	case p.atVariable(), r == '@' && isName(p.peekSecond()):
		start := p.pos
		p.variable()
		alone := endsWord(p.peek()) || oneOf(".[", p.peek()) || p.at("::")
		if p.rewind(start); alone {
			return p.access()
		}
	}
	return p.bareWord()
}
