package startup_test

import (
	"os"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
)

func TestFileutilIsNeitherInitialisedNorUsed(t *testing.T) {
	s := hooktest.New(t)
	s.Setenv("GODEBUG", "inittrace=1")
	for _, name := range []string{"bash-guard", "hookbelt"} {
		if trace := s.Run(name, s.Payload("PreToolUse-Bash")).Stderr; !strings.Contains(trace, "init os ") || strings.Contains(trace, "fileutil") {
			t.Errorf("%s starts like this:\n%s", name, trace)
		}
		binary, err := os.ReadFile(hooktest.Binary(t, name))
		hooktest.Must(t, err)
		for _, function := range []string{"fileutil.Shebang", "syntax.(*Printer)"} {
			if strings.Contains(string(binary), function) {
				t.Errorf("%s links %s, which needs fileutil's regexps", name, function)
			}
		}
	}
}
