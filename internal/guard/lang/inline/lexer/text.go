package lexer

import (
	"strings"

	"hookbelt/internal/guard/command"
)

// text reads the inside of a quotation and its closer, as a String or a Template.
// With no closer it reads to the end.
func (l *lexer) text(q quoting) Token {
	var parts []Token
	start, nesting := l.at, 0
	literal := func(end int) Token { return Token{Kind: String, Text: l.decode(l.code[start:end], q)} }
	for l.at < len(l.code) {
		switch at, rest := l.at, l.rest(); {
		case rest[0] == '\\':
			l.take(2)
		case q.closer != "" && rest[0] == q.closer[0] && strings.HasPrefix(rest, q.closer):
			if l.at += len(q.closer); nesting == 0 {
				return template(parts, literal(at))
			}
			nesting--
		case q.opener != "" && rest[0] == q.opener[0]:
			l.at++
			nesting++
		case q.interpolates && strings.IndexByte("{$#", rest[0]) >= 0:
			if code, ok := l.interpolation(rest); ok {
				parts = append(parts, literal(at), Token{Kind: Group, Text: "(", Parts: code})
				start = l.at
			}
		default:
			l.at++
		}
	}
	return template(parts, literal(l.at))
}

func template(parts []Token, last Token) Token {
	if parts == nil {
		return last
	}
	return Token{Kind: Template, Parts: append(parts, last)}
}

func (l *lexer) decode(text string, q quoting) string {
	if l.language == Python && q.interpolates {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "{{", "{"), "}}", "}")
	}
	switch {
	case q.raw || !strings.Contains(text, `\`):
		return text
	case q.plain:
		return strings.NewReplacer(`\\`, `\`, `\`+q.closer, q.closer).Replace(text)
	case l.language != Python:
		text = strings.NewReplacer(`\\`, `\\`, `\$`, "$", `\@`, "@", "\\`", "`", `\/`, "/").Replace(text)
	}
	return command.Unescape(text)
}

// interpolation reads the code that starts at rest inside a string. If there is
// none, it steps over the text that looked like it.
func (l *lexer) interpolation(rest string) ([]Token, bool) {
	variables := l.language == Perl || l.language == PHP
	switch {
	case l.language == Python && strings.HasPrefix(rest, "{{"):
		l.at++
	case l.language == Python && rest[0] == '{':
		return l.bracketed().Parts, true
	case l.language == JavaScript && strings.HasPrefix(rest, "${"), l.language == Ruby && strings.HasPrefix(rest, "#{"):
		l.at += 2
		return l.sequence(true), true
	case l.language == PHP && strings.HasPrefix(rest, "{$"):
		return l.bracketed().Parts, true
	case variables && strings.HasPrefix(rest, "${"):
		l.at += 2
		defer l.take(1)
		return []Token{{Kind: Name, Text: "$" + l.takeWhile(isWord)}}, true
	case variables && len(rest) > 1 && rest[0] == '$' && isWord(rest[1]):
		code := []Token{{Kind: Name, Text: l.name()}}
		if strings.HasPrefix(l.rest(), "[") || l.language == Perl && strings.HasPrefix(l.rest(), "{") {
			code = append(code, l.bracketed())
		}
		return code, true
	}
	l.at++
	return nil, false
}

// bracketed finds the closing bracket before it reads the code inside, since a
// format such as {n:#x} or {s:'^9} would open a comment or a string.
func (l *lexer) bracketed() Token {
	opener := l.take(1)
	q, nesting := delimitedBy(opener[0]), 1
	inside := l.takeWhile(func(c byte) bool {
		switch c {
		case q.opener[0]:
			nesting++
		case q.closer[0]:
			nesting--
		}
		return nesting > 0
	})
	l.take(1)
	return l.within(inside, func(sub *lexer) Token { return Token{Kind: Group, Text: opener, Parts: sub.sequence(true)} })
}
