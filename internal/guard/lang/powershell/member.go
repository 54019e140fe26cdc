package powershell

import (
	"path"
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/powershell/pssyntax"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

func (in *interpreter) access(a *pssyntax.Access, steps []pssyntax.Step) value {
	v := in.eval(a.Of)
	for _, step := range steps {
		if !in.spend(v.size()) {
			return nil
		}
		if step.Index != nil {
			v = index(v, in.eval(step.Index))
			continue
		}
		name := strings.ToLower(in.eval(step.Member).String())
		if !step.Call {
			v = properties(v, name)
			continue
		}
		args, site := in.all(step.Args), in.call.Site
		if wordlist.Has("add addrange", name) {
			in.grow(a, v, args)
			return nil
		}
		in.locate(a.Source)
		v = in.method(v, name, args)
		in.call.Site = site
	}
	return v
}

// grow is $table.Add(key, value) and $list.Add(item).
func (in *interpreter) grow(a *pssyntax.Access, v value, args []value) {
	if len(v) == 1 && v[0].kind == hashtable {
		v[0].table.set(command.At(args, 0).String(), command.At(args, 1))
	} else if len(a.Steps) == 1 {
		in.store(a.Of, asList(slices.Concat(v, slices.Concat(args...))))
	}
}

func properties(v value, name string) (out value) {
	if wordlist.Has("count length linenumber filename", name) {
		return unknown()
	}
	for _, it := range v {
		out = append(out, property(it, name)...)
	}
	return out
}

func property(it item, name string) value {
	switch {
	case it.kind == hashtable:
		if v, ok := it.table.values[name]; ok {
			return v
		}
	case it.kind == typeName:
		return unknown()
	case it.kind != entry:
	case wordlist.Has("fullname path pspath providerpath", name), name == "name" && it.search != nil && it.search.Depth == 1:
		it.kind = text // the names of a search still stand for its files
		return value{it}
	case it.Glob || !it.Known():
	case wordlist.Has("parent directory directoryname", name):
		return value{entryOf(command.Lit(fspath.Dir(it.Text)))}
	default:
		return pathPart(it.Text, name)
	}
	return derived(value{it})
}

func pathPart(full, part string) value {
	name := fspath.Base(strings.TrimRight(slashed(full), "/"))
	switch part {
	case "name":
		return textOf(name)
	case "extension":
		return textOf(path.Ext(name))
	case "basename":
		return textOf(strings.TrimSuffix(name, path.Ext(name)))
	}
	return unknown()
}

func (in *interpreter) method(v value, name string, args []value) (out value) {
	first := command.At(args, 0)
	if f, ok := in.functions["."+name]; ok {
		return in.callFunction(f, positional(args), nil, false)
	}
	switch {
	case len(v) == 1 && v[0].kind == typeName:
		return in.static(v[0].Text, name, args)
	case name == "foreach" && first.block() != nil:
		return in.forEach(v, first.block())
	case name == "where" && first.block() != nil:
		return in.where(v, first.block())
	case v.block() != nil && strings.HasPrefix(name, "invoke"):
		return in.invoke(v.block(), positional(args), nil, false)
	case name == "split":
		return split(v, first.String(), false)
	case wordlist.Has("contains startswith endswith Equal indexof containskey", name):
		return booleanOf(effect.Maybe)
	}
	if result, ok := in.objectMethod(name, args); ok {
		return result
	}
	for _, it := range v {
		if it.kind == entry && wordlist.Has("delete moveto copyto", name) {
			in.fileMethod(strings.TrimSuffix(name, "to"), append([]value{{it}}, args...))
		} else {
			out = append(out, in.stringMethod(it, name, args)...)
		}
	}
	return out
}

func (in *interpreter) stringMethod(it item, name string, args []value) value {
	if name == "tostring" || name == "trim" && len(args) == 0 && !it.Known() {
		return value{it}
	}
	cut := " \t\r\n"
	if len(args) > 0 {
		cut = args[0].joined("").Text
	}
	switch {
	case it.Glob || !it.Known() || !effect.Known(cut):
	case name == "trim":
		return textOf(strings.Trim(it.Text, cut))
	case name == "trimend":
		return textOf(strings.TrimRight(it.Text, cut))
	case name == "trimstart":
		return textOf(strings.TrimLeft(it.Text, cut))
	case name == "tolower":
		return textOf(strings.ToLower(it.Text))
	case name == "toupper":
		return textOf(strings.ToUpper(it.Text))
	case name == "replace" && len(args) == 2 && in.canReplace(it.Text, args[1].String()):
		return textOf(strings.ReplaceAll(it.Text, cut, args[1].String()))
	}
	return derived(append([]value{{it}}, args...)...)
}

func (v value) block() *pssyntax.Block {
	if len(v) == 1 {
		return v[0].block
	}
	return nil
}

// joinPath is Join-Path. Unlike [IO.Path]::Combine, it does not start over at an
// absolute part.
func (in *interpreter) joinPath(parent value, children []value) (out value) {
	for _, it := range parent {
		if !it.Glob {
			it.Text = strings.TrimRight(it.Text, `\/`)
		}
		parts := []value{{it}}
		for _, child := range children {
			parts = append(parts, textOf("/"), child)
		}
		joined := in.concat(parts)
		for i := range joined {
			joined[i].either = joined[i].either || it.either
		}
		out = append(out, joined...)
	}
	return out
}

// parentPath is Split-Path, which works on the text alone.
func parentPath(it item) value {
	path := strings.TrimRight(slashed(it.Text), "/")
	cut := strings.LastIndexByte(path, '/')
	switch {
	case it.Glob || !effect.Known(path[cut+1:]):
		return unknown()
	case cut < 0:
		return textOf("")
	case cut == 0 || fspath.HasDrive(path) && cut == len("C:"):
		cut++
	}
	return textOf(it.Text[:cut])
}

// full is the entry at a path, which no later change of location affects.
func full(c *command.Call, path command.Word) item {
	if !path.Glob {
		path.Text = winarg.Folder(c, path)
	} else if path.Select == nil {
		path.Text = c.Path(path)
	}
	return entryOf(path)
}
