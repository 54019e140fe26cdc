package config

import (
	"strings"
	"testing"
)

func TestPatterns(t *testing.T) {
	for _, c := range []struct{ patterns, matched, missed string }{
		{"*.sql", "/h/p/a.sql /h/p/db/A.SQL /h/p/a.sql/b", "/h/p/a.sqlite /h/a.sql"},
		{"db/migrations", "/h/p/db/migrations /h/p/db/migrations/1.sql", "/h/p/db /h/p/x/db/migrations"},
		{"/db", "/h/p/db/a /db/a", "/h/p/x/db"},
		{"build/", "/h/p/build/a /h/p/x/build", "/h/p/builder"},
		{"**/prod/**", "/h/p/prod/a /srv/prod/a C:/prod/a", "/h/p/production"},
		{"**/h/**", "/h/a", "/h/p/a"}, // the folders above a project do not count for what is in it
		{"~/notes", "/h/notes/a", "/h/p/notes"},
		{"/srv/data c:/data", "/srv/data/a C:/Data/a", "/srv/database D:/data"},
		{"{a,b}?.[0-9] [[]id]", "/h/p/ax.1 /h/p/[id]/page", "/h/p/cx.1 /h/p/i"},
		{".", "/h/p/a", "/h/a"},
		{"prod !*.md prod/RULES.md", "/h/p/prod/a /h/p/prod/RULES.md", "/h/p/prod/README.md"},
		{"!*.md prod", "/h/p/prod/README.md", "/h/p/README.md"},
		{"~/notes !~/notes/tmp", "/h/notes/a", "/h/notes/tmp/a"},
		{"**/!a", "/h/p/!a", "/h/p/a"},
	} {
		patterns := Patterns(strings.Fields(c.patterns))
		for want, paths := range map[bool]string{true: c.matched, false: c.missed} {
			for path := range strings.FieldsSeq(paths) {
				if got := patterns.Match(path, "/h", "/h/p"); got != want {
					t.Errorf("%q on %s: got %v", patterns, path, got)
				}
			}
		}
	}
}
