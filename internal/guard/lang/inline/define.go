package inline

import (
	"maps"
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/lang/inline/lexer"
)

// perlArguments is the one list whose name is not shared with a scalar, $_.
const perlArguments = "@_"

// function is one that the code defines. It is followed at each call.
type function struct {
	parameters, body cursor
	name             string
	called, running  bool
}

func (in *interp) define(parameters, body cursor) value {
	v := unknown()
	v.function = &function{parameters: parameters, body: body}
	in.functions = append(in.functions, v.function)
	return v
}

func (in *interp) defineNamed(name lexer.Token, parameters, body cursor) value {
	v := in.define(parameters, body)
	v.function.name = name.Text
	in.bind(name, v)
	return v
}

// definePython reads a def, whose body is what is indented more than its line.
func (in *interp) definePython(c *cursor, indent int) {
	c.next()
	name, parameters := c.next(), c.next()
	c.until(func(t lexer.Token) bool { return t.Is(":") })
	body := c.indented(indent)
	in.defineNamed(name, parameters.Parts, body)
}

// defineRuby reads a def on several lines, whose end is indented as its first line is.
func (in *interp) defineRuby(c *cursor, indent int) bool {
	if c.at(1).Kind != lexer.Name || !c.at(2).Opens("(") || c.at(3).Kind != lexer.Newline || len(c.at(3).Text) <= indent {
		return false
	}
	name, parameters := c.at(1), c.at(2)
	*c = (*c)[3:]
	in.defineNamed(name, parameters.Parts, c.indented(indent))
	return true
}

// definePerl reads a sub, which finds its arguments in @_.
func (in *interp) definePerl(c *cursor) {
	c.next()
	name, all := c.next(), cursor{{Kind: lexer.Operator, Text: "*"}, {Kind: lexer.Name, Text: perlArguments}}
	in.defineNamed(name, all, c.next().Parts)
}

// literalFunction reads a function, an arrow or a lambda, if one comes next.
func (in *interp) literalFunction(c *cursor) (value, bool) {
	switch {
	case in.language == lexer.Python && c.take("lambda"):
		parameters := c.until(func(t lexer.Token) bool { return t.Is(":") })
		return in.define(parameters, c.until(endsItem)), true
	case in.language == lexer.JavaScript && c.at(1).Is("=>"):
		parameters := (*c)[:1]
		if parameters[0].Kind == lexer.Group {
			parameters = parameters[0].Parts
		}
		if *c = (*c)[2:]; c.at(0).Opens("{") {
			return in.define(parameters, c.next().Parts), true
		}
		*c = c.trimmed()
		return in.define(parameters, c.until(endsItem)), true
	case in.language != lexer.Python && c.take("function"):
		head := c.until(func(t lexer.Token) bool { return t.Opens("{") })
		parameters := cursor(head.at(slices.IndexFunc(head, func(t lexer.Token) bool { return t.Opens("(") })).Parts)
		if head.at(0).Kind == lexer.Name {
			return in.defineNamed(head[0], parameters, c.next().Parts), true
		}
		return in.define(parameters, c.next().Parts), true
	}
	return value{}, false
}

// invoke follows a call. Only the parameters are local to it.
func (in *interp) invoke(f *function, args value) value {
	if f.running || !in.call.World.Spend(1+len(f.body)/8) {
		return unknown()
	}
	f.called, f.running = true, true
	outer, shadowed := in.result, map[string]value{}
	for c, i := f.parameters, 0; len(c) > 0; i++ {
		parameter := c.until(func(t lexer.Token) bool { return t.Is(",") })
		if c.next(); parameter.at(0).Kind == lexer.Name {
			shadowed[parameter[0].Text] = in.lookup(parameter[0].Text)
		}
		given := args.argument(i, parameter.at(0).Text)
		if _, byName := args.option(parameter.at(0).Text); i >= len(args.items) && !byName && parameter.at(1).Is("=") {
			given = in.block(parameter[2:])
		}
		if parameter.atOperator("* ...") {
			parameter, given = parameter[1:], listOf(args.from(i)...)
		}
		in.bind(parameter.at(0), given)
	}
	in.result = value{shape: choice}
	var result value
	in.call.Land(command.Return, func() { result = in.block(f.body) })
	if in.result.shape != choice || len(in.result.items) > 0 {
		in.env.show(result)
		result = in.result
	}
	maps.Copy(in.vars, shadowed)
	delete(in.vars, perlArguments)
	in.result, f.running = outer, false
	return result
}

// invokeUncalled follows the remaining functions, since something unseen may call them.
func (in *interp) invokeUncalled(program []lexer.Token) {
	uses := map[string]int{}
	anyToken(program, func(c cursor) bool {
		if c[0].Kind == lexer.Name {
			uses[c[0].Text]++
		}
		return false
	})
	followed := map[*lexer.Token]bool{}
	for len(in.functions) > 0 { // they may define more, or the same ones again
		f := in.functions[0]
		if in.functions = in.functions[1:]; !f.called && len(f.body) > 0 && !followed[&f.body[0]] {
			followed[&f.body[0]] = true
			in.idle = uses[f.name] == 1 && !strings.HasPrefix(f.name, "__")
			in.call.Perhaps(func() { in.invoke(f, listOf()) })
		}
	}
}

// imports binds the names of Python's and JavaScript's import statements.
func (in *interp) imports(c *cursor) {
	isFrom := c.next().Is("from")
	clause := c.until(endsStatement)
	if in.language == lexer.JavaScript {
		module := moduleNamed(clause.at(len(clause) - 1).Text)
		for _, t := range clause.until(func(t lexer.Token) bool { return t.Is("from") }) {
			in.bind(t, module)
		}
		return
	}
	prefix := ""
	if isFrom {
		prefix = dotted(clause.until(func(t lexer.Token) bool { return t.Is("import") })) + "."
		if clause.next(); clause.at(0).Opens("(") {
			clause = clause[0].Parts
		}
	}
	for ; len(clause) > 0; clause.next() {
		entry := clause.until(endsItem)
		name := entry.until(func(t lexer.Token) bool { return t.Is("as") })
		switch {
		case name.atOperator("*"):
			in.open(strings.TrimSuffix(prefix, "."))
		case len(entry) > 1:
			in.bind(entry[1], in.lookupDotted(prefix+dotted(name)))
		case isFrom:
			in.bind(name.at(0), in.lookupDotted(prefix+dotted(name)))
		}
	}
}

func (in *interp) open(module string) {
	if len(in.opened) < maxChoices {
		in.opened = append(in.opened, module)
	}
}

// lookupDotted is a module's member, some of which have a value from the start.
func (in *interp) lookupDotted(name string) value {
	if v, ok := in.vars[name]; ok && strings.Contains(name, ".") {
		return v
	}
	return named(name)
}

func dotted(tokens cursor) string {
	var b strings.Builder
	for _, t := range tokens {
		b.WriteString(t.Text)
	}
	return b.String()
}

// moduleNamed gives a module the one name under which the tables know it.
func moduleNamed(specifier string) value {
	name := strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(specifier, "node:"), "npm:"), "/promises")
	switch name {
	case "fs-extra", "graceful-fs", "jsr:@std/fs", "@std/fs":
		name = "fs"
	case "bun":
		name = "Bun"
	}
	return named(name)
}
