package facts

import (
	"strings"

	"hookbelt/internal/config"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

func isIgnoreFile(path string) bool {
	return fspath.Base(path) == ".gitignore" || strings.HasSuffix(path, "/.git/info/exclude")
}

// changedIgnores reports whether the call has written to a list of ignored files.
func (f *Facts) changedIgnores() bool {
	for path := range f.journal.writes {
		if isIgnoreFile(path) {
			return true
		}
	}
	return false
}

// ignoredNow is whether git will ignore a file, given whether it does so on the real
// disk. The lists that git cannot be asked about yet are read here: those that the
// call has written, as in `echo .env >> .gitignore`, and all those of a new repository.
func (f *Facts) ignoredNow(r *repo, rel string, ignored bool) bool {
	check := func(list, below string) {
		place := f.Locate(list, true)
		unseen := r.fresh || !place.Unmoved() || f.journal.writes[place.Path] > 0
		if place.Type != effect.File || !unseen {
			return
		}
		text, _ := f.ReadFile(list)
		if listsFile(text, below) {
			ignored = true
		} else if ignored && effect.Known(text) && listsFile(f.OnDisk(list), below) {
			ignored = false
		}
	}
	check(r.root+"/.git/info/exclude", rel)
	dir, below := r.root, rel
	for below != "" {
		check(fspath.Child(dir, ".gitignore"), below)
		var name string
		name, below, _ = strings.Cut(below, "/")
		dir = fspath.Child(dir, name)
	}
	return ignored
}

// listsFile reports whether the text of a .gitignore covers a path below its folder.
func listsFile(text, rel string) bool {
	var patterns config.Patterns
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \r\n")
		if line != "" && line[0] != '#' {
			patterns = append(patterns, line)
		}
	}
	return patterns.MatchRelative(rel)
}

// ignoredAmong asks git about files that its status could not tell of.
func (f *Facts) ignoredAmong(r *repo, rels []string, options ...string) map[string]bool {
	if len(rels) == 0 || r.fresh {
		return nil
	}
	names := "./" + strings.Join(rels, "\x00./") + "\x00"                                                // so that none starts as a pathspec's magic does
	out, _ := f.scan(r, []byte(names), append([]string{"check-ignore", "-z", "--stdin"}, options...)...) // it fails if none is ignored
	ignored := map[string]bool{}
	for _, name := range records(out) {
		ignored[strings.TrimPrefix(name, "./")] = true
	}
	return ignored
}
