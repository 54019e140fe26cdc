package powershell

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/powershell/pssyntax"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/wordlist"
)

// entryTest is a condition on the entries that a search meets. The policy tries
// it later, so it holds values and not variables.
type entryTest func(effect.Entry) effect.Truth

func undecided(effect.Entry) effect.Truth { return effect.Maybe }

// search is a listing that later stages of a pipeline may still narrow.
type search struct {
	winarg.Search
	// from is where it was started.
	from  *command.Call
	tests int
}

// startsAt reports whether "folder\$name" spells the search's own files again.
func (s *search) startsAt(folder command.Word) bool {
	return s != nil && strings.HasSuffix(slashed(folder.Text), "/") && s.from.Path(winarg.Path(s.from, folder)) == s.from.Path(s.Root)
}

// found is the item for all that a search finds.
func found(c *command.Call, s winarg.Search) item {
	it := entryOf(s.Word(c))
	it.Text, it.search = c.Path(it.Word), &search{Search: s, from: c}
	return it
}

// narrowed is a search with one more condition.
func narrowed(it item, test entryTest) item {
	const mostTests = 16 // keeps a long pipeline linear
	if it.search == nil || it.search.tests == mostTests {
		return it
	}
	s, earlier := it.search.Search, it.search.Test
	s.Test = func(e effect.Entry) bool { return test(e) != effect.No && (earlier == nil || earlier(e)) }
	next := found(it.search.from, s)
	next.search.tests = it.search.tests + 1
	return next
}

// some is a part of the items that cannot be worked out.
func some(v value) value {
	picked := slices.Clone(v)
	for i, it := range picked {
		picked[i] = narrowed(it, undecided)
		picked[i].file = nil
	}
	return picked
}

func (in *interpreter) where(input value, condition *pssyntax.Block) (out value) {
	for _, it := range input {
		holds := in.forEach(value{it}, condition).truth()
		switch {
		case it.search != nil:
			out = append(out, narrowed(it, in.entryTest(&pssyntax.Group{Body: condition.End}, "_")))
		case holds != effect.No:
			it.file = nil
			out = append(out, it)
		}
	}
	return out
}

// narrow runs the body of "if ($file.Name -like '*.tmp')" with only those files.
func (in *interpreter) narrow(test pssyntax.Node, body func()) {
	name := subject(test)
	if v, _ := in.lookup(name); len(v) == 1 && v[0].search != nil {
		in.with(name, value{narrowed(v[0], in.entryTest(test, name))}, body)
	} else {
		body()
	}
}

// inner removes the parentheses and the pipeline around a lone expression.
func inner(n pssyntax.Node) pssyntax.Node {
	switch outer := n.(type) {
	case *pssyntax.Group:
		if len(outer.Body) == 1 {
			return inner(outer.Body[0])
		}
	case *pssyntax.Pipeline:
		if len(outer.Stages) == 1 {
			return inner(outer.Stages[0].Expr)
		}
	}
	return n
}

// subject is the variable that a condition starts with.
func subject(n pssyntax.Node) string {
	switch n := inner(n).(type) {
	case *pssyntax.Variable:
		return strings.Replace(strings.ToLower(n.Name), "psitem", "_", 1)
	case *pssyntax.Access:
		return subject(n.Of)
	case *pssyntax.Unary:
		return subject(n.Operand)
	case *pssyntax.Binary:
		return subject(n.Operands[0])
	}
	return ""
}

// entryTest translates a condition on the variable name.
func (in *interpreter) entryTest(n pssyntax.Node, name string) entryTest {
	switch n := inner(n).(type) {
	case *pssyntax.Unary:
		if test := in.entryTest(n.Operand, name); n.Operator == "!" || n.Operator == "-not" {
			return func(e effect.Entry) effect.Truth { return test(e).Not() }
		}
	case *pssyntax.Binary:
		if n.Operators[0] == "-and" || n.Operators[0] == "-or" {
			return in.logicalTest(n, name)
		}
		if len(n.Operators) == 1 {
			return in.comparisonTest(n.Operands[0], n.Operators[0], n.Operands[1], name)
		}
	case *pssyntax.Access:
		return in.memberTest(n, name)
	}
	return undecided
}

func (in *interpreter) logicalTest(b *pssyntax.Binary, name string) entryTest {
	const mostOperands = 32
	if len(b.Operands) > mostOperands || slices.Contains(b.Operators, "-xor") {
		return undecided
	}
	var tests []entryTest
	for _, operand := range b.Operands {
		tests = append(tests, in.entryTest(operand, name))
	}
	return func(e effect.Entry) effect.Truth {
		holds := tests[0](e)
		for i, operator := range b.Operators {
			if operator == "-and" {
				holds = min(holds, tests[i+1](e))
			} else {
				holds = max(holds, tests[i+1](e))
			}
		}
		return holds
	}
}

func (in *interpreter) comparisonTest(left pssyntax.Node, operator string, right pssyntax.Node, name string) entryTest {
	if reversed := strings.Replace(operator, "contains", "in", 1); reversed != operator {
		left, operator, right = right, reversed, left
	}
	if a, ok := inner(left).(*pssyntax.Access); ok && len(a.Steps) == 1 && subject(a) == name {
		return propertyTest(memberName(a.Steps[0]), operator, in.constant(right))
	}
	return undecided
}

// memberTest translates $_.PSIsContainer and $_.Name.EndsWith('.tmp').
func (in *interpreter) memberTest(a *pssyntax.Access, name string) entryTest {
	last := a.Steps[len(a.Steps)-1]
	switch method := memberName(last); {
	case subject(a) != name:
	case len(a.Steps) == 1:
		return propertyTest(method, "-eq", booleanOf(effect.Yes))
	case len(a.Steps) == 2 && len(last.Args) == 1 && wordlist.Has("startswith endswith contains", method):
		pattern := in.constant(last.Args[0]).String()
		if method != "startswith" {
			pattern = "*" + pattern
		}
		if method != "endswith" {
			pattern += "*"
		}
		return propertyTest(memberName(a.Steps[0]), "-like", textOf(pattern))
	}
	return undecided
}

func memberName(step pssyntax.Step) string {
	if name, ok := step.Member.(*pssyntax.Literal); ok {
		return strings.ToLower(name.Text)
	}
	return ""
}

// constant evaluates what can have no effects.
func (in *interpreter) constant(n pssyntax.Node) (v value) {
	switch n := inner(n).(type) {
	case *pssyntax.Literal, *pssyntax.Variable:
		return in.eval(n)
	case *pssyntax.Array:
		for _, part := range n.Items {
			v = append(v, in.constant(part)...)
		}
		return v
	}
	return unknown()
}

func propertyTest(name, operator string, wanted value) entryTest {
	test := comparer(operator, wanted)
	return func(e effect.Entry) effect.Truth {
		if name == "psiscontainer" {
			return test(booleanOf(effect.TruthOf(e.Type == effect.Dir)))
		}
		return test(property(entryOf(command.Lit(e.Path)), name))
	}
}
