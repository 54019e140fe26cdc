package pssyntax

import (
	"strconv"
	"strings"
)

// pieces collects the literal text and the expansions of a string or word.
type pieces struct {
	parts []Node
	text  strings.Builder
}

func (b *pieces) flush() {
	if b.text.Len() > 0 {
		b.parts = append(b.parts, &Literal{Text: b.text.String()})
		b.text.Reset()
	}
}

func (b *pieces) node(form Form, source string) Node {
	if b.parts == nil {
		return &Literal{Text: b.text.String(), Form: form}
	}
	b.flush()
	return &Template{Parts: b.parts, Form: form, Text: source}
}

// quoted reads '...' or "...".
func (p *parser) quoted() Node {
	var b pieces
	start := p.pos
	p.quotedInto(&b)
	return b.node(Quoted, p.src[start:p.pos])
}

func (p *parser) quotedInto(b *pieces) {
	quote := p.peek()
	for p.next(); !p.done(); {
		if p.peek() != quote {
			p.piece(b, quote == '"')
			continue
		}
		if p.next(); p.peek() != quote {
			return
		}
		b.text.WriteString(p.next())
	}
	p.expected("a closing quote")
}

// hereString reads @'...'@ or @"..."@.
func (p *parser) hereString() Node {
	var b pieces
	start := p.pos
	p.next()
	quote := p.peek()
	p.next()
	if p.while(func(r rune) bool { return r == ' ' }); p.peek() != '\n' {
		p.expected("a line break after the here-string's opening")
	}
	for first := true; !p.done(); first = false {
		lineBreak := "\r\n"
		if !p.accept(lineBreak) {
			lineBreak = p.next()
		}
		if p.peek() == quote && p.peekSecond() == '@' {
			p.next()
			p.next()
			return b.node(Quoted, p.src[start:p.pos])
		}
		if !first {
			b.text.WriteString(lineBreak)
		}
		for !p.done() && p.peek() != '\n' {
			p.piece(&b, quote == '"')
		}
	}
	p.expected("the here-string's end")
	return &Literal{}
}

// bareWord reads an argument that does not start with a quote.
func (p *parser) bareWord() Node {
	var b pieces
	start, form := p.pos, Bare
	for r := p.peek(); !endsWord(r); r = p.peek() {
		if r == '\'' || r == '"' {
			p.quotedInto(&b)
			form = Quoted
		} else {
			p.piece(&b, true)
		}
	}
	if p.pos == start {
		p.expected("an argument")
	}
	return b.node(form, p.src[start:p.pos])
}

// piece reads one character, or if expand is set, one escape or expansion.
func (p *parser) piece(b *pieces, expand bool) {
	switch {
	case expand && p.peek() == '`' && p.peekSecond() != end:
		p.next()
		b.text.WriteString(p.escape())
	case expand && p.at("$("):
		b.flush()
		b.parts = append(b.parts, p.group())
	case expand && p.atVariable():
		b.flush()
		b.parts = append(b.parts, p.variable())
	default:
		b.text.WriteString(p.next())
	}
}

// escape reads what follows a backtick.
func (p *parser) escape() string {
	const letters, controls = "0abefnrtv", "\x00\a\b\x1b\f\n\r\t\v"
	if p.accept("u{") {
		code, err := strconv.ParseInt(p.while(isName), 16, 32)
		if err != nil || !p.accept("}") {
			p.expected("a character's code")
		}
		return string(rune(code))
	}
	char := p.next()
	if i := strings.Index(letters, char); i >= 0 {
		return controls[i : i+1]
	}
	return char
}

func (p *parser) atVariable() bool {
	return p.peek() == '$' && (isName(p.peekSecond()) || oneOf("{?^$:", p.peekSecond()))
}

// variable reads $name, $scope:name, ${any name} or @name.
func (p *parser) variable() *Variable {
	v := &Variable{Splat: p.next() == "@"}
	switch {
	case p.accept("{"):
		var name strings.Builder
		for !p.done() && p.peek() != '}' {
			p.accept("`")
			name.WriteString(p.next())
		}
		p.require("}")
		v.Name = name.String()
	case oneOf("?^$", p.peek()):
		v.Name = p.next()
	default:
		v.Name = p.while(func(r rune) bool { return isName(r) || r == '?' || r == ':' && !p.at("::") })
	}
	return v
}

// number reads a number with any suffix, such as 1.5e3, 0xff or 10MB. If there
// is none, or it is only the start of a word such as 7z, it reads nothing.
func (p *parser) number() (*Literal, bool) {
	start := p.pos
	if p.accept("0x") || p.accept("0X") || p.accept("0b") {
		p.while(func(r rune) bool { return oneOf("0123456789abcdefABCDEF", r) })
	} else {
		p.decimal()
	}
	digits := p.pos > start
	suffix := strings.ToLower(p.while(isName))
	if size := len(suffix) - len("kb"); size >= 0 && suffix[size+1] == 'b' && oneOf("kmgtp", rune(suffix[size])) {
		suffix = suffix[:size]
	}
	switch suffix {
	case "", "d", "l", "n", "s", "u", "y", "ul", "us", "uy":
		if digits {
			return &Literal{Text: p.src[start:p.pos], Form: Number}, true
		}
	}
	p.rewind(start)
	return nil, false
}

func (p *parser) decimal() {
	start := p.pos
	if p.while(isDigit); p.peek() == '.' && isDigit(p.peekSecond()) {
		p.next()
		p.while(isDigit)
	}
	if p.pos > start && oneOf("eE", p.peek()) && oneOf("+-0123456789", p.peekSecond()) {
		p.next()
		p.next()
		p.while(isDigit)
	}
}
