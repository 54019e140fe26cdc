package powershell

import (
	"slices"
	"strconv"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/powershell/pssyntax"
	"hookbelt/internal/guard/lang/winarg"
)

func (in *interpreter) expression(n pssyntax.Node) value {
	in.spend(expressionCost)
	switch n := n.(type) {
	case *pssyntax.Literal:
		in.spend(len(n.Text))
		if n.Form == pssyntax.Number {
			return value{{Word: command.Lit(n.Text), kind: number}}
		}
		return textOf(n.Text)
	case *pssyntax.Template:
		return in.template(n)
	case *pssyntax.Variable:
		return in.get(n.Name)
	case *pssyntax.Group:
		if n.Plain && len(n.Body) == 1 {
			return in.eval(n.Body[0])
		}
		if n.List {
			return asList(in.run(n.Body))
		}
		return in.run(n.Body)
	case *pssyntax.Array:
		return slices.Concat(in.all(n.Items)...)
	case *pssyntax.Table:
		return in.hashtable(n)
	case *pssyntax.Block:
		return blockOf(n)
	case *pssyntax.Type:
		return in.cast(n)
	case *pssyntax.Unary:
		return in.unary(n)
	case *pssyntax.Binary:
		return in.binary(n)
	case *pssyntax.Access:
		return in.access(n, n.Steps)
	}
	return nil
}

func blockOf(b *pssyntax.Block) value {
	return value{{Word: command.Lit(b.Text), kind: scriptBlock, block: b}}
}

func (in *interpreter) all(nodes []pssyntax.Node) []value {
	values := make([]value, len(nodes))
	for i, n := range nodes {
		values[i] = in.eval(n)
	}
	return values
}

func (in *interpreter) template(t *pssyntax.Template) value {
	v := in.concat(in.all(t.Parts))
	if len(v) == 1 && !v[0].Known() {
		v[0].Written = strings.Trim(t.Text, `"`)
	}
	return v
}

// concat joins values as strings. If the first is a search or has several
// choices, as in "$($_.FullName)\bin", then so does the result.
func (in *interpreter) concat(parts []value) value {
	varied := slices.IndexFunc(parts, func(v value) bool {
		return len(v) > 0 && len(v) <= mostChoices && v[0].either || len(v) == 1 && v[0].Glob
	})
	if varied < 0 {
		return value{{Word: in.glue(parts)}}
	}
	before, after := in.glue(parts[:varied]), in.glue(parts[varied+1:])
	var out value
	for _, it := range parts[varied] {
		switch below, isBelow := strings.CutPrefix(strings.ReplaceAll(after.Text, `\`, "/"), "/"); {
		case it.Glob && after.Text == "" && (before.Text == "" || it.search.startsAt(before)):
		case it.Glob && before.Text == "" && isBelow:
			pattern, _, _ := winarg.Wildcard(below, true)
			it = item{Word: winarg.Inside(it.Word, pattern)}
		default:
			it.either, it.several = false, false
			it = item{Word: in.glue([]value{{{Word: before}}, {it}, {{Word: after}}}), either: len(parts[varied]) > 1}
		}
		out = append(out, it)
	}
	return out
}

func (in *interpreter) glue(parts []value) command.Word {
	words := make(value, len(parts))
	for i, part := range parts {
		words[i].Word = part.joined(" ")
	}
	if !in.spend(words.size()) {
		return command.Word{}
	}
	return words.joined("")
}

func (in *interpreter) hashtable(n *pssyntax.Table) value {
	t := &table{values: map[string]value{}}
	values := in.all(n.Values)
	for i, key := range in.all(n.Keys) {
		t.set(key.String(), values[i])
	}
	v := derived(values...)
	v[0].kind, v[0].table, v[0].several = hashtable, t, false
	return v
}

// shortType is a type's name in lower case, without namespace or brackets.
func shortType(name string) string {
	name, _, _ = strings.Cut(name, "[")
	return strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
}

func (in *interpreter) cast(t *pssyntax.Type) value {
	name := shortType(t.Name)
	if t.Operand == nil {
		return value{{Word: command.Lit(name), kind: typeName}}
	}
	switch v := in.eval(t.Operand); name {
	case "void":
		return nil
	case "bool", "boolean":
		return booleanOf(v.truth())
	case "char":
		if code, ok := v.integer(); ok {
			return textOf(string(rune(code)))
		}
		return v
	case "fileinfo", "directoryinfo":
		return in.construct(name, []value{v})
	default:
		return v
	}
}

func (in *interpreter) unary(u *pssyntax.Unary) value {
	v := in.eval(u.Operand)
	switch u.Operator {
	case "!", "-not":
		return booleanOf((v.truth().Not()))
	case ",", "+":
		return v
	case "-join":
		return value{{Word: v.joined("")}}
	case "++", "--":
		in.store(u.Operand, unknown())
		return nil
	}
	if n, ok := v.integer(); ok && u.Operator == "-" {
		return numberOf(-n)
	}
	return derived(v)
}

func (in *interpreter) assign(a *pssyntax.Assign) value {
	v := in.eval(a.Value)
	switch a.Operator {
	case "=":
	case "+=":
		v = in.add(in.eval(a.Target), v)
	case "??=":
		v = oneOf([]value{in.eval(a.Target), v})
	default:
		v = derived(in.eval(a.Target), v)
	}
	in.store(a.Target, v)
	return v
}

func (in *interpreter) store(target pssyntax.Node, v value) {
	switch t := target.(type) {
	case *pssyntax.Variable:
		in.set(t.Name, v)
	case *pssyntax.Type:
		in.store(t.Operand, v)
	case *pssyntax.Array:
		for i, part := range t.Items {
			share := index(v, numberOf(i))
			if i == len(t.Items)-1 && i < len(v) {
				share = v[i:]
			}
			in.store(part, share)
		}
	case *pssyntax.Access:
		last := t.Steps[len(t.Steps)-1]
		owner := in.access(t, t.Steps[:len(t.Steps)-1])
		key := slices.Concat(in.eval(last.Member), in.eval(last.Index)).String()
		if len(owner) == 1 && owner[0].kind == hashtable {
			owner[0].table.set(key, v)
		}
	}
}

func index(v, at value) value {
	if len(v) == 1 && v[0].kind == hashtable && at.known() {
		return property(v[0], strings.ToLower(at.String()))
	}
	i, ok := at.integer()
	if i < 0 {
		i += len(v)
	}
	switch {
	case len(v) == 1 && v[0].Glob:
		return some(v)
	case !ok || i < 0 || i >= len(v) || v[i].either || len(v) == 1 && v[0].kind != entry:
		return derived(v)
	}
	return v[i : i+1]
}

// longestRange is the most numbers of a range that are followed one by one.
const longestRange = 16

func numberRange(from, to value) value {
	first, ok := from.integer()
	last, ok2 := to.integer()
	if !ok || !ok2 || last < first || uint(last-first) >= longestRange {
		return value{{Word: command.Lit(effect.Hole), several: true}}
	}
	var v value
	for n := range last - first + 1 {
		v = append(v, item{Word: command.Lit(strconv.Itoa(first + n)), kind: number})
	}
	return v
}
