package inline

import (
	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/lang/inline/lexer"
	"hookbelt/internal/sys/wordlist"
)

// cursor is the tokens that are still to be read.
type cursor []lexer.Token

func (c cursor) at(i int) lexer.Token { return command.At(c, i) }

func (c cursor) atName(names string) bool {
	return len(c) > 0 && c[0].Kind == lexer.Name && wordlist.Has(names, c[0].Text)
}

func (c cursor) atOperator(operators string) bool {
	return len(c) > 0 && c[0].Kind == lexer.Operator && wordlist.Has(operators, c[0].Text)
}

func (c *cursor) next() lexer.Token {
	t := c.at(0)
	*c = (*c)[min(1, len(*c)):]
	return t
}

func (c *cursor) take(text string) bool {
	found := c.at(0).Is(text)
	if found {
		c.next()
	}
	return found
}

// until takes the tokens before the first for which stops holds.
func (c *cursor) until(stops func(lexer.Token) bool) cursor {
	n := 0
	for n < len(*c) && !stops((*c)[n]) {
		n++
	}
	taken := (*c)[:n]
	*c = (*c)[n:]
	return taken
}

func endsStatement(t lexer.Token) bool {
	return t.Kind == lexer.End || t.Kind == lexer.Newline || t.Is(";")
}

func endsItem(t lexer.Token) bool { return endsStatement(t) || t.Is(",") }

func (c cursor) line() cursor { return c.until(endsStatement) }

func (c cursor) last() cursor { return c[max(len(c)-1, 0):] }

func (c cursor) trimmed() cursor {
	c.until(func(t lexer.Token) bool { return t.Kind != lexer.Newline })
	return c
}

// indented takes the rest of a line, and the lines that are indented more.
func (c *cursor) indented(indent int) cursor {
	return c.until(func(t lexer.Token) bool { return t.Kind == lexer.Newline && len(t.Text) <= indent })
}
