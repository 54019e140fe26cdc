//go:build unix

package guard_test

import (
	"slices"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/policy"
	"hookbelt/internal/sys/termtext"
)

func fuzzDialect(f *testing.F, dialect command.Dialect) {
	f.Helper()
	for _, c := range slices.Concat(shellCases, wrapperCases, fileCases, protectedCases, gitCases) {
		f.Add(c.Command)
	}
	w := guardtest.Dirty(f)
	f.Fuzz(func(t *testing.T, text string) {
		for _, stop := range w.Guard().Command(dialect, text).Stops {
			if reason := stop.String(); stop.Rule == &policy.Fault || termtext.Line(reason) != reason {
				t.Fatal(reason)
			}
		}
	})
}

func FuzzBash(f *testing.F) { fuzzDialect(f, command.Bash) }

func FuzzZsh(f *testing.F) { fuzzDialect(f, command.Zsh) }
