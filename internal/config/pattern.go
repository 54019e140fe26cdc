package config

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookbelt/internal/sys/fspath"
)

// Patterns is one list of path patterns. They are read much as in .gitignore,
// but in any letter case: one with no slash matches at any depth, a match on a
// folder covers what is in it, and a leading "!" takes back what the earlier
// patterns matched. Lists are never joined, so that a "!" cannot reach into
// another file's list.
type Patterns []string

// Match reports whether the list covers an absolute path. A pattern may start at
// any of the roots. Absolute patterns, and those that start with ~/ or **/, also
// reach outside them. All paths are in the form of package fspath.
func (ps Patterns) Match(path, home string, roots ...string) bool {
	return ps.decide(func(pattern string) bool {
		if belowHome, ok := strings.CutPrefix(pattern, "~/"); ok {
			rel, inHome := fspath.Rel(home, path)
			return inHome && covers("/"+belowHome, rel)
		}
		outside := true
		for _, root := range roots {
			rel, inside := fspath.Rel(root, path)
			if rel != "" && covers(pattern, rel) {
				return true
			}
			outside = outside && !inside
		}
		seesWholePath := fspath.IsAbs(pattern) || outside && strings.HasPrefix(pattern, "**/")
		return seesWholePath && covers(pattern, strings.TrimPrefix(path, "/"))
	})
}

// MatchRelative is Match for a path that is given from the patterns' one root.
func (ps Patterns) MatchRelative(rel string) bool {
	return ps.decide(func(pattern string) bool { return covers(pattern, rel) })
}

// HasExceptions reports whether a folder that matches may hold a file that does not.
func (ps Patterns) HasExceptions() bool {
	return slices.ContainsFunc(ps, func(pattern string) bool { return strings.HasPrefix(pattern, "!") })
}

// decide gives the last word to the last pattern that matches.
func (ps Patterns) decide(matches func(pattern string) bool) bool {
	for _, written := range slices.Backward(ps) {
		pattern, negated := strings.CutPrefix(written, "!")
		if matches(strings.TrimSuffix(pattern, "/")) {
			return !negated
		}
	}
	return false
}

// covers reports whether one pattern matches a relative path or a folder above it.
func covers(pattern, rel string) bool {
	if pattern == "." {
		return true
	}
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	pattern = strings.TrimPrefix(pattern, "./")
	pattern = strings.TrimPrefix(pattern, "/")
	pattern, rel = strings.ToLower(pattern), strings.ToLower(rel)
	return doublestar.MatchUnvalidated(pattern, rel) || doublestar.MatchUnvalidated(pattern+"/**", rel)
}
