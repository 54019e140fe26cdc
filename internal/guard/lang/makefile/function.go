package makefile

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/taskfile"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// splitArguments cuts at the commas outside references, into at most n pieces.
func splitArguments(text string, n int) (args []string) {
	for i := indexOutside(text, ","); i >= 0 && len(args) < n-1; i = indexOutside(text, ",") {
		args, text = append(args, text[:i]), text[i+1:]
	}
	return append(args, text)
}

// function is the value of $(name text), or a hole for a function not known here.
func (m *makefile) function(name, text string) string {
	args := append(splitArguments(text, 3), "", "")
	switch name {
	case "if":
		switch truthOf(m.expand(args[0])) {
		case effect.Yes:
			return m.expand(args[1])
		case effect.No:
			return m.expand(args[2])
		default:
			return effect.Hole
		}
	case "or":
		for _, arg := range splitArguments(text, len(text)) {
			if value := m.expand(arg); truthOf(value) != effect.No {
				return value
			}
		}
		return ""
	case "foreach":
		return m.eachWord(m.expand(args[1]), func(word string) string {
			defer m.set(strings.TrimSpace(args[0]), word)()
			return m.expand(args[2])
		})
	case "call":
		return m.callVariable(splitArguments(text, len(text)))
	case "eval":
		m.read(taskfile.File{Text: m.expand(text), Name: m.place.file})
		return ""
	case "shell":
		return m.shell(m.expand(text))
	case "info", "warning":
		return ""
	case "subst", "patsubst", "addprefix", "addsuffix", "filter", "filter-out", "findstring":
		return m.rewrite(name, m.expand(args[0]), m.expand(args[1]), m.expand(args[2]))
	}
	return m.reshape(name, m.expand(text))
}

func (m *makefile) callVariable(args []string) string {
	for i := range args {
		args[i] = m.expand(args[i])
	}
	for i, arg := range args {
		defer m.set(strconv.Itoa(i), arg)()
	}
	return m.value(strings.TrimSpace(args[0]))
}

// shell follows a command that make runs while it reads. What that prints is a
// hole unless it can be worked out, as for pwd.
func (m *makefile) shell(script string) string {
	out := m.at(m.place).Script(command.Bash, script)
	return strings.ReplaceAll(strings.TrimSuffix(out.Text, "\n"), "\n", " ")
}

func (m *makefile) eachWord(list string, change func(string) string) string {
	var b strings.Builder
	for word := range strings.FieldsSeq(list) {
		changed := change(word)
		if b.Len() > maxValue || !m.call.World.Spend(1) {
			return effect.Hole
		}
		if changed != "" && b.Len() > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(changed)
	}
	return b.String()
}

// rewrite follows the functions that take a pattern or a piece of text first.
func (m *makefile) rewrite(name, a, b, c string) string {
	switch {
	case name == "addprefix":
		return m.eachWord(b, func(word string) string { return a + word })
	case name == "addsuffix":
		return m.eachWord(b, func(word string) string { return word + a })
	case name == "patsubst":
		return m.substitute(strings.TrimSpace(a), strings.TrimSpace(b), c)
	case name == "subst" && a != "" && strings.Count(c, a)*len(b) <= maxValue:
		return strings.ReplaceAll(c, a, b)
	case name == "subst" || !effect.Known(a+b):
		return effect.Hole
	case name == "findstring" && strings.Contains(b, a):
		return a
	case name == "findstring":
		return ""
	}
	patterns := strings.Fields(a)
	return m.eachWord(b, func(word string) string {
		m.call.World.Spend(len(patterns) / 64)
		matches := slices.ContainsFunc(patterns, func(p string) bool { _, ok := stem(p, word); return ok })
		if matches != (name == "filter") {
			return ""
		}
		return word
	})
}

// reshape follows the functions that take one list.
func (m *makefile) reshape(name, list string) string {
	switch words := strings.Fields(list); {
	case name == "strip":
		return strings.Join(words, " ")
	case name == "sort":
		slices.Sort(words)
		return strings.Join(slices.Compact(words), " ")
	case name == "firstword":
		return command.At(words, 0)
	case name == "lastword":
		return command.At(words, len(words)-1)
	case !effect.Known(list) || !wordlist.Has("wildcard abspath realpath dir notdir basename", name):
		return effect.Hole
	}
	return m.eachWord(list, func(word string) string {
		switch name {
		case "wildcard":
			return strings.Join(m.wildcard(word, false), " ")
		case "dir":
			return strings.TrimSuffix(path.Dir(word), "/") + "/"
		case "notdir":
			return fspath.Base(word)
		case "basename":
			return strings.TrimSuffix(word, path.Ext(word))
		}
		return m.call.Path(command.Lit(word))
	})
}

// wildcard lists what a pattern matches. With keep, a plain name stays even if
// there is no such file.
func (m *makefile) wildcard(pattern string, keep bool) []string {
	if !strings.ContainsAny(pattern, "*?[") {
		if keep || m.call.Type(command.Lit(pattern)) != effect.Missing {
			return []string{pattern}
		}
		return nil
	}
	paths, ok := m.call.World.Expand(m.call.Target(command.Word{Text: strings.ReplaceAll(pattern, "**", "*"), Glob: true}))
	if !ok {
		return []string{effect.Hole}
	}
	names := slices.Clone(paths)
	for i, name := range names {
		if rel, below := fspath.Below(m.call.Dir, name); below && !fspath.IsAbs(pattern) {
			names[i] = rel
		}
	}
	return names
}

// stem is what a pattern's % stands for in word.
func stem(pattern, word string) (string, bool) {
	prefix, suffix, wild := strings.Cut(pattern, "%")
	if !wild {
		return "", pattern == word
	}
	rest, starts := strings.CutPrefix(word, prefix)
	rest, ends := strings.CutSuffix(rest, suffix)
	return rest, starts && ends
}

func (m *makefile) substitute(from, to, list string) string {
	return m.eachWord(list, func(word string) string {
		if found, ok := stem(from, word); ok {
			return strings.Replace(to, "%", found, 1)
		}
		if !effect.Known(word) {
			return effect.Hole
		}
		return word
	})
}
