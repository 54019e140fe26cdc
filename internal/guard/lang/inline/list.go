package inline

import (
	"slices"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/inline/lexer"
)

// group reads brackets: a parenthesis, a list, a table or a block.
func (in *interp) group(t lexer.Token) value {
	if in.console != nil && len(cursor(t.Parts).trimmed()) == 0 { // {} is a filter there, and no block
		return listOf()
	}
	if t.Text == "{" && in.language != lexer.Python && !in.startsTable(cursor(t.Parts).trimmed()) {
		if in.language == lexer.Ruby {
			in.env.show(in.rounds(in.yielded.occurs(), t.Parts, 0))
		} else {
			in.env.show(in.branch(effect.Maybe, t.Parts, 0))
		}
		return unknown()
	}
	v := in.items(t.Parts)
	if t.Text == "{" && in.language == lexer.JavaScript {
		v.fields = append(v.fields, in.shorthands(t.Parts)...)
	}
	if t.Text == "(" && len(v.items) == 1 && !slices.ContainsFunc(t.Parts, func(t lexer.Token) bool { return t.Is(",") || t.Is("for") }) {
		return v.items[0]
	}
	return v
}

func (in *interp) startsTable(c cursor) bool {
	return in.startsField(c) || in.language == lexer.JavaScript && c.at(0).Kind == lexer.Name && (len(c) == 1 || c.at(1).Is(","))
}

// shorthands are the fields of {a, b}, which have their variables' names.
func (in *interp) shorthands(c cursor) (fields []field) {
	for ; len(c) > 0; c.next() {
		if entry := c.until(endsItem); len(entry) == 1 && entry[0].Kind == lexer.Name {
			fields = append(fields, field{entry[0].Text, in.lookup(entry[0].Text)})
		}
	}
	return fields
}

// variable reads a name, and follows a method that adds to the list in it.
func (in *interp) variable(name string, c *cursor) value {
	v := in.lookup(name)
	if v.shape != list || len(v.items) > maxChoices || !c.atOperator(".") || !(*c)[1:].atName("append push add extend") || !c.at(2).Opens("(") {
		return v
	}
	method, arguments := c.at(1), c.at(2)
	*c = (*c)[3:]
	added := in.items(arguments.Parts)
	if method.Is("extend") {
		added = added.spread().with(added.taint)
	}
	v.items = slices.Concat(v.items, added.items)
	in.assign(in.key(name), v.with(added.taint))
	return unknown()
}

// entries are the names and values of a table, in pairs.
func (v value) entries() value {
	pairs := make([]value, min(len(v.fields), maxChoices+1))
	for i := range pairs {
		pairs[i] = listOf(text(v.fields[i].name), v.fields[i].value)
	}
	return listOf(pairs...)
}

func (in *interp) startsField(c cursor) bool {
	if c.at(0).Kind != lexer.Name && c.at(0).Kind != lexer.String {
		return false
	}
	after := c.at(1)
	return after.Is(":") || after.Is("=>") && in.language != lexer.JavaScript || after.Is("=") && in.language == lexer.Python
}

// items reads what brackets hold, as a list.
func (in *interp) items(c cursor) value {
	all := listOf()
	if i := slices.IndexFunc(c, func(t lexer.Token) bool { return t.Is("for") }); i > 0 && in.language == lexer.Python {
		in.env.show(in.block(c[i:])) // a comprehension binds its variables after it uses them
		in.call.Perhaps(func() { all = in.items(c[:i]) })
		return all
	}
	for len(c) > 0 && in.call.World.Spend(1) {
		if c[0].Kind == lexer.Newline {
			c.next()
		} else if !in.statement(&c) {
			in.item(&c, &all)
		}
	}
	return all
}

// arguments reads a list that has no brackets.
func (in *interp) arguments(c *cursor) value {
	all := listOf()
	for more := startsOperand(*c); more && len(*c) > 0; more = c.take(",") || c.take("=>") {
		in.item(c, &all)
	}
	return all
}

func (in *interp) item(c *cursor, all *value) {
	var v value
	switch {
	case in.startsField(*c):
		name := c.next().Text
		c.next()
		v = in.expression(c)
		all.fields = append(all.fields, field{name, v})
	case c.atOperator("* ..."):
		if v = in.expression(c); v.shape == list {
			all.items = append(all.items, v.leaves()...)
		} else {
			all.items = append(all.items, unknown())
		}
	default:
		v = in.expression(c)
		all.items = append(all.items, v)
	}
	all.taint |= v.taint
}
