package inline

import (
	"encoding/base64"
	"path"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// tempFolder stands for any temp folder or file that the code makes.
const tempFolder = "/tmp/tmp.XXXXXXXX"

func (*interp) temporary(value) value { return text(tempFolder) }

func (*interp) tempRoot(value) value { return text("/tmp") }

func (*interp) download(value) value { return text(effect.Downloaded) }

func (*interp) same(args value) value { return args.item(0) }

func (*interp) asText(args value) value { return args.item(0).asText() }

func (*interp) list(args value) value { return listOf(args.items...) }

func (*interp) join(args value) value { return joinPaths(args.items, false) }

func (*interp) resolve(args value) value { return joinPaths(args.items, true).asText() }

func (*interp) newPath(args value) value { return joinPaths(args.items, true).asPath() }

func (*interp) module(args value) value { return moduleNamed(args.item(0).text) }

func (*interp) configParser(value) value { return named("configparser") }

func (in *interp) home(value) value { return in.getenv(listOf(text("HOME"))) }

func (in *interp) homePath(args value) value { return in.home(args).asPath() }

func (in *interp) cwd(value) value { return text(in.call.Dir) }

func (in *interp) cwdPath(args value) value { return in.cwd(args).asPath() }

// mapOver is Python's map and PHP's array_map, which is given its function by name.
func (in *interp) mapOver(args value) value {
	f := args.item(0)
	if f.name == "" {
		f.name = f.text
	}
	return listOf(in.callBack(listOf(f), args.item(1).element()))
}

func (*interp) sprintf(args value) value {
	return formatted(args.item(0).text, listOf(args.from(1)...), "%", "sd")
}

func (*interp) split(args value) value {
	return texts(strings.Fields(strings.NewReplacer(`"`, "", "'", "").Replace(args.item(0).text)))
}

func (in *interp) expandVariables(args value) value {
	home := in.home(args).text
	expanded := strings.NewReplacer("${HOME}", home, "$HOME", home, "%USERPROFILE%", home).Replace(args.item(0).text)
	if i := strings.IndexAny(expanded, "$%"); i >= 0 {
		expanded = expanded[:i] + effect.Hole
	}
	return text(expanded)
}

func (in *interp) getenv(args value) value {
	if w, ok := in.call.Var(args.item(0).text); ok {
		return text(w.Text)
	}
	return args.item(1).with(fromEnvironment)
}

func (in *interp) parent(args value) value {
	return args.item(0).each(func(v value) value {
		if !effect.Known(v.text) || v.glob {
			return unknown()
		}
		return text(path.Dir(in.call.Path(in.expandHome(command.Lit(v.text)))))
	})
}

// ancestors lists the nearest folders above a path.
func (in *interp) ancestors(v value) value {
	const most = 6
	all := listOf()
	for range most {
		v = in.parent(listOf(v)).asPath()
		all.items = append(all.items, v)
	}
	return all
}

func matches(pattern value) value {
	return listOf(pattern.each(func(v value) value { return value{text: v.text, glob: true} }))
}

func (*interp) glob(args value) value { return matches(args.item(0)) }

// below lists what a pattern matches in a folder.
func below(folder value, pattern string) value {
	return listOf(concat(folder, value{text: "/" + pattern, glob: true}).asPath())
}

func (*interp) globBelow(args value) value { return below(args.item(0), args.item(1).text) }

func (*interp) globDeep(args value) value { return below(args.item(0), "**/"+args.item(1).text) }

func (*interp) children(args value) value {
	return below(joinPaths(args.items[:min(1, len(args.items))], false), "*")
}

func (*interp) entries(value) value { return matches(text("*")) }

func (in *interp) pairs(args value) value {
	if table := args.item(0); table.taint == 0 {
		return table.entries()
	}
	return listOf(in.pair(args.item(0)))
}

func (*interp) enumerate(args value) value { return listOf(listOf(unknown(), args.item(0).element())) }

func (*interp) zip(args value) value {
	return listOf(listOf(args.item(0).element(), args.item(1).element()))
}

func (in *interp) getattr(args value) value { return in.member(args.item(0), args.item(1).text) }

func (*interp) decodeBase64(args value) value {
	decoded, err := base64.StdEncoding.DecodeString(args.item(0).text)
	if err != nil {
		return args.item(0).derived()
	}
	return text(string(decoded))
}

// shift takes the first of the arguments of a Perl sub, or else of the program.
func (in *interp) shift(args value) value {
	if len(args.items) > 0 {
		return unknown()
	}
	name := perlArguments
	if _, inSub := in.vars[name]; !inSub {
		name = "$ARGV"
	}
	given := in.vars[name]
	in.vars[name] = listOf(given.from(1)...)
	return given.item(0)
}

func (in *interp) sibling(args value) value {
	return joinPaths([]value{in.parent(args), args.item(1)}, false).asPath()
}

// expandPath is Ruby's, which takes the folder second.
func (*interp) expandPath(args value) value {
	if len(args.items) < 2 || strings.HasPrefix(args.item(0).text, "~") {
		return args.item(0)
	}
	return joinPaths([]value{args.item(1), args.item(0)}, true)
}

func (in *interp) walk(args value) value {
	return listOf(listOf(below(args.item(0), "**").item(0).asText(), in.entries(args), in.entries(args)))
}
