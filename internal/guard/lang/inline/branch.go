package inline

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/inline/lexer"
	"hookbelt/internal/sys/wordlist"
)

// certainty is what is known of a condition. Only a test for a file that exists is
// ever decided, so that "copy it unless it is there" overwrites nothing.
type certainty int8

const (
	holds certainty = 1
	fails certainty = -1
)

func (in *interp) exists(args value) value {
	in.env.examine(args)
	v := unknown()
	if file := args.item(0); !file.glob && in.call.Type(in.expandHome(command.Lit(file.text))) != effect.Missing {
		v.certainty = holds
	}
	return v
}

// condition follows what comes after an if in a line of that indentation, and steps
// over a branch that cannot be taken.
func (in *interp) condition(c *cursor, indent int) {
	v := in.expression(c)
	in.env.examine(v)
	switch {
	case in.language == lexer.Python:
		if body := c.indented(indent); v.certainty != fails || !body.atOperator(":") {
			in.env.show(in.branch(body, indent))
		}
	case v.certainty != fails || in.language == lexer.Ruby || in.language == lexer.Perl:
	case c.trimmed().at(0).Opens("{"):
		*c = c.trimmed()[1:]
	default:
		c.until(endsStatement)
	}
}

// maxBranchValues keeps a text that many branches add to from doubling at each.
const maxBranchValues = 8

// branch follows code that may not run. Afterwards, a variable to which it has given
// another text may have either.
func (in *interp) branch(body cursor, indent int) value {
	defer in.leave()
	if !in.enter() {
		return unknown()
	}
	outer := in.replaced
	in.replaced = map[string]value{}
	last := in.statements(body, indent)
	replaced := in.replaced
	in.replaced = outer
	for name, old := range replaced {
		now := in.vars[name]
		if in.vars[name] = old; old.isText() && now.isText() {
			if now = oneOf(old, now); len(now.items) > maxBranchValues {
				now = unknown().with(now.taint)
			}
		}
		in.assign(name, now)
	}
	return last
}

// isText reports whether v may be a path or a command whose start is known.
func (v value) isText() bool {
	const longestPath = 1024
	return !slices.ContainsFunc(v.choices(), func(v value) bool { return v.text == "" || len(v.text) > longestPath || effect.StartsWithHole(v.text) })
}

// narrow handles a condition on the entries of a folder, after which a variable
// no longer stands for all of them.
func (in *interp) narrow(c cursor) {
	const longest = 32
	c = c[:min(len(c), longest)]
	if c = c.until(func(t lexer.Token) bool { return endsStatement(t) || t.Is(":") || t.Opens("{") }); in.language != lexer.Python && c.at(0).Opens("(") {
		c = c[0].Parts
	}
	if !anyToken(c, func(c cursor) bool {
		return c[0].Kind == lexer.String || c[0].Kind == lexer.Pattern || c.atName("in") || c.atOperator("< >")
	}) {
		return
	}
	anyToken(c, func(at cursor) bool {
		if v, ok := in.vars[at[0].Text]; ok && at[0].Kind == lexer.Name && v.glob {
			in.vars[at[0].Text] = v.narrowed(testedName(c))
		}
		return false
	})
}

// testedName is the pattern of the names that a simple condition lets through.
func testedName(condition cursor) string {
	last, before := condition.at(len(condition)-1), condition.at(len(condition)-2)
	literal, ok := alternatives(last)
	switch method := strings.ToLower(before.Text); {
	case !ok || len(condition) > 6 || before.Is("in") && condition.at(len(condition)-3).Is("not") || condition.at(0).Is("not") || condition.at(0).Is("!"):
	case method == "endswith" || wordlist.Has("== in", method) && condition.at(2).Is("suffix"):
		return "*" + literal
	case method == "startswith":
		return literal + "*"
	case method == "==" || method == "===" || method == "in" && last.Kind == lexer.Group:
		return literal
	}
	return effect.Hole
}

// alternatives is a pattern for a string, or for any of the strings in brackets.
func alternatives(t lexer.Token) (string, bool) {
	for len(t.Parts) == 1 && t.Kind == lexer.Group {
		t = t.Parts[0]
	}
	if t.Kind != lexer.Group {
		return command.EscapeGlob(t.Text), t.Kind == lexer.String
	}
	var all []string
	for _, part := range t.Parts {
		if part.Kind == lexer.String && !strings.Contains(part.Text, ",") {
			all = append(all, command.EscapeGlob(part.Text))
		} else if !part.Is(",") {
			return "", false
		}
	}
	return "{" + strings.Join(all, ",") + "}", all != nil
}

// narrowed puts a pattern in place of the * that stands for any name.
func (v value) narrowed(pattern string) value {
	if folder, ok := strings.CutSuffix(v.text, "*"); ok && v.glob && (folder == "" || strings.HasSuffix(folder, "/")) {
		v.text = folder + pattern
	}
	return v
}
