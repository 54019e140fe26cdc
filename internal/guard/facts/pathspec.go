package facts

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// pathspecs are git's, relative to the top of the work tree. They are matched
// here, and not by git, because they must also apply to what the call has yet to do.
type pathspecs struct {
	include, exclude []pathspec
	// exact is false if they were widened, because a part is unknown.
	exact bool
}

type pathspec struct {
	text                 string
	literal, glob, icase bool
}

func (f *Facts) parsePathspecs(root, dir string, texts []string) pathspecs {
	specs := pathspecs{exact: true}
	for _, text := range texts {
		magic, text := splitMagic(text)
		base := dir
		if wordlist.Has(magic, "top") {
			base = root
		}
		rel, inside := fspath.Rel(root, fspath.Join(base, text))
		if !inside && fspath.IsAbs(text) { // it may lead here through a symlink
			rel, inside = fspath.Rel(root, f.Locate(fspath.Join(base, text), false).Path)
		}
		if effect.StartsWithHole(text) || strings.Contains(magic, "attr:") {
			rel, inside = "", true // it could match anything
			specs.exact = false
		} else if !effect.Known(text) {
			rel = effect.FillHoles(rel, "*")
			specs.exact = false
		}
		if !inside {
			rel = "../" // matches nothing
		}
		spec := pathspec{rel, wordlist.Has(magic, "literal"), wordlist.Has(magic, "glob"), wordlist.Has(magic, "icase")}
		if !wordlist.Has(magic, "exclude") {
			specs.include = append(specs.include, spec)
		} else if effect.Known(text) {
			specs.exclude = append(specs.exclude, spec)
		}
	}
	return specs
}

// splitMagic returns a pathspec's magic words, separated by spaces, and the rest.
func splitMagic(text string) (magic, rest string) {
	if long, ok := strings.CutPrefix(text, ":("); ok {
		magic, rest, _ = strings.Cut(long, ")")
		return strings.ReplaceAll(magic, ",", " "), rest
	}
	short, ok := strings.CutPrefix(text, ":")
	if !ok {
		return "", text
	}
	rest = strings.TrimLeft(short, "/!^")
	signs := short[:len(short)-len(rest)]
	return strings.NewReplacer("/", "top ", "!", "exclude ", "^", "exclude ").Replace(signs), strings.TrimPrefix(rest, ":")
}

func (p pathspecs) match(rel string) bool {
	matches := func(spec pathspec) bool { return spec.match(rel) }
	included := len(p.include) == 0 || slices.ContainsFunc(p.include, matches)
	return included && !slices.ContainsFunc(p.exclude, matches)
}

func (s pathspec) match(rel string) bool {
	text := s.text
	if s.icase {
		text, rel = strings.ToLower(text), strings.ToLower(rel)
	}
	switch {
	case under(text, rel):
		return true
	case s.literal || !strings.ContainsAny(text, `*?[\`):
		return false
	case s.glob:
		return doublestar.MatchUnvalidated(text, rel)
	}
	return command.Match(text, rel)
}

// scope is the deepest folder or file that holds everything the pathspecs match.
func (p pathspecs) scope() string {
	scopes := make([]string, len(p.include))
	for i, spec := range p.include {
		scopes[i] = spec.text
		if wild := strings.IndexAny(spec.text, `*?[\`); wild >= 0 && !spec.literal {
			scopes[i] = parent(spec.text[:wild])
		}
		if spec.icase || spec.text == "../" {
			scopes[i] = ""
		}
	}
	return commonScope(scopes)
}

func commonScope(rels []string) string {
	if len(rels) == 0 {
		return ""
	}
	scope := rels[0]
	for _, rel := range rels[1:] {
		for scope != "" && !under(scope, rel) {
			scope = parent(scope)
		}
	}
	return scope
}

// under is fspath.Below for paths relative to a work tree, whose top is "".
func under(scope, rel string) bool {
	_, ok := fspath.Below(scope, rel)
	return ok || scope == ""
}

// parent is fspath.Dir for paths relative to a work tree.
func parent(rel string) string { return rel[:max(strings.LastIndexByte(rel, '/'), 0)] }
