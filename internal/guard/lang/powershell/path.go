package powershell

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// drive is the name of a drive that holds no files, such as env or hklm, or "".
func drive(path string) (name, rest string) {
	name, rest, found := strings.Cut(path, ":")
	if name = strings.ToLower(name); found && wordlist.Has("env variable function alias cert wsman hklm hkcu hkcr hku registry", name) {
		return name, strings.TrimLeft(rest, `\/`)
	}
	return "", path
}

// paths turns items into the files that they name.
func (in *interpreter) paths(c *command.Call, v value, wildcards bool) (words []command.Word) {
	for _, it := range v {
		w := in.atHome(it.Word)
		if _, path, qualified := strings.Cut(w.Text, "FileSystem::"); qualified {
			w.Text = path
		}
		if name, _ := drive(w.Text); name != "" || w.Text == "" || wordlist.Has("nul nul:", strings.ToLower(w.Text)) {
			continue
		}
		if wildcards && it.kind != entry {
			w = winarg.Pattern(c, w, true)
		} else {
			w = winarg.Path(c, w)
		}
		w.Many = w.Many || it.several
		words = append(words, w)
	}
	return words
}

// subjects are the items that -Path, -LiteralPath or the pipeline names.
func (v *invocation) subjects() value {
	for _, name := range [...]string{"literalpath", "path", "filepath"} {
		if given, ok := v.named[name]; ok && given.block() == nil {
			return given
		}
	}
	return v.input
}

func (v *invocation) files(items value) []command.Word {
	return v.paths(v.c, items, !v.has("literalpath"))
}

// destination is a parameter that names one file, or the fallback.
func (v *invocation) destination(name, fallback string) []command.Word {
	switch given := v.named[name]; {
	case given.block() != nil:
		return []command.Word{command.Unknown("{" + given.String() + "}")}
	case given != nil:
		return v.paths(v.c, given, false)
	}
	return v.paths(v.c, textOf(fallback), false)
}

func patterns(v value) []string {
	var globs []string
	for _, it := range v {
		pattern, _, _ := winarg.Wildcard(it.Text, true)
		if pattern == "*" {
			return nil
		}
		globs = append(globs, pattern)
	}
	return globs
}

// filtered applies -Filter, -Include, -Exclude and -Force to a search.
func (v *invocation) filtered(s winarg.Search) winarg.Search {
	include, exclude := patterns(v.named["include"]), patterns(v.named["exclude"])
	if filter := patterns(v.named["filter"]); s.Names == nil {
		s.Names = filter
	} else if include == nil {
		include = filter
	}
	if s.Names == nil {
		s.Names, include = include, nil
	}
	if earlier := s.Test; include != nil || exclude != nil {
		exclude = slices.DeleteFunc(exclude, func(pattern string) bool { return !effect.Known(pattern) })
		s.Test = func(e effect.Entry) bool {
			name := fspath.Base(e.Path)
			return (include == nil || winarg.Matches(include, name)) && !winarg.Matches(exclude, name) && (earlier == nil || earlier(e))
		}
	}
	s.SkipHidden = s.SkipHidden && !v.on("force") && !v.on("hidden")
	return s
}

func (v *invocation) filters() bool { return v.has("filter") || v.has("include") || v.has("exclude") }

func testPath(v *invocation) value {
	files := v.files(v.subjects())
	if len(files) != 1 || v.has("isvalid") {
		return booleanOf(effect.Maybe)
	}
	holds := v.c.Exists(files[0])
	if len(v.named) > 1 { // further conditions
		holds = min(holds, effect.Maybe)
	}
	return booleanOf(holds)
}

func joinPath(v *invocation) value {
	children := append([]value{v.named["childpath"]}, v.extra...)
	children = slices.AppendSeq(children, slices.Chunk(v.named["additionalchildpath"], 1))
	return v.joinPath(v.subjects(), children)
}

func splitPath(v *invocation) (out value) {
	for _, it := range v.subjects() {
		switch {
		case v.on("leaf") && !it.Glob:
			out = append(out, pathPart(it.Text, "name")...)
		case v.on("leaf") || v.on("leafbase") || v.on("extension") || v.on("qualifier") || v.on("noqualifier") || v.on("isabsolute"):
			out = append(out, unknown()...)
		default:
			out = append(out, parentPath(it)...)
		}
	}
	return out
}

// setLocation stays where it is if the folder is missing and nothing checks
// that, since PowerShell then reports an error and carries on.
func setLocation(v *invocation) value {
	if n := len(v.pushed); strings.HasPrefix(v.name, "pop") {
		if n > 0 {
			v.setDir(v.pushed[n-1])
			v.pushed = v.pushed[:n-1]
		}
		return nil
	}
	to := v.subjects()
	if glued, ok := strings.CutPrefix(v.name, "cd"); ok && glued != "" {
		to = textOf(glued)
	}
	if strings.HasPrefix(v.name, "push") {
		v.pushed = append(v.pushed, v.c.Dir)
	} else if to == nil {
		to = v.home
	}
	switch folders := v.files(to); {
	case to == nil:
	case len(folders) != 1 || to.String() == "-":
		v.setDir(effect.Hole)
	case v.checked || v.stopsOnError() || v.c.Exists(folders[0]) != effect.No:
		v.setDir(winarg.Folder(v.c, folders[0]))
	}
	return nil
}

func (v *invocation) stopsOnError() bool {
	action, given := v.named["erroraction"]
	if !given {
		action, _ = v.lookup("erroractionpreference")
	}
	return strings.EqualFold(action.String(), "stop")
}
