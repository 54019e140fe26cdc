package cmdexe

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/sys/wordlist"
)

// statement is a list, a simple command, a block, an if or a for.
type statement any

// list is statements joined by operators. operators[i] follows items[i].
type list struct {
	items     []statement
	operators []string
}

// simple is a command with its carets resolved and its quotes kept.
type simple struct {
	text      string
	written   string
	line      int
	redirects []redirect
	// block is set instead of text for commands in parentheses.
	block []statement
}

type redirect struct {
	stream   byte
	operator string
	path     string
}

type conditional struct {
	negated, ignoreCase bool
	// test is exist, defined, ==, or another that cannot be worked out.
	test, left, right string
	then, otherwise   statement
}

type loop struct {
	// modes holds the letters of /d, /r, /f and /l.
	modes string
	// option is the folder of /r or the options of /f.
	option, variable, set string
	body                  statement
}

// parser accepts any text, as cmd nearly does.
type parser struct {
	src           string
	pos           int
	depth, blocks int
	tooDeep       bool
	line          int
}

func (p *parser) done() bool { return p.pos >= len(p.src) }

func (p *parser) at(s string) bool {
	return len(p.src)-p.pos >= len(s) && strings.EqualFold(p.src[p.pos:p.pos+len(s)], s)
}

func (p *parser) accept(s string) bool {
	if !p.at(s) {
		return false
	}
	p.pos += len(s)
	return true
}

func (p *parser) atAny(set string) bool {
	return !p.done() && strings.IndexByte(set, p.src[p.pos]) >= 0
}

func (p *parser) skip(set string) {
	for p.atAny(set) {
		p.advance()
	}
}

func (p *parser) advance() {
	if p.src[p.pos] == '\n' {
		p.line++
	}
	p.pos++
}

func (p *parser) skipRestOfLine() {
	for !p.done() && !p.at("\n") {
		p.pos++
	}
}

// keyword reads a word if one of the characters in follow comes after it.
func (p *parser) keyword(word, follow string) bool {
	start := p.pos
	if p.skip(blanks); p.accept(word) && (p.done() || p.atAny(follow)) {
		return true
	}
	p.pos = start
	return false
}

const (
	blanks = " \t"
	// delimiters separate the arguments of cmd's own commands.
	delimiters = " \t,;="
)

// list reads to the end of the line, or of the block.
func (p *parser) list() statement {
	if p.depth++; p.depth > command.MaxDepth {
		p.tooDeep, p.pos = true, len(p.src)
	}
	defer func() { p.depth-- }()
	var l list
	for {
		l.items = append(l.items, p.command())
		start := p.pos
		if !p.accept("&&") && !p.accept("||") && !p.accept("&") && !p.accept("|") {
			return l
		}
		l.operators = append(l.operators, p.src[start:p.pos])
	}
}

func (p *parser) command() statement {
	p.skip(delimiters + "@")
	s := simple{line: p.line}
	switch {
	case p.at(":"), p.keyword("rem", delimiters+"\n"), p.blocks == 0 && p.at(")"):
		p.skipRestOfLine()
		return s
	case p.keyword("if", blanks):
		return p.conditional()
	case p.keyword("for", blanks):
		return p.loop()
	case p.accept("("):
		s.block = p.block()
		if p.skip(blanks); p.at("else") {
			return s
		}
	}
	start := p.pos
	s.text = p.text(&s)
	s.written = strings.TrimSpace(p.src[start:p.pos])
	return s
}

func (p *parser) block() []statement {
	var body []statement
	p.blocks++
	for p.skip(blanks + "\n"); !p.done() && !p.accept(")"); p.skip(blanks + "\n") {
		body = append(body, p.list())
	}
	p.blocks--
	return body
}

// text reads the rest of a command, and moves its redirects into s.
func (p *parser) text(s *simple) string {
	var text strings.Builder
	for {
		part := p.until("<>")
		if !p.atAny("<>") {
			return text.String() + part
		}
		r := redirect{stream: '1', operator: p.src[p.pos : p.pos+1]}
		if n := len(part); n > 0 && part[n-1] >= '0' && part[n-1] <= '9' && (n == 1 || part[n-2] == ' ') {
			r.stream, part = part[n-1], part[:n-1]
		}
		text.WriteString(part)
		if p.pos++; p.accept(">") {
			r.operator = ">>"
		}
		if p.accept("&") {
			p.skip("0123456789")
			continue
		}
		r.path = p.word()
		s.redirects = append(s.redirects, r)
	}
}

func (p *parser) word() string {
	p.skip(delimiters)
	return p.until(delimiters + "<>")
}

// until reads up to the end of the command, or one of stops, outside quotes.
// A backslash escapes nothing.
func (p *parser) until(stops string) string {
	var text strings.Builder
	for quoted := false; !p.done() && p.src[p.pos] != '\n'; p.advance() {
		switch char := p.src[p.pos]; {
		case char == '"':
			quoted = !quoted
		case quoted:
		case char == '&', char == '|', char == ')' && p.blocks > 0, p.atAny(stops):
			return text.String()
		case char == '^':
			if p.pos++; p.accept("\n") {
				p.line++
			}
			if p.done() {
				return text.String()
			}
		}
		text.WriteByte(p.src[p.pos])
	}
	return text.String()
}

func (p *parser) conditional() statement {
	s := conditional{ignoreCase: p.keyword("/i", blanks), negated: p.keyword("not", blanks)}
	s.left = p.word()
	if wordlist.Has("exist defined errorlevel cmdextversion", strings.ToLower(s.left)) {
		s.test = strings.ToLower(s.left)
	} else if p.skip(blanks); p.accept("==") {
		s.test = "=="
	} else {
		s.test = strings.ToLower(p.word())
	}
	s.right = p.word()
	s.then = p.list()
	if p.keyword("else", blanks+"(") {
		s.otherwise = p.list()
	}
	return s
}

func (p *parser) loop() statement {
	var s loop
	for p.skip(blanks); !p.done() && !p.atAny("(\n&|<>)"); p.skip(delimiters) {
		switch word := p.until(delimiters + "(<>"); {
		case len(word) == 2 && word[0] == '/':
			s.modes += strings.ToLower(word[1:])
		case len(word) == 2 && word[0] == '%':
			s.variable = word[1:]
		case !strings.EqualFold(word, "in"):
			s.option = word
		}
	}
	p.accept("(")
	p.blocks++
	var set strings.Builder
	for !p.done() && !p.accept(")") {
		set.WriteString(p.until("") + " ")
		p.skip("\n&|")
	}
	p.blocks--
	p.keyword("do", blanks+"(")
	s.set, s.body = strings.TrimSpace(set.String()), p.list()
	return s
}

// fields splits the arguments of one of cmd's own commands. Quotes are kept.
func fields(text string) (words []string) {
	for word, rest := cutField(text, delimiters); word != ""; word, rest = cutField(rest, delimiters) {
		words = append(words, word)
	}
	return words
}

func unquote(word string) string { return strings.ReplaceAll(word, `"`, "") }
