package sql

import (
	"strings"

	"hookbelt/internal/sys/wordlist"
)

// Dialect is how a database and its client read text.
type Dialect struct {
	// escapes lets a backslash escape within any string.
	escapes bool
	// dollars allows $tag$ strings.
	dollars bool
	// brackets allows [quoted names].
	brackets bool
	// nested lets a block comment hold another.
	nested bool
	// comment starts a line comment, as "--" does.
	comment string
	// backslash makes \name a client command wherever it stands.
	backslash bool
	// marks are the characters, and commands the words, that start a client
	// command at the start of a line.
	marks, commands string
	// mysql allows /*! code */, and \G for a semicolon.
	mysql bool
	// commitsDDL says that no transaction can undo a DROP or a TRUNCATE.
	commitsDDL bool
	// implicit says that a transaction is always open.
	implicit bool
	// unterminated says that statements need no semicolon between them.
	unterminated bool
}

// The dialects. Warehouse covers BigQuery, Snowflake, ClickHouse, Cassandra
// and their like.
var (
	Postgres  = Dialect{dollars: true, nested: true, backslash: true}
	MySQL     = Dialect{escapes: true, comment: "#", mysql: true, backslash: true, commands: "source system delimiter", commitsDDL: true}
	SQLite    = Dialect{brackets: true, marks: "."}
	SQLServer = Dialect{brackets: true, nested: true, marks: ":!", commands: "go", unterminated: true}
	Oracle    = Dialect{marks: "@!/", commands: "host prompt rem", commitsDDL: true, implicit: true}
	Warehouse = Dialect{escapes: true, dollars: true, comment: "//", marks: "!", commands: "source", commitsDDL: true}
)

type kind uint8

const (
	word      kind = iota // a keyword, a bare name or a number
	quoted                // a name in quotes
	literal               // a string
	symbol                // one character
	directive             // a line for the client itself
)

type token struct {
	kind kind
	// text is without quotes.
	text string
	// key is a word or a symbol in lower case, and "" for anything else.
	key  string
	line int
}

// is reports whether t is one of the keywords or symbols, given in lower case.
func (t token) is(list string) bool { return wordlist.Has(list, t.key) }

type lexer struct {
	Dialect
	rest   string
	line   int
	tokens []token
}

// lex never fails: a string or comment that is not closed takes the rest.
func lex(d Dialect, text string, line int) []token {
	l := lexer{Dialect: d, rest: text, line: line}
	for l.rest != "" {
		l.next()
	}
	return l.tokens
}

func (l *lexer) next() {
	s := l.rest
	switch c := s[0]; {
	case c <= ' ':
		l.skip(1)
	case strings.HasPrefix(s, "--"), l.comment != "" && strings.HasPrefix(s, l.comment):
		comment, _, _ := strings.Cut(s, "\n")
		l.skip(len(comment))
	case l.mysql && strings.HasPrefix(s, "/*!"):
		// MySQL runs what such a comment holds, after a version number.
		l.skip(len(s) - len(strings.TrimLeft(s[3:], "0123456789")))
	case strings.HasPrefix(s, "/*"):
		l.skip(l.commentLength())
	case l.atDirective():
		l.directive()
	case c == '\'':
		l.quote(literal, c, l.escapes || l.dollars && l.last().is("e"))
	case c == '"', c == '`':
		l.quote(quoted, c, l.escapes && c == '"')
	case c == '[' && l.brackets:
		l.quote(quoted, ']', false)
	case c == '$' && l.dollars:
		l.dollar()
	case c == ';' && l.dollars && l.last().is("stdin"):
		// The rows of a COPY follow, up to a line that holds only \.
		_, after, _ := strings.Cut(s, "\n\\.")
		l.emit(symbol, ";", len(s)-len(after))
	case wordLength(s) > 0:
		l.emit(word, s[:wordLength(s)], wordLength(s))
	default:
		l.emit(symbol, s[:1], 1)
	}
}

func (l *lexer) skip(n int) {
	l.line += strings.Count(l.rest[:n], "\n")
	l.rest = l.rest[n:]
}

func (l *lexer) emit(k kind, text string, length int) {
	t := token{kind: k, text: text, line: l.line}
	if k == word || k == symbol {
		t.key = strings.ToLower(text)
	}
	l.tokens = append(l.tokens, t)
	l.skip(length)
}

func (l *lexer) last() token {
	if len(l.tokens) == 0 {
		return token{kind: symbol, key: ";"}
	}
	return l.tokens[len(l.tokens)-1]
}

func (l *lexer) atDirective() bool {
	if l.backslash && l.rest[0] == '\\' {
		return true
	}
	last := l.last()
	if last.key != ";" && last.kind != directive && (!l.unterminated || last.line == l.line) {
		return false
	}
	return strings.IndexByte(l.marks, l.rest[0]) >= 0 || l.atWord(l.commands)
}

func (l *lexer) atWord(list string) bool {
	return list != "" && wordlist.Has(list, strings.ToLower(l.rest[:wordLength(l.rest)]))
}

func (l *lexer) directive() {
	stops := "\n"
	switch {
	case l.mysql && strings.HasPrefix(l.rest, `\G`), l.mysql && strings.HasPrefix(l.rest, `\g`):
		l.emit(symbol, ";", 2)
		return
	case l.mysql && l.atWord("source"):
		stops = "\n;"
	}
	length := strings.IndexAny(l.rest, stops)
	if length < 0 {
		length = len(l.rest)
	}
	l.emit(directive, strings.TrimSpace(l.rest[:length]), length)
}

func (l *lexer) commentLength() int {
	depth := 1
	for i := 2; i+1 < len(l.rest); i++ {
		switch pair := l.rest[i : i+2]; {
		case pair == "/*" && l.nested:
			depth++
			i++
		case pair == "*/":
			if depth--; depth == 0 {
				return i + 2
			}
			i++
		}
	}
	return len(l.rest)
}

func (l *lexer) quote(k kind, closer byte, escapes bool) {
	s := l.rest
	for i := 1; i < len(s); i++ {
		switch {
		case s[i] == '\\' && escapes, s[i] == closer && i+1 < len(s) && s[i+1] == closer:
			i++
		case s[i] == closer:
			one := s[i : i+1]
			l.emit(k, strings.ReplaceAll(s[1:i], one+one, one), i+1)
			return
		}
	}
	l.emit(k, s[1:], len(s))
}

func (l *lexer) dollar() {
	s := l.rest
	end := 1 + wordLength(s[1:])
	if end == len(s) || s[end] != '$' {
		l.emit(symbol, "$", 1)
		return
	}
	tag := s[:end+1]
	body, after, _ := strings.Cut(s[len(tag):], tag)
	l.emit(literal, body, len(s)-len(after))
}

func wordLength(s string) int {
	for i := range len(s) {
		if c := s[i]; c < 0x80 && c != '_' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z') {
			return i
		}
	}
	return len(s)
}
