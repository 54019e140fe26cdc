package lexer

import (
	"strings"

	"hookbelt/internal/sys/wordlist"
)

// quoting is how the inside of a quotation is read.
type quoting struct {
	// opener is set if it differs from closer, and so nests.
	opener, closer string
	raw            bool // a backslash stays
	plain          bool // a backslash escapes only itself and the closer
	interpolates   bool
}

func delimitedBy(opener byte) quoting {
	if i := strings.IndexByte("([{<", opener); i >= 0 {
		return quoting{opener: "([{<"[i : i+1], closer: ")]}>"[i : i+1]}
	}
	return quoting{closer: string([]byte{opener})}
}

// quotation reads a string or a pattern that starts with punctuation.
func (l *lexer) quotation(c byte, previous Token) (Token, bool) {
	sigils := l.language == Ruby || l.language == Perl || l.language == PHP
	switch {
	case l.language == Python && (c == '"' || c == '\''):
		return l.pythonString(""), true
	case c == '"' || c == '\'' && l.language != Awk:
		q := quoting{closer: l.take(1), plain: sigils && c == '\'', interpolates: sigils && c == '"'}
		return l.text(q), true
	case c == '`' && sigils:
		return l.quoteLike("qx"), true
	case c == '`' && l.language == JavaScript:
		return l.text(quoting{closer: l.take(1), interpolates: true}), true
	case c == '/' && l.language != Python && l.language != PHP && l.expectsValue(previous):
		return l.pattern(), true
	case c == '%' && l.language == Ruby && (previous.Kind == Name || l.expectsValue(previous)):
		return l.percentLiteral()
	case c == '<' && sigils:
		if t, ok := l.hereDocument(); ok {
			return t, true
		}
		if l.language == Perl && l.expectsValue(previous) {
			l.at++
			defer l.take(1)
			return Token{Kind: Diamond, Text: l.takeUntil(">")}, true
		}
	}
	return Token{}, false
}

// quotedBy reads the quotation that a name introduces, as in f"…" or qw(…), or
// else returns the name.
func (l *lexer) quotedBy(name string, previous Token) Token {
	next := l.rest()[:min(1, len(l.rest()))]
	switch {
	case next == "":
	case l.language == Python && strings.ContainsAny(next, `"'`) && wordlist.Has("r b u f t rb br rf fr", strings.ToLower(name)):
		return l.pythonString(strings.ToLower(name))
	case l.language == Perl && wordlist.Has("q qq qw qx qr m s tr y", name) && strings.ContainsAny(next, `/|#!({[<'"~^:@+`) && !previous.Is("->"):
		return l.quoteLike(name)
	}
	return Token{Kind: Name, Text: name}
}

func (l *lexer) pythonString(prefix string) Token {
	size := 1
	if strings.HasPrefix(l.rest(), `"""`) || strings.HasPrefix(l.rest(), "'''") {
		size = 3
	}
	return l.text(quoting{closer: l.take(size), raw: strings.Contains(prefix, "r"), interpolates: strings.ContainsAny(prefix, "ft")})
}

// percentLiteral reads Ruby's %w[…] and its like.
func (l *lexer) percentLiteral() (Token, bool) {
	letters := span(l.rest()[1:min(3, len(l.rest()))], isLetter)
	if delimiter := l.rest()[1+letters:]; letters > 1 || delimiter == "" || strings.IndexByte("([{<|!/", delimiter[0]) < 0 {
		return Token{}, false
	}
	switch l.take(1 + letters) {
	case "%w", "%W", "%i":
		return l.quoteLike("qw"), true
	case "%q":
		return l.quoteLike("q"), true
	case "%x":
		return l.quoteLike("qx"), true
	case "%r":
		return l.quoteLike("qr"), true
	}
	return l.quoteLike("qq"), true
}

// quoteLike reads from the delimiter of one of Perl's quoting operators.
func (l *lexer) quoteLike(operator string) Token {
	start := l.at
	q := delimitedBy(l.take(1)[0])
	q.interpolates = operator == "qq" || operator == "qx"
	q.plain = !q.interpolates
	t := l.text(q)
	switch operator {
	case "q", "qq":
		return t
	case "qw":
		return Token{Kind: Words, Text: t.Text}
	case "qx":
		return Token{Kind: Command, Parts: []Token{t}}
	case "s", "tr", "y":
		if l.takeWhile(func(c byte) bool { return q.opener != "" && isBlank(c) }); q.opener != "" && l.rest() != "" {
			q = delimitedBy(l.take(1)[0])
		}
		l.text(q)
	}
	l.takeWhile(isLetter)
	return Token{Kind: Pattern, Text: operator + l.code[start:l.at]}
}

// pattern reads /…/. One that its line does not close ends there, so that a
// division taken for a pattern hides little.
func (l *lexer) pattern() Token {
	start, inClass := l.at, false
	for l.at++; l.rest() != "" && l.code[l.at] != '\n'; {
		switch c := l.take(1); {
		case c == `\`:
			l.take(1)
		case c == "[" || c == "]":
			inClass = c == "[" && l.language != Perl
		case c == "/" && !inClass:
			if l.language == JavaScript {
				l.takeWhile(isLetter)
			}
			return Token{Kind: Pattern, Text: l.code[start:l.at]}
		}
	}
	return Token{Kind: Pattern, Text: l.code[start:l.at]}
}

// hereDocument reads <<END, <<~'END' or <<<END, and the lines that belong to it.
func (l *lexer) hereDocument() (Token, bool) {
	header, ok := strings.CutPrefix(l.rest(), "<<")
	if !ok {
		return Token{}, false
	}
	if header != "" && strings.IndexByte("<~-", header[0]) >= 0 {
		header = header[1:]
	}
	quote := header[:span(header[:min(1, len(header))], func(c byte) bool { return c == '"' || c == '\'' })]
	label := header[len(quote):]
	if label = label[:span(label, isWord)]; label == "" || quote == "" && (label[0] < 'A' || label[0] > 'Z') {
		return Token{}, false
	}
	l.take(len(l.rest()) - len(header) + len(label) + 2*len(quote))
	if l.resume < l.at {
		first, _, _ := strings.Cut(l.rest(), "\n")
		l.resume = min(l.at+len(first)+1, len(l.code))
	}
	start, end := l.resume, l.resume
	for line := range strings.Lines(l.code[start:]) {
		l.resume += len(line)
		if after, ok := strings.CutPrefix(strings.TrimSpace(line), label); ok && (after == "" || l.language == PHP && !isWord(after[0])) {
			if l.language == PHP { // code goes on right after the label
				l.at = end + strings.Index(line, label) + len(label)
				l.resume = 0
			}
			break
		}
		end = l.resume
	}
	if quote == "'" {
		return Token{Kind: String, Text: l.code[start:end]}, true
	}
	return l.within(l.code[start:end], func(sub *lexer) Token { return sub.text(quoting{interpolates: true}) }), true
}

// within reads a piece that has been cut out of the code.
func (l *lexer) within(piece string, read func(*lexer) Token) Token {
	sub := lexer{language: l.language, code: piece, depth: l.depth + 1, count: l.count, past: l.past}
	t := read(&sub)
	l.count, l.past = sub.count, sub.past
	return t
}
