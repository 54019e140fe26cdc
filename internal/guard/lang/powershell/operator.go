package powershell

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/powershell/pssyntax"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/wordlist"
)

func (in *interpreter) binary(b *pssyntax.Binary) value {
	left := in.eval(b.Operands[0])
	for i, operator := range b.Operators {
		if !in.spend(left.size()) {
			return nil
		}
		operand := b.Operands[i+1]
		switch holds := left.truth(); {
		case operator == "-and" && holds == effect.No, operator == "-or" && holds == effect.Yes:
			left = booleanOf(holds)
		case operator == "-and":
			in.call.When(holds, func() { left = booleanOf(min(holds, in.eval(operand).truth())) })
		case operator == "-or":
			in.call.When(holds.Not(), func() { left = booleanOf(max(holds, in.eval(operand).truth())) })
		case operator == "??":
			if len(left) == 0 || !left.known() {
				in.perhaps(func() { left = oneOf([]value{left, in.eval(operand)}) })
			}
		default:
			left = in.operate(operator, left, in.eval(operand))
		}
	}
	return left
}

func (in *interpreter) operate(operator string, left, right value) value {
	switch operator {
	case "+":
		return in.add(left, right)
	case "..":
		return numberRange(left, right)
	case "-f":
		return in.format(left, right)
	case "-join":
		if !in.spend(len(left) * len(right.String())) {
			return nil
		}
		return value{{Word: left.joined(right.String())}}
	case "-as":
		return left
	case "-is", "-isnot":
		return booleanOf(effect.Maybe)
	}
	name := pssyntax.Comparison(operator)
	if wordlist.Has("replace match notmatch like notlike", name) && !in.spend(patternCost+left.size()*right.size()/itemCost) {
		return nil
	}
	switch name {
	case "":
		return derived(left, right)
	case "replace":
		return in.replace(left, right[:min(1, len(right))].String(), right[min(1, len(right)):])
	case "split":
		return split(left, right[:min(1, len(right))].String(), true)
	default:
		if isList := len(left) > 1 || len(left) == 1 && left[0].several; isList && !wordlist.Has("contains notcontains in notin", name) {
			return filter(left, operator, right)
		}
		if name == "match" {
			in.set("matches", derived(left))
		}
		return booleanOf(compare(operator, left, right))
	}
}

func (in *interpreter) add(left, right value) value {
	a, ok := left.integer()
	if b, ok2 := right.integer(); ok && ok2 && left[0].kind == number {
		return numberOf(a + b)
	}
	if len(left) == 0 || len(left) > 1 && !left[0].either || left[0].list {
		return asList(slices.Concat(left, right))
	}
	return in.concat([]value{left, right})
}

func (in *interpreter) format(layout, args value) value {
	var parts []value
	for i, piece := range strings.Split(layout.String(), "{") {
		field, rest, closed := strings.Cut(piece, "}")
		switch n, err := strconv.Atoi(field); {
		case i == 0 || !closed:
			parts = append(parts, textOf(piece))
		case !in.spend(args.size()):
		case err == nil && n >= 0 && n < len(args):
			parts = append(parts, args[n:n+1], textOf(rest))
		default:
			parts = append(parts, derived(args), textOf(rest))
		}
	}
	return in.concat(parts)
}

// compile reads a pattern, in any letter case. It is nil for one that Go does
// not have, or that is too long to be cheap.
func compile(pattern string) *regexp.Regexp {
	const longestPattern = 256
	if len(pattern) > longestPattern || !effect.Known(pattern) {
		return nil
	}
	re, _ := regexp.Compile("(?i)" + pattern)
	return re
}

func (in *interpreter) replace(v value, pattern string, with value) value {
	re, out := compile(pattern), make(value, 0, len(v))
	for _, it := range v {
		switch {
		case re != nil && it.Sources != nil && hidesValues(re, with.String()):
			out = append(out, item{Word: command.Lit(effect.Hole), several: it.several})
		case re != nil && (value{it}).known() && in.canReplace(it.Text, with.String()):
			out = append(out, textOf(re.ReplaceAllString(it.Text, with.String()))...)
		default:
			out = append(out, derived(value{it}, with)...)
		}
	}
	return out
}

// canReplace is false where the result could be huge. It is then unknown.
func (in *interpreter) canReplace(text, with string) bool {
	const longestResult, slowdown = 1 << 20, 16
	return len(text)*(1+len(with)) < longestResult && in.spend(len(text)*slowdown+len(with))
}

// hidesValues reports whether a replacement leaves only the name of a setting.
func hidesValues(re *regexp.Regexp, with string) bool {
	return !strings.Contains(re.ReplaceAllString("API_KEY=x7Qz-9", with), "7Qz")
}

// split keeps what is secret out of the name in NAME=value.
func split(v value, separator string, isPattern bool) (out value) {
	for _, it := range v {
		switch whole := (value{it}); {
		case separator == "=" && it.Sources != nil && !it.several:
			out = append(out, unknown()[0], derived(whole)[0])
		case whole.known() && separator != "" && (!isPattern || regexp.QuoteMeta(separator) == separator):
			for part := range strings.SplitSeq(it.Text, separator) {
				out = append(out, item{Word: command.Lit(part)})
			}
		default:
			lines := derived(whole)[0]
			lines.several = true
			out = append(out, lines)
		}
	}
	return out
}

// filter is a comparison with a list on its left, which picks from the list.
func filter(list value, operator string, right value) value {
	test := comparer(operator, right)
	picked := slices.DeleteFunc(slices.Clone(list), func(it item) bool { return test(value{it}) == effect.No })
	for i := range picked {
		picked[i].either = true
	}
	return picked
}

func compare(operator string, left, right value) effect.Truth { return comparer(operator, right)(left) }

// comparer prepares a comparison, to be tried on many values.
func comparer(operator string, right value) func(left value) effect.Truth {
	name := pssyntax.Comparison(operator)
	if positive, negated := strings.CutPrefix(name, "not"); negated || name == "ne" {
		if !negated {
			positive = "eq"
		}
		test := comparer(strings.TrimSuffix(operator, name)+positive, right)
		return func(left value) effect.Truth { return test(left).Not() }
	}
	holds := matcher(name, right)
	return func(left value) effect.Truth {
		switch {
		case holds == nil || !left.known() || !right.known():
			return effect.Maybe
		case holds(left) && operator == "-c"+name: // which also needs the same letter case
			return effect.Maybe
		}
		return effect.TruthOf(holds(left))
	}
}

func matcher(name string, right value) func(value) bool {
	wanted := right.String()
	switch name {
	case "eq":
		return func(left value) bool { return strings.EqualFold(left.String(), wanted) }
	case "in":
		return func(left value) bool { return right.holds(left.String()) }
	case "contains":
		return func(left value) bool { return left.holds(wanted) }
	case "like":
		pattern, _, _ := winarg.Wildcard(strings.ToLower(slashed(wanted)), true)
		return func(left value) bool { return command.Match(pattern, strings.ToLower(slashed(left.String()))) }
	case "match":
		if re := compile(wanted); re != nil {
			return func(left value) bool {
				return re.MatchString(left.String()) || re.MatchString(strings.ReplaceAll(left.String(), "/", `\`))
			}
		}
	}
	return nil
}

func (v value) holds(text string) bool {
	return slices.ContainsFunc(v, func(it item) bool { return strings.EqualFold(it.Text, text) })
}

func slashed(path string) string { return strings.ReplaceAll(path, `\`, "/") }
