package services

import (
	"slices"
	"strings"
)

func cypher(r request) {
	for name, text := range r.scripts(r.Operands, r.Values("-f --file")) {
		for statement := range strings.SplitSeq(strings.ToLower(skeleton(text)), ";") {
			words := strings.Fields(statement)
			match, _, deletes := strings.Cut(statement, " delete ")
			switch {
			case len(words) > 1 && words[0] == "drop" && words[1] == "database":
				r.destroy(name, "drop the database")
			case deletes && !slices.Contains(words, "where") && !strings.Contains(strings.Replace(match, "call {", "", 1), "{"):
				r.destroy(name, "delete every node or relationship that it matches")
			}
		}
	}
}

// skeleton is code without its comments, and with a space for each blank. A string
// becomes a lone quote.
func skeleton(code string) string {
	var b strings.Builder
	for code != "" {
		switch c := code[0]; {
		case c <= ' ':
			b.WriteByte(' ')
			code = code[1:]
		case strings.HasPrefix(code, "//"):
			_, code, _ = strings.Cut(code, "\n")
			b.WriteByte(' ')
		case strings.HasPrefix(code, "/*"):
			_, code, _ = strings.Cut(code[2:], "*/")
			b.WriteByte(' ')
		case c == '"' || c == '\'' || c == '`':
			b.WriteByte('"')
			code = afterString(code)
		default:
			b.WriteByte(c)
			code = code[1:]
		}
	}
	return b.String()
}

// afterString is what follows the string that code starts with.
func afterString(code string) string {
	for i := 1; i < len(code); i++ {
		switch code[i] {
		case '\\':
			i++
		case code[0]:
			return code[i+1:]
		}
	}
	return ""
}
