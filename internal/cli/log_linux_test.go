package cli

import (
	"strings"
	"testing"

	"hookbelt/internal/audit"
	"hookbelt/internal/dev/hooktest"
)

func TestColourIsForTerminalsWithoutNoColor(t *testing.T) {
	s := hooktest.New(t)
	addRecords(t, s, audit.Record{Command: "make"})
	s.Setenv("HOOKBELT", hooktest.Binary(t, "hookbelt"))
	script := hooktest.Tool(t, "script") // gives a command a terminal
	for command, coloured := range map[string]bool{
		`"$HOOKBELT" log`: true, `NO_COLOR=1 "$HOOKBELT" log`: false, `"$HOOKBELT" log | cat`: false, `"$HOOKBELT" log --json`: false,
		`"$HOOKBELT" stats`: true, `NO_COLOR=1 "$HOOKBELT" stats`: false, `TERM=dumb "$HOOKBELT" stats`: false,
	} {
		s.Setenv("TERM", "xterm")
		if r := s.Exec(s.Command(script, "-qec", command, "/dev/null")); strings.Contains(r.Stdout, "\x1b[") != coloured || !strings.Contains(r.Stdout, "Bash") {
			t.Errorf("%s: %q", command, r.Stdout)
		}
	}
}
