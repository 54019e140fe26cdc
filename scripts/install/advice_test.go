package main

import (
	"os"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/sys/platform"
)

func TestAdviceIsInTheSystemsShell(t *testing.T) {
	s := hooktest.New(t)
	s.Enter()
	stdout := os.Stdout
	defer func() { os.Stdout = stdout }()
	for system, wanted := range map[platform.System][]string{
		platform.MacOS:   {"export PATH=", `rm -r "it's"`},
		platform.Windows: {"SetEnvironmentVariable", "Remove-Item -Recurse 'it''s'"},
	} {
		platform.Pretend(t, system)
		out, err := os.Create(s.Path("advice"))
		hooktest.Must(t, err)
		os.Stdout = out
		advisePath("it's")
		adviseUninstalling("it's")
		os.Stdout = stdout
		hooktest.Must(t, out.Close())
		for _, want := range wanted {
			if got := s.Read("advice"); !strings.Contains(got, want) {
				t.Errorf("%s: no %s in %s", system, want, got)
			}
		}
	}
}
