package guard_test

import (
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/dev/guardtest"
)

func TestWildcardThatMatchesNothing(t *testing.T) {
	t.Parallel()
	w := guardtest.Clean(t)
	w.Write("app/[id]/page.tsx", "only here\n")
	w.Write("app/[...slug]/page.tsx", "only here\n")
	w.Check([]guardtest.Case{
		{Command: "rm -rf app/[id]", Want: "ask files.only-copy"},
		{Command: "cd app; d=[...slug]; rm -rf $d/", Want: "ask files.only-copy"},
		{Command: "cd app/[id] && rm *", Want: "ask files.only-copy"},
		{Command: "for d in app/[id]; do rm -r \"$d\"; done", Want: "ask files.only-copy"},
		{Command: "mv app/[id] old && rm -r old", Want: "ask files.only-copy"},
		{Command: "mkdir app/i && rm -rf app/[id]", Want: "pass"}, // now it matches
		{Command: "rm -rf app/[id]/*", Want: "pass"},
	})
	for _, text := range []string{"rm app/[id]/page.tsx", "echo x > app/[id]/page.tsx"} {
		if stake := w.Judge(text).Stake; !slices.ContainsFunc(stake.Files, func(path string) bool { return strings.HasSuffix(path, "[id]/page.tsx") }) {
			t.Errorf("%s stakes %+v", text, stake)
		}
	}
	w.Settings.Guard.Protect = []string{"app/**"}
	w.Check([]guardtest.Case{{Command: "rm app/[id]/page.tsx", Want: "deny"}, {Command: "echo x > app/[new].tsx", Want: "deny"}})
}
