package pssyntax

import "strings"

func (p *parser) block() *Block {
	p.descend()
	defer p.ascend()
	p.require("{")
	b := p.blockBody()
	p.require("}")
	return b
}

func (p *parser) blockBody() *Block {
	b, start := &Block{}, p.pos
	for p.acceptKeyword("using") {
		p.while(func(r rune) bool { return !oneOf("\n;", r) })
		p.skipSeparators()
	}
	if p.atParams() {
		p.attributes()
		p.acceptKeyword("param")
		b.Params = p.params()
	}
	for p.skipSeparators(); p.namedPart(b); {
		p.skipSeparators()
	}
	b.End = append(b.End, p.statements()...)
	b.Text = p.src[start:p.pos]
	return b
}

// atParams reports whether param( ) is ahead, or an attribute such as
// [CmdletBinding()], which stands before it. It looks no further than that
// name, so that nested blocks are read only once.
func (p *parser) atParams() bool {
	start := p.pos
	defer p.rewind(start)
	if p.skipLines(); !p.accept("[") {
		return p.keyword() == "param"
	}
	name := p.while(func(r rune) bool { return isName(r) || r == '.' })
	return p.at("(") && !strings.HasPrefix(strings.ToLower(name), "validate")
}

func (p *parser) namedPart(b *Block) bool {
	start := p.pos
	var part *[]Node
	switch p.keyword() {
	case "begin", "dynamicparam":
		part = &b.Begin
	case "process":
		part = &b.Process
	case "end", "clean":
		part = &b.End
	}
	if p.skipLines(); part == nil || !p.at("{") {
		p.rewind(start)
		return false
	}
	*part = append(*part, p.braces()...)
	return true
}

// attributes passes any attributes and types, and reports whether one is [switch].
func (p *parser) attributes() (isSwitch bool) {
	for p.skipLines(); p.at("["); p.skipLines() {
		isSwitch = strings.EqualFold(p.typeName(), "switch") || isSwitch
	}
	return isSwitch
}

func (p *parser) params() []Param {
	var params []Param
	p.list(func() {
		param := Param{Switch: p.attributes()}
		if !p.atVariable() {
			p.expected("a parameter")
		}
		param.Name = p.variable().Name
		if p.skipLines(); p.accept("=") {
			p.skipLines()
			param.Default = p.expression(false)
		}
		params = append(params, param)
	})
	return params
}

func (p *parser) function(isFilter bool) *Function {
	p.skipLines()
	f := &Function{Name: p.while(func(r rune) bool { return !endsWord(r) })}
	var params []Param
	if p.skipLines(); p.at("(") {
		params = p.params()
	}
	if p.skipLines(); p.accept(":") { // a constructor's call of its base
		p.acceptKeyword("base")
		p.list(func() { p.expression(false) })
	}
	f.Body = p.block()
	f.Body.Params = append(params, f.Body.Params...)
	if isFilter {
		f.Body.Process, f.Body.End = f.Body.End, nil
	}
	return f
}

func (p *parser) class() Node {
	c := &Class{}
	p.descend()
	defer p.ascend()
	p.while(func(r rune) bool { return r != '{' })
	p.require("{")
	for p.skipSeparators(); !p.done() && !p.at("}"); p.skipSeparators() {
		switch {
		case p.at("["):
			p.attributes()
		case p.acceptKeyword("static"), p.acceptKeyword("hidden"):
		case p.atVariable():
			p.variable()
			if p.skipBlanks(); p.accept("=") {
				c.Defaults = append(c.Defaults, p.nestedStatement())
			}
		default:
			c.Methods = append(c.Methods, p.function(false))
		}
	}
	p.require("}")
	return c
}
