// Package lexer splits the code of scripting languages into tokens, nested by
// their brackets. It knows enough of each language to tell code from strings,
// patterns and comments, and accepts any text.
package lexer

import "strings"

// Language is a family of languages that share their tokens.
type Language uint8

// The languages. JavaScript also reads TypeScript.
const (
	Python Language = iota
	JavaScript
	Ruby
	Perl
	PHP
	Awk
)

// Kind is the class of a token.
type Kind uint8

// The kinds of token. The zero Token is the End.
const (
	End      Kind = iota
	Name          // with its sigil, if it has one
	Number        // as written
	Operator      // any punctuation but brackets
	Newline       // Text is the next line's indentation
	Group         // Text is the opening bracket, and Parts the content
	String        // Text has its escapes decoded
	Template      // Parts are Strings, and Groups to interpolate
	Command       // a Template that a shell runs
	Words         // a list of words in one quotation
	Pattern       // a regular expression or a substitution, as written
	Diamond       // Perl's <HANDLE> or <*.glob>, without the brackets
)

// Token is a piece of code.
type Token struct {
	Kind Kind
	// Line is the number of the line that a Newline starts.
	Line  int32
	Text  string
	Parts []Token
}

// Is reports whether t is the name or operator text.
func (t Token) Is(text string) bool { return t.Text == text && (t.Kind == Name || t.Kind == Operator) }

// Opens reports whether t is a group in that bracket.
func (t Token) Opens(bracket string) bool { return t.Kind == Group && t.Text == bracket }

// MaxDepth bounds the nesting of brackets and interpolations.
const MaxDepth = 100

const maxTokens = 300_000

// Limit is a clause that says which limit some code is past.
type Limit string

// The limits.
const (
	TooDeep Limit = "the code nests deeper than the limit of 100 levels"
	TooLong Limit = "the code is longer than the limit of 300,000 tokens"
)

// Split returns the tokens of code, and the limit that it is past, if any.
func Split(language Language, code string) ([]Token, Limit) {
	l := lexer{language: language, code: code}
	tokens := l.sequence(false)
	return tokens, l.past
}

type lexer struct {
	language Language
	code     string
	at       int
	depth    int
	count    int
	past     Limit
	// resume is where code goes on after this line's here-documents, or 0.
	resume int
	// lineEnds is how many there are before the offset counted.
	lineEnds, counted int
}

func (l *lexer) rest() string { return l.code[l.at:] }

func (l *lexer) take(n int) string {
	text := l.code[l.at:min(l.at+n, len(l.code))]
	l.at += len(text)
	return text
}

func (l *lexer) takeWhile(belongs func(byte) bool) string { return l.take(span(l.rest(), belongs)) }

// takeUntil leaves end itself, and takes everything if there is none.
func (l *lexer) takeUntil(end string) string {
	before, _, _ := strings.Cut(l.rest(), end)
	return l.take(len(before))
}

func span(s string, belongs func(byte) bool) int {
	n := 0
	for n < len(s) && belongs(s[n]) {
		n++
	}
	return n
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c >= 0x80 }
func isWord(c byte) bool   { return isLetter(c) || isDigit(c) }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' || c == '\r' }

// sequence reads tokens to the end of the code or, inside brackets, to the
// first closing one.
func (l *lexer) sequence(inside bool) (tokens []Token) {
	if l.depth > MaxDepth {
		l.past, l.at = TooDeep, len(l.code)
	}
	l.depth++
	defer func() { l.depth-- }()
	var previous Token
	for l.skipSpace(); l.at < len(l.code); l.skipSpace() {
		if l.count++; l.count > maxTokens {
			l.past, l.at = TooLong, len(l.code)
			break
		}
		switch c := l.code[l.at]; c {
		case ')', ']', '}':
			if l.at++; inside {
				return tokens
			}
			continue
		case '\n':
			indent := l.nextLine()
			if l.language == Python && inside || l.language != Python && strings.HasPrefix(l.rest(), ".") {
				continue
			}
			if previous.Kind == Newline {
				tokens = tokens[:len(tokens)-1]
			}
			previous = Token{Kind: Newline, Line: l.line(), Text: indent}
		default:
			previous = l.token(c, previous)
		}
		tokens = append(tokens, previous)
	}
	return tokens
}

func (l *lexer) nextLine() (indent string) {
	l.at, l.resume = max(l.at+1, l.resume), 0
	for l.language == Ruby && strings.HasPrefix(l.rest(), "=begin") {
		l.takeUntil("\n=end")
		l.take(len("\n=end"))
	}
	return l.takeWhile(isBlank)
}

func (l *lexer) line() int32 {
	l.lineEnds += strings.Count(l.code[min(l.counted, l.at):l.at], "\n")
	l.counted = l.at
	return int32(l.lineEnds + 1)
}

func (l *lexer) skipSpace() {
	slashes := l.language == JavaScript || l.language == PHP
	for {
		l.takeWhile(isBlank)
		switch rest := l.rest(); {
		case strings.HasPrefix(rest, "\\\n"):
			l.at += 2
		case strings.HasPrefix(rest, "#") && l.language != JavaScript, slashes && strings.HasPrefix(rest, "//"):
			l.takeUntil("\n")
		case slashes && strings.HasPrefix(rest, "/*"):
			l.takeUntil("*/")
			l.take(2)
		default:
			return
		}
	}
}

func (l *lexer) token(c byte, previous Token) Token {
	if t, ok := l.quotation(c, previous); ok {
		return t
	}
	switch {
	case c == '(' || c == '[' || c == '{':
		return Token{Kind: Group, Text: l.take(1), Parts: l.sequence(true)}
	case isDigit(c):
		return Token{Kind: Number, Text: l.takeWhile(isWord)}
	case isLetter(c) || c == '$' || c == '@' && (l.language == Perl || l.language == Ruby):
		return l.quotedBy(l.name(), previous)
	}
	for op := range strings.SplitSeq("=== !== ... ||= == != <= >= => -> :: := += .= -= *= && || ?? ?. &. =~ !~ >> << |& ** ++ --", " ") {
		if op[0] == c && strings.HasPrefix(l.rest(), op) {
			return Token{Kind: Operator, Text: l.take(len(op))}
		}
	}
	return Token{Kind: Operator, Text: l.take(1)}
}

func (l *lexer) name() string {
	start := l.at
	// In $' and $#list, the mark is part of a variable and opens nothing.
	if l.take(1) == "$" && (l.language == Perl || l.language == Ruby) && strings.IndexAny(l.rest()[:min(1, len(l.rest()))], "'\"`#/\\,;.&!?") == 0 {
		l.at++
	}
	l.takeWhile(isWord)
	if rest := l.rest(); l.language == Ruby && len(rest) > 1 && (rest[0] == '?' || rest[0] == '!') && rest[1] != '=' {
		l.at++
	}
	return l.code[start:l.at]
}

// expectsValue reports whether an operand comes next, so that / starts a pattern
// and does not divide.
func (l *lexer) expectsValue(previous Token) bool {
	switch previous.Kind {
	case End, Newline:
		return true
	case Operator:
		return previous.Text != "++" && previous.Text != "--"
	case Group:
		return l.language == Awk && previous.Text == "{"
	case Name:
		const keywords = " return if unless elsif while until when and or not split grep print puts unlink for foreach case typeof "
		return strings.Contains(keywords, " "+previous.Text+" ")
	}
	return false
}
