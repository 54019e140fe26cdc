package justfile

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/lang/taskfile"
	"hookbelt/internal/sys/platform"
	"hookbelt/internal/sys/wordlist"
)

type recipe struct {
	name       string
	parameters []parameter
	// before and after are the dependencies on either side of &&. Each is a name
	// and its arguments.
	before, after []expression
	attributes    expression
	// body has the text of every line, and the first is at line of file.
	body []string
	file string
	line int
}

type parameter struct {
	name               string
	fallback           expression
	variadic, exported bool
}

func isNameByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c == '-'
}

// tokenize reads to the end of a line that is outside all brackets and strings.
// Strings keep their quotes.
func tokenize(text string) (tokens expression, rest string) {
	for depth := 0; text != ""; {
		size := 1
		switch c := text[0]; {
		case c == '\n' && depth <= 0:
			return tokens, text[1:]
		case c == '#':
			comment, _, _ := strings.Cut(text, "\n")
			text = text[len(comment):]
			continue
		case strings.HasPrefix(text, "\\\n"):
			text = text[2:]
			continue
		case c == ' ' || c == '\t' || c == '\n':
			text = text[1:]
			continue
		case c == '"' || c == '\'' || c == '`':
			size = quoted(text)
		case isNameByte(c):
			for size < len(text) && (isNameByte(text[size]) || text[size] == ':' && (text[size-1] == ':' || strings.HasPrefix(text[size:], "::"))) {
				size++
			}
		case len(text) > 1 && wordlist.Has(":= == != =~ && ||", text[:2]):
			size = 2
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		}
		tokens, text = append(tokens, text[:size]), text[size:]
	}
	return tokens, ""
}

func delimiter(text string) string {
	if triple := strings.Repeat(text[:1], 3); strings.HasPrefix(text, triple) {
		return triple
	}
	return text[:1]
}

// quoted is the length of the string that text starts with.
func quoted(text string) int {
	quote := delimiter(text)
	for i := len(quote); i < len(text); i++ {
		if strings.HasPrefix(text[i:], quote) {
			return i + len(quote)
		}
		if text[i] == '\\' && quote[0] == '"' {
			i++
		}
	}
	return len(text)
}

func (j *justfile) read(f taskfile.File) {
	defer j.leave()
	if !j.enter() || j.done[f.Path] {
		return
	}
	j.done[f.Path] = true
	var attributes expression
	for text, line := f.Text, 1; text != "" && j.start.World.Spend(1); {
		tokens, rest := tokenize(text)
		switch {
		case tokens.peek() == "[":
			attributes = append(attributes, tokens...)
		case len(tokens) == 0:
		case j.declaration(f, tokens):
			attributes = nil
		default:
			r := parseHeader(tokens)
			r.attributes, r.file, r.line = attributes, f.Name, line+strings.Count(text[:len(text)-len(rest)], "\n")
			r.body, rest = indented(rest)
			j.add(r)
			attributes = nil
		}
		text, line = rest, line+strings.Count(text[:len(text)-len(rest)], "\n")
	}
}

// declaration follows a line that is no recipe, and reports whether it was one.
func (j *justfile) declaration(f taskfile.File, tokens expression) bool {
	if slices.Contains(tokens, ":") {
		return false
	}
	keyword := ""
	if len(tokens) > 1 && tokens[1] != ":=" {
		keyword = tokens.next()
		tokens.take("?")
	}
	name := tokens.next()
	tokens.take(":=")
	switch keyword {
	case "", "export", "eager":
		j.vars[name], j.exported[name] = tokens, keyword == "export"
	case "alias":
		j.aliases[name] = tokens.peek()
	case "set":
		j.settings[name] = tokens
	case "mod":
		j.modules[name] = unquote(tokens.peek())
	case "import":
		if imported, ok := taskfile.Read(j.start, f.Dir(), unquote(name)); ok {
			first := j.first
			j.read(imported)
			j.first = first
		}
	}
	return true
}

func parseHeader(tokens expression) *recipe {
	tokens.take("@")
	r := &recipe{name: tokens.next()}
	for len(tokens) > 0 && !tokens.take(":") {
		p := parameter{variadic: tokens.take("+") || tokens.take("*"), exported: tokens.take("$"), name: tokens.next()}
		if tokens.take("=") {
			p.fallback = tokens.term()
		}
		r.parameters = append(r.parameters, p)
	}
	for list := &r.before; len(tokens) > 0; {
		switch {
		case tokens.take("&&"):
			list = &r.after
		case tokens.peek() == "(":
			*list = append(*list, tokens.term()[1:])
		default:
			*list = append(*list, expression{tokens.next()})
		}
	}
	return r
}

// indented takes a recipe's lines, less the indentation of the first.
func indented(text string) (body []string, rest string) {
	indent := ""
	for line := range strings.Lines(text) {
		bare := strings.TrimLeft(line, " \t")
		if bare == line && line != "\n" {
			break
		}
		if indent == "" && bare != "\n" {
			indent = line[:len(line)-len(bare)]
		}
		body, text = append(body, strings.TrimSuffix(strings.TrimPrefix(line, indent), "\n")), text[len(line):]
	}
	return body, text
}

func systemName() string { return strings.Replace(string(platform.Current()), "darwin", "macos", 1) }

func systemFamily() string {
	if platform.Is(platform.Windows) {
		return "windows"
	}
	return "unix"
}

// add leaves out a recipe that is meant for another system.
func (j *justfile) add(r *recipe) {
	limited := slices.ContainsFunc(r.attributes, func(a string) bool { return wordlist.Has("linux macos unix windows openbsd", a) })
	if limited && !r.has(systemName()) && !r.has(systemFamily()) {
		return
	}
	if j.recipes[r.name] = r; j.first == nil || r.has("default") {
		j.first = r
	}
}

func (r *recipe) has(attribute string) bool { return slices.Contains(r.attributes, attribute) }

// argument is the first argument of an attribute, or "".
func (r *recipe) argument(attribute string) string {
	if i := slices.Index(r.attributes, attribute); i >= 0 && i+2 < len(r.attributes) && wordlist.Has("( :", r.attributes[i+1]) {
		return unquote(r.attributes[i+2])
	}
	return ""
}
