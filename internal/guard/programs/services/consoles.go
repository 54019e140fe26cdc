package services

import (
	"iter"
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
)

// call is a method that loses data, spelled as skeleton leaves it.
type call struct {
	// spellings and unless are lists. Code that holds any of unless is spared.
	spellings, unless string
	what              string
}

const (
	emptyTable      = "delete every row of a table"
	emptyCollection = "delete every document of a collection"
	// railsScopes narrow a model to some of its records.
	railsScopes = ".where .find .first .last"
)

var (
	mongoCalls = []call{
		{spellings: ".dropDatabase( ({dropDatabase:", what: "drop the database"},
		{spellings: ".drop( Command({drop:", what: "drop a collection"},
		{spellings: ".deleteMany() .deleteMany({}) .deleteMany({}, .remove({})", what: emptyCollection},
		{spellings: ".remove({},", unless: "justOne:true .remove({},true)", what: emptyCollection},
		{spellings: ".updateMany({},", what: "overwrite every document of a collection"},
		{spellings: ".dropUser( .dropAllUsers( .dropAllRoles(", what: "drop database users"},
	}
	railsCalls = []call{
		{spellings: ".delete_all .destroy_all .truncate_tables", unless: railsScopes, what: emptyTable},
		{spellings: ".update_all", unless: railsScopes, what: "overwrite every row of a table"},
		{spellings: ".drop_table", what: "drop a table"},
	}
	djangoCalls  = []call{{spellings: ".objects.all().delete(", what: emptyTable}}
	laravelCalls = []call{
		{spellings: "::truncate( ->truncate( ::query()->delete(", what: emptyTable},
		{spellings: "Schema::drop", what: "drop a table"},
	}
)

func mongo(r request) {
	files := r.Values("-f --file")
	for _, operand := range r.Operands {
		if strings.HasSuffix(operand.Text, ".js") {
			files = append(files, operand)
		}
	}
	r.findCalls(mongoCalls, r.scripts(r.Values("--eval"), files))
}

func railsRunner(r request) {
	if !outsideTests(r) {
		return
	}
	code := slices.DeleteFunc(r.operands(), func(w command.Word) bool { return w.Text == "-" })
	if len(code) > 0 && strings.HasSuffix(code[0].Text, ".rb") {
		r.findCalls(railsCalls, r.scripts(nil, code[:1]))
		return
	}
	r.findCalls(railsCalls, r.scripts(code, nil))
}

func djangoShell(r request) {
	r.findCalls(djangoCalls, r.scripts(r.Values("-c --command"), nil))
}

func tinker(r request) {
	r.findCalls(laravelCalls, r.scripts(r.Values("--execute"), nil))
}

func (r request) findCalls(calls []call, scripts iter.Seq2[string, string]) {
	for name, text := range scripts {
		code := skeleton(text, "")
		holds := func(spelling string) bool { return strings.Contains(code, spelling) }
		for _, c := range calls {
			if slices.ContainsFunc(strings.Fields(c.spellings), holds) && !slices.ContainsFunc(strings.Fields(c.unless), holds) {
				r.destroy(name, c.what)
			}
		}
	}
}

func cypher(r request) {
	for name, text := range r.scripts(r.Operands, r.Values("-f --file")) {
		for statement := range strings.SplitSeq(strings.ToLower(skeleton(text, " ")), ";") {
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

// skeleton is code without its comments, and with space in place of each blank.
// A string becomes a lone quote, unless it is an object's key.
func skeleton(code, space string) string {
	var b strings.Builder
	for code != "" {
		switch c := code[0]; {
		case c <= ' ':
			b.WriteString(space)
			code = code[1:]
		case strings.HasPrefix(code, "//"), strings.HasPrefix(code, "# "):
			_, code, _ = strings.Cut(code, "\n")
			b.WriteString(space)
		case strings.HasPrefix(code, "/*"):
			_, code, _ = strings.Cut(code[2:], "*/")
			b.WriteString(space)
		case c == '"' || c == '\'' || c == '`':
			rest := afterString(code)
			if strings.HasPrefix(rest, ":") {
				b.WriteString(code[1 : len(code)-len(rest)-1])
			} else {
				b.WriteByte('"')
			}
			code = rest
		default:
			b.WriteByte(c)
			code = code[1:]
		}
	}
	return b.String()
}

// afterString also ends a quote at the end of its line, where the quote was
// more likely part of a regular expression.
func afterString(code string) string {
	for i := 1; i < len(code); i++ {
		switch c := code[i]; {
		case c == '\\':
			i++
		case c == code[0], c == '\n' && code[0] != '`':
			return code[i+1:]
		}
	}
	return ""
}
