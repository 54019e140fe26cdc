package pssyntax

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxDepth is how deeply brackets and prefix operators may nest.
const MaxDepth = 100

// ErrTooDeep is the cause of an Error for text that nests past MaxDepth.
var ErrTooDeep = errors.New("nested too deeply")

// Error is the first place at which a text is not PowerShell.
type Error struct {
	Line int
	// Rest is the text from the start of the top-level statement that failed.
	Rest  string
	Cause error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Cause) }

func (e *Error) Unwrap() error { return e.Cause }

// Parse reads a script. With an *Error it also returns the statements that come
// before the faulty one.
func Parse(text string) (*Block, error) {
	p := parser{src: text}
	script := p.blockBody()
	if !p.done() {
		p.expected("a statement")
	}
	if p.err != nil {
		p.err.Rest = p.src[p.settled:]
		return script, p.err
	}
	return script, nil
}

// parser reads characters, not tokens: what a token is depends on whether an
// expression or an argument is expected. A failure moves it to the end of the
// text, which ends every loop.
type parser struct {
	src   string
	pos   int
	depth int
	err   *Error
	// settled is the end of the last good top-level statement.
	settled int
	// lines is the number of line breaks before counted.
	lines, counted int
}

const end = -1

func (p *parser) done() bool { return p.pos >= len(p.src) }

// charAt is the character at an offset and its size. Typographic quotes and
// dashes, and all blanks, come back in their ASCII form, as PowerShell reads them.
func (p *parser) charAt(offset int) (rune, int) {
	if offset >= len(p.src) {
		return end, 0
	}
	r, size := utf8.DecodeRuneInString(p.src[offset:])
	switch {
	case r > ' ' && r < utf8.RuneSelf:
	case r == '\r' || r == '\n':
		r = '\n'
	case r == 0 || unicode.IsSpace(r):
		r = ' '
	case r >= '\u2018' && r <= '\u201b':
		r = '\''
	case r >= '\u201c' && r <= '\u201e':
		r = '"'
	case r >= '\u2013' && r <= '\u2015':
		r = '-'
	}
	return r, size
}

func (p *parser) peek() rune {
	r, _ := p.charAt(p.pos)
	return r
}

func (p *parser) peekSecond() rune {
	_, size := p.charAt(p.pos)
	r, _ := p.charAt(p.pos + size)
	return r
}

// next consumes a character and returns it as written.
func (p *parser) next() string {
	_, size := p.charAt(p.pos)
	p.pos += size
	return p.src[p.pos-size : p.pos]
}

func (p *parser) at(s string) bool { return strings.HasPrefix(p.src[p.pos:], s) }

func (p *parser) accept(s string) bool {
	if !p.at(s) {
		return false
	}
	p.pos += len(s)
	return true
}

// acceptAfterBlanks leaves the blanks too if s does not follow them.
func (p *parser) acceptAfterBlanks(s string) bool {
	before := p.pos
	if p.skipBlanks(); p.accept(s) {
		return true
	}
	p.rewind(before)
	return false
}

func (p *parser) require(s string) {
	if p.skipLines(); !p.accept(s) {
		p.expected(s)
	}
}

func (p *parser) while(keep func(rune) bool) string {
	start := p.pos
	for !p.done() && keep(p.peek()) {
		p.next()
	}
	return p.src[start:p.pos]
}

// skipBlanks passes blanks, comments and continued lines.
func (p *parser) skipBlanks() {
	for {
		switch r := p.peek(); {
		case r == ' ':
			p.next()
		case r == '#':
			p.while(func(r rune) bool { return r != '\n' })
		case p.accept("`\r\n"):
		case r == '`' && oneOf(" \n", p.peekSecond()):
			p.next()
			p.next()
		case p.accept("<#"):
			length := strings.Index(p.src[p.pos:], "#>")
			if length < 0 {
				p.expected("#>")
				return
			}
			p.pos += length + len("#>")
		default:
			return
		}
	}
}

func (p *parser) skipLines() {
	for p.skipBlanks(); p.peek() == '\n'; p.skipBlanks() {
		p.next()
	}
}

func (p *parser) skipSeparators() {
	for p.skipLines(); p.accept(";"); {
		p.skipLines()
	}
}

// rewind goes back to an earlier offset, unless the parser has failed since.
func (p *parser) rewind(offset int) {
	if p.err == nil {
		p.pos = offset
	}
}

// line is the number of the current line.
func (p *parser) line() int {
	if p.pos > p.counted {
		p.lines += strings.Count(p.src[p.counted:p.pos], "\n")
		p.counted = p.pos
	}
	return p.lines + 1
}

func (p *parser) expected(what string) {
	p.fail(errors.New("expected " + what))
}

func (p *parser) fail(cause error) {
	if p.err == nil {
		p.err = &Error{Line: p.line(), Cause: cause}
	}
	p.pos = len(p.src)
}

// descend goes one level deeper. Call ascend to come back.
func (p *parser) descend() {
	if p.depth++; p.depth > MaxDepth {
		p.fail(ErrTooDeep)
	}
}

func (p *parser) ascend() { p.depth-- }

func oneOf(set string, r rune) bool {
	return r >= 0 && r < utf8.RuneSelf && strings.IndexByte(set, byte(r)) >= 0
}

// endsWord reports whether r ends a bare word. Quotes, # and > do not.
func endsWord(r rune) bool { return r == end || oneOf(" \n&(),;{|}", r) }

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// isName also accepts noncharacters, which callers put where text is unknown.
func isName(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || isNoncharacter(r)
}

func isNoncharacter(r rune) bool { return r >= '\ufdd0' && r <= '\ufdef' }
