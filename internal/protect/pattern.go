package protect

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookbelt/internal/sys/fspath"
)

// matches reads patterns much as .gitignore does. One with no slash matches at
// any depth, any other from the project's root, and a match on a folder covers
// what is in it. Absolute patterns, and those that start with ~/ or **/, also
// reach outside the project.
func (s *Set) matches(patterns []string, path string) bool {
	if len(patterns) == 0 {
		return false
	}
	path = strings.ToLower(path)
	inProject, isInProject := fspath.Rel(s.places.Project, path)
	if _, rest, ok := strings.Cut(inProject, ".claude/worktrees/"); ok {
		_, inProject, _ = strings.Cut(rest, "/")
	}
	for _, p := range patterns {
		p = strings.TrimSuffix(strings.ToLower(p), "/")
		if below, ok := strings.CutPrefix(p, "~/"); ok {
			if inHome, ok := fspath.Rel(s.places.Home, path); ok && covers(below, inHome) {
				return true
			}
			continue
		}
		if (fspath.IsAbs(p) || !isInProject && strings.HasPrefix(p, "**/")) && covers(p, path) {
			return true
		}
		if !strings.Contains(p, "/") {
			p = "**/" + p
		}
		if isInProject && inProject != "" && covers(strings.TrimPrefix(p, "/"), inProject) {
			return true
		}
	}
	return false
}

func covers(pattern, path string) bool {
	return doublestar.MatchUnvalidated(pattern, path) || doublestar.MatchUnvalidated(pattern+"/**", path)
}
