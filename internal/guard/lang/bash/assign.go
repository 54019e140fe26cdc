package bash

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// assignment runs name=value. If the value is one of several, so is the variable.
func (in *interp) assignment(a *syntax.Assign, export bool) {
	var values []value
	in.eachChoice(func() { values = append(values, in.assigned(a)) })
	in.eachAlternative(len(values), func(i int) status {
		b := in.assign(a.Name.Value, values[i])
		b.exported = b.exported || export
		return status{}
	})
}

// eachAlternative applies the first of n changes to the shell for certain, and
// the others as possibilities beside it.
func (in *interp) eachAlternative(n int, apply func(i int) status) status {
	st := apply(0)
	for i := 1; i < n; i++ {
		in.inBranch(effect.MayHaveRun, func() status { return apply(i) })
	}
	if n > 1 {
		return status{flow: st.flow, ifTrue: st.ifTrue}
	}
	return st
}

func (in *interp) assigned(a *syntax.Assign) value {
	v := scalar(command.Word{})
	switch {
	case a.Array != nil:
		v = value{set: true, array: true}
		for _, elem := range a.Array.Elems {
			if elem.Value != nil {
				v.words = append(v.words, in.fields([]*syntax.Word{elem.Value})...)
			}
		}
	case a.Value != nil:
		v.words = in.unsplit(a.Value)
	}
	if !a.Append && a.Index == nil {
		return v
	}
	old, _ := in.variable(a.Name.Value)
	if a.Array == nil && a.Index == nil && len(old.words) == 1 && len(v.words) == 1 {
		v.words[0].Text = in.bounded(old.words[0].Text + v.words[0].Text)
		return v
	}
	in.call.World.Spend(len(old.words) / 16)
	return value{words: slices.Concat(old.words, v.words), set: true, array: true}
}

// declare runs export, local, declare and their like.
func (in *interp) declare(c *syntax.DeclClause) status {
	variant := c.Variant.Value
	export, local, reference := variant == "export", variant != "export" && variant != "readonly", false
	for _, a := range c.Args {
		if a.Name == nil {
			if word := in.text(a.Value).Text; strings.HasPrefix(word, "-") {
				export = export || strings.Contains(word, "x")
				local = local && !strings.Contains(word, "g")
				reference = reference || strings.Contains(word, "n")
			} else if name, text, ok := strings.Cut(word, "="); ok && syntax.ValidName(name) {
				in.assign(name, scalar(command.Lit(text))).exported = export
			}
			continue
		}
		if local {
			in.makeLocal(a.Name.Value)
		}
		switch b := in.vars.binding(a.Name.Value); {
		case reference:
			in.assign(a.Name.Value, scalar(command.Unknown("")))
		case !a.Naked:
			in.assignment(a, export)
		case export && b != nil:
			marked := *b
			marked.exported = true
			in.vars.bind(a.Name.Value, &marked)
		}
	}
	return likely()
}
