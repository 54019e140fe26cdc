package unix

import (
	"slices"
	"strings"
	"sync"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

var fdFlags = command.Flags{Valued: "-e -t -E -d -S -j -c -o --extension --type --exclude --max-depth --min-depth --size --threads --color " +
	"--changed-within --changed-before --owner --base-directory --search-path"}

// fd passes over ignored files too, which this selection does not know of. It
// may therefore pick more than fd would.
func fd(c *command.Call, _ command.Parsed) command.Stream {
	args := c.Args[1:]
	var run []command.Word
	if i := slices.IndexFunc(args, func(w command.Word) bool { return wordlist.Has("-x -X --exec --exec-batch", w.Text) }); i >= 0 {
		args, run = args[:i], args[i+1:]
	}
	p := fdFlags.Parse(args)
	roots := append(p.Values("--search-path"), p.Operands[min(1, len(p.Operands)):]...)
	if len(roots) == 0 {
		roots = command.Lits(".")
	}
	var found []command.Word
	for _, root := range roots {
		found = append(found, command.Word{
			Text: command.EscapeGlob(root.Text) + "/**/*", Glob: true, Many: true, Written: "fd " + p.Operand(0),
			Select: &effect.Selection{Root: c.Path(root), RootGlob: root.Glob, Pick: fdPick(p)},
		})
	}
	if len(run) == 0 {
		return command.Stream{Text: effect.Hole, Paths: found}
	}
	if !slices.ContainsFunc(run, func(w command.Word) bool { return strings.Contains(w.Text, "{}") }) {
		run = append(slices.Clip(run), command.Lit("{}"))
	}
	return runForEach(c, run, "{}", found)
}

func fdPick(p command.Parsed) func(effect.Entry) (bool, bool) {
	compile := sync.OnceValues(Search{Patterns: []string{p.Operand(0)}, Fixed: p.Has("-F"), IgnoreCase: true}.compile)
	hidden := p.Has("-H -u --hidden --unrestricted")
	endings, types, excludes := p.Values("-e --extension"), p.Values("-t --type"), p.Values("-E --exclude")
	return func(e effect.Entry) (bool, bool) {
		name := fspath.Base(e.Path)
		excluded := slices.ContainsFunc(excludes, func(w command.Word) bool { return command.Match(w.Text, name) })
		if e.Depth == 0 || name[0] == '.' && !hidden || excluded {
			return false, e.Depth == 0
		}
		named := command.Match(p.Operand(0), name)
		if !p.Has("-g --glob") {
			matches, exact := compile()
			named = !exact || p.Has("-p --full-path") || matches(name)
		}
		hasEnding := func(w command.Word) bool { return strings.HasSuffix(name, "."+strings.TrimPrefix(w.Text, ".")) }
		hasType := func(w command.Word) bool { return strings.HasPrefix(w.Text, "d") == (e.Type == effect.Dir) }
		return named && allows(endings, hasEnding) && allows(types, hasType), true
	}
}

// allows reports whether an entry meets one of an option's values, if it has any.
func allows(values []command.Word, meets func(command.Word) bool) bool {
	return len(values) == 0 || slices.ContainsFunc(values, meets)
}
