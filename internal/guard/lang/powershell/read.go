package powershell

import (
	"regexp"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/wordlist"
)

func getContent(v *invocation) (out value) {
	for _, it := range v.subjects() {
		if name, rest := drive(it.Text); name == "env" {
			out = append(out, v.getenv(rest)...)
		}
	}
	for _, file := range v.files(v.subjects()) {
		content := linesOf(v.c.Contents(file))
		content[0].several = !v.on("raw")
		out = append(out, content...)
	}
	if v.piped && wordlist.Has("format-hex fhx", v.name) {
		out = append(out, derived(v.input)...)
	}
	return out
}

// selectString searches the files that it is given, and passes other input on.
func selectString(v *invocation) value {
	if v.on("quiet") {
		return booleanOf(effect.Maybe)
	}
	var files, lines value
	for _, it := range append(v.operands(), v.named["path"]...) {
		if it.kind == entry || v.has("path") {
			files = append(files, it)
		} else {
			lines = append(lines, it)
		}
	}
	out, query := derived(lines), v.query()
	out[0].several = true
	for _, file := range v.files(append(files, v.named["literalpath"]...)) {
		if v.c.Type(file) != effect.Dir {
			source := v.c.Target(file)
			source.Query = query
			out[0].Sources = append(out[0].Sources, source)
		}
	}
	return out
}

func (v *invocation) query() *effect.Query {
	wanted, include, exclude := v.named["pattern"], patterns(v.named["include"]), patterns(v.named["exclude"])
	literal, inverted := v.on("simplematch"), v.on("notmatch")
	return &effect.Query{Shows: func(name string, content func() string) bool {
		if include != nil && !winarg.Matches(include, name) || v.named["exclude"].known() && winarg.Matches(exclude, name) {
			return false
		}
		for _, it := range wanted {
			pattern := it.Text
			if literal {
				pattern = regexp.QuoteMeta(pattern)
			}
			if re := compile("(?m)" + pattern); re == nil || inverted || re.MatchString(content()) {
				return true
			}
		}
		return false
	}}
}

func getChildItem(v *invocation) (out value) {
	from := v.subjects()
	if from == nil && !v.piped {
		from = textOf(".")
	}
	depth := 1
	if levels, ok := v.named["depth"].integer(); ok {
		depth += min(max(levels, 0), winarg.Everywhere-1)
	} else if v.on("recurse") || v.on("s") || v.has("depth") {
		depth = winarg.Everywhere
	}
	paths := v.files(from)
	for _, path := range paths {
		if depth == 1 && v.c.Type(path) == effect.File {
			out = append(out, full(v.c, path))
			continue
		}
		s := winarg.SearchFor(v.c, path, depth)
		if path.Select != nil {
			s = winarg.Search{Root: path, Depth: depth}
		}
		if v.on("file") || v.on("af") {
			s.Only = effect.File
		} else if v.on("directory") || v.on("ad") {
			s.Only = effect.Dir
		}
		it := found(v.c, v.filtered(s))
		if v.has("attributes") || v.on("hidden") || v.on("readonly") || v.on("system") {
			it = narrowed(it, undecided)
		}
		if v.on("name") {
			it.kind = text
		}
		out = append(out, it)
	}
	if paths == nil {
		return otherDrives(from)
	}
	return out
}

// otherDrives lists variables or registry keys, keeping only which drive that is.
func otherDrives(from value) (out value) {
	for _, it := range from {
		out = append(out, item{Word: it.WithText(it.Text + `\` + effect.Hole), several: true})
	}
	return out
}

func getItem(v *invocation) (out value) {
	paths := v.files(v.subjects())
	for _, path := range paths {
		if path.Glob && path.Select == nil {
			out = append(out, found(v.c, v.filtered(winarg.SearchFor(v.c, path, 1))))
		} else {
			out = append(out, full(v.c, path))
		}
	}
	if paths == nil {
		return otherDrives(v.subjects())
	}
	return out
}
