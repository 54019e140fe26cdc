package powershell

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

const comparisons = "eq ne gt ge lt le like notlike match notmatch in notin contains notcontains not"

func forEachObject(v *invocation) (out value) {
	input := slices.Concat(v.input, v.named["inputobject"])
	blocks := slices.Concat(append([]value{v.named["begin"], v.named["process"], v.named["parallel"], v.named["membername"]}, v.extra...)...)
	if len(blocks) > 0 && blocks[0].block == nil { // a member's name
		name := strings.ToLower(blocks[0].Text)
		if wordlist.Has("delete trim tostring split", name) {
			return v.method(input, name, v.extra)
		}
		return properties(input, name)
	}
	for i, it := range append(blocks, v.named["end"]...) {
		switch {
		case it.block == nil:
		case i == min(1, len(blocks)-1):
			out = append(out, v.forEach(input, it.block)...)
		default:
			out = append(out, v.invoke(it.block, nil, nil, true)...)
		}
	}
	return out
}

func whereObject(v *invocation) value {
	condition := slices.Concat(v.named["filterscript"], v.named["property"])
	if block := condition.block(); block != nil {
		return v.where(v.input, block)
	}
	name := strings.ToLower(condition.String())
	test := propertyTest(name, "-eq", booleanOf(effect.Yes))
	for operator := range strings.SplitSeq(comparisons, " ") {
		if v.has(operator) {
			test = propertyTest(name, "-"+operator, v.named["value"])
		}
	}
	out := slices.Clone(v.input)
	for i, it := range out {
		out[i] = narrowed(it, test)
	}
	return out
}

func selectObject(v *invocation) value {
	out := slices.Concat(v.input, v.named["inputobject"])
	if v.has("first") || v.has("last") || v.has("skip") || v.has("skiplast") || v.has("index") {
		out = some(out)
	}
	if v.has("expandproperty") {
		return properties(out, strings.ToLower(v.named["expandproperty"].String()))
	}
	// Where a search matched is no secret.
	showsText := func(it item) bool { return !wordlist.Has("path filename linenumber count", strings.ToLower(it.Text)) }
	if v.has("property") && !slices.ContainsFunc(v.named["property"], showsText) {
		return unknown()
	}
	return out
}

// reshape is any cmdlet that gives its input another form.
func reshape(v *invocation) value { return derived(v.operands()) }

func writeHost(v *invocation) value {
	v.shown = append(v.shown, v.operands().sources()...)
	return nil
}

func setVariable(v *invocation) value {
	v.set(v.named["name"].String(), slices.Concat(v.named["value"], v.input))
	return nil
}

func setAlias(v *invocation) value {
	v.aliases[strings.ToLower(v.named["name"].String())] = v.named["value"].String()
	return nil
}

func newObject(v *invocation) value {
	if v.has("property") {
		return v.named["property"]
	}
	args := slices.Collect(slices.Chunk(v.named["argumentlist"], 1))
	return v.construct(shortType(v.named["typename"].String()), args)
}
