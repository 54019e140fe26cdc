package cli

import (
	"os"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
)

// onTerminal runs a command line with a terminal for its output.
func (d *undoDesk) onTerminal(line string) string {
	d.t.Helper()
	d.Setenv("TERM", "xterm")
	return d.Exec(d.Command(hooktest.Tool(d.t, "script"), "-qec", line, "/dev/null")).Stdout
}

func TestUndoSuitsItsTerminal(t *testing.T) {
	d := newUndoDesk(t)
	d.Write("a", "mine\n")
	d.call("rm a")
	matches(t, d.onTerminal("hookbelt undo --diff"), "\x1b\\[32m\\+mine\x1b\\[0m")
	for _, line := range []string{"NO_COLOR=1 hookbelt undo --diff", "hookbelt undo --diff | cat", "hookbelt undo --diff --json"} {
		out := d.onTerminal(line)
		matches(t, out, `\+mine`)
		lacks(t, out, "\x1b")
	}
	matches(t, d.onTerminal("stty cols 200; NO_COLOR=1 hookbelt undo --list"), `rm a +deleted a\r$`)
	matches(t, d.onTerminal("stty cols 60; NO_COLOR=1 hookbelt undo --list"), `rm a\r\n +deleted a\r$`)
}

// stallGit makes git wait, while the file that it returns exists, before it gives
// a committed file back. It writes its parent's process id to that file.
func (d *undoDesk) stallGit() string {
	gate := d.Write(d.Home+"/gate", "")
	d.Write(d.Home+"/bin/git", `#!/bin/sh
case "$*" in *"cat-file --batch="*)
	[ -e "`+gate+`" ] && echo $PPID >"`+gate+`"
	while [ -e "`+gate+`" ]; do sleep 0.05; done
esac
exec "`+hooktest.Tool(d.t, "git")+`" "$@"
`)
	d.PrependPath(d.Home + "/bin")
	return gate
}

func TestUndoShowsProgressAndCarriesOnAfterAnInterrupt(t *testing.T) {
	d := newUndoDesk(t)
	d.InitRepo(map[string]string{"tracked": "1"})
	d.Write("untracked", "2")
	d.call("rm tracked untracked")
	gate := d.stallGit()

	d.Setenv("GATE", gate)
	const interrupt = `until [ -s "$GATE" ]; do sleep 0.05; done; sleep 1; kill -TERM $(cat "$GATE")`
	out := d.onTerminal(`timeout 60 sh -c '` + interrupt + `' & NO_COLOR=1 hookbelt undo; echo exit $?`)
	matches(t, out, `\rRestoring[^\n]*\r +\rRestored`, `^Interrupted, with \d files? still to restore`, `^exit 1`)
	hooktest.Must(t, os.Remove(gate))
	d.follow(strings.ReplaceAll(out, "\r", ""), "To carry on", 0, "Restored")
	d.want("tracked", "1", "untracked", "2")
}
