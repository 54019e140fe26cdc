package powershell

import (
	"slices"
	"strconv"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/powershell/pssyntax"
)

// value is what an expression or a pipeline yields. $null has no items.
type value []item

type kind uint8

const (
	text kind = iota
	number
	boolean
	// entry is a file or folder, or all that a search finds. Its text is its
	// path, in which nothing is a wildcard unless Glob is set.
	entry
	scriptBlock
	hashtable
	// typeName has the type's name as its text, in the form of shortType.
	typeName
)

// item is one object. What is unknown of it is a hole in its text.
type item struct {
	command.Word
	kind kind
	// several marks an item that stands for any number, as a file's lines do.
	several bool
	// either marks one of the values that a variable may have.
	either bool
	// list marks the only item of an array, to which + adds items, not text.
	list bool
	// file is set if the item is exactly that file's content.
	file   *effect.Target
	search *search
	block  *pssyntax.Block
	table  *table
}

// table has its keys in lower case.
type table struct {
	keys   []string
	values map[string]value
}

func (t *table) set(key string, v value) {
	key = strings.ToLower(key)
	if _, known := t.values[key]; !known {
		t.keys = append(t.keys, key)
	}
	t.values[key] = v
}

func textOf(s string) value { return value{{Word: command.Lit(s)}} }

func numberOf(n int) value { return value{{Word: command.Lit(strconv.Itoa(n)), kind: number}} }

func entryOf(path command.Word) item { return item{Word: path, kind: entry} }

// asList changes v, which the caller must own.
func asList(v value) value {
	if len(v) == 1 {
		v[0].list = true
	}
	return v
}

func unknown() value { return textOf(effect.Hole) }

// derived is an unknown value made from others, which holds what they hold.
func derived(from ...value) value {
	d := item{Word: command.Lit(effect.Hole)}
	for _, v := range from {
		d.Sources = append(d.Sources, v.sources()...)
		for _, it := range v {
			d.several = d.several || it.several
			if strings.HasPrefix(it.Text, effect.Downloaded) {
				d.Text = effect.Downloaded
			}
		}
	}
	d.Sources = distinct(d.Sources)
	return value{d}
}

func (v value) sources() []effect.Target {
	var all []effect.Target
	for _, it := range v {
		all = append(all, it.Sources...)
	}
	return distinct(all)
}

// distinct drops repeats, so that $a = "$a$a" does not double the list.
func distinct(sources []effect.Target) []effect.Target {
	seen := map[effect.Target]bool{}
	return slices.DeleteFunc(sources, func(t effect.Target) bool {
		repeated := seen[t]
		seen[t] = true
		return repeated
	})
}

func (v value) known() bool {
	return !slices.ContainsFunc(v, func(it item) bool { return !it.Known() || it.Glob || it.either })
}

func (v value) size() int {
	size := 0
	for _, it := range v {
		size += len(it.Text) + itemCost*(1+len(it.Sources))
	}
	return size
}

// joined is the items as one string.
func (v value) joined(separator string) command.Word {
	if len(v) == 1 && !v[0].Glob {
		return v[0].Word
	}
	texts := make([]string, len(v))
	for i, it := range v {
		if texts[i] = it.Text; it.Glob || it.either {
			texts[i] = effect.Hole
		}
	}
	return command.Word{Text: strings.Join(texts, separator), Sources: v.sources()}
}

func (v value) String() string { return v.joined(" ").Text }

func (v value) integer() (int, bool) {
	n, err := strconv.Atoi(v.String())
	return n, err == nil
}

// stream is the items as a program or the model would get them.
func (v value) stream() command.Stream {
	if len(v) == 0 {
		return command.Stream{}
	}
	all := v.joined("\n")
	s := command.Stream{Text: all.Text, Sources: all.Sources}
	if s.Text != effect.Hole && s.Text != effect.Downloaded {
		s.Text += "\n"
	}
	if len(v) == 1 {
		s.File = v[0].file
	}
	if !slices.ContainsFunc(v, func(it item) bool { return it.kind != entry && !it.Glob }) {
		for _, it := range v {
			s.Paths = append(s.Paths, it.Word)
		}
	}
	return s
}

// linesOf is a program's output as PowerShell passes it on.
func linesOf(s command.Stream) value {
	var v value
	switch {
	case s.Paths != nil:
		for _, path := range s.Paths {
			v = append(v, item{Word: path})
		}
	case !effect.Known(s.Text) || s.Sources != nil:
		v = value{{Word: command.Word{Text: strings.TrimSuffix(s.Text, "\n"), Sources: s.Sources}, several: true, file: s.File}}
	default:
		for line := range strings.Lines(s.Text) {
			v = append(v, item{Word: command.Lit(strings.TrimRight(line, "\r\n"))})
		}
	}
	return v
}

func booleanOf(t effect.Truth) value {
	return value{{Word: command.Lit([...]string{"False", effect.Hole, "True"}[t+1]), kind: boolean}}
}

func (v value) truth() effect.Truth {
	switch {
	case !v.known() || len(v) == 1 && v[0].kind == entry:
		return effect.Maybe
	case len(v) != 1:
		return effect.TruthOf(len(v) > 1)
	case v[0].kind == boolean:
		return effect.TruthOf(v[0].Text == "True")
	case v[0].kind == number:
		return effect.TruthOf(v[0].Text != "0")
	}
	return effect.TruthOf(v[0].Text != "")
}
