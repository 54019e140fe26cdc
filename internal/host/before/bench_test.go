//go:build unix

package before_test

import (
	"fmt"
	"strings"
	"testing"

	"hookbelt/internal/config"
	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/hooktest"
)

const ordinary = `cd src && go build ./... 2>&1 | tail -20; git status --short && grep -n "func main" app.ts | head -5`

func contender(b *testing.B, w *guardtest.World, name, command string) hooktest.Contender {
	b.Helper()
	return hooktest.Contender{Name: name, Argv: []string{hooktest.Binary(b, "bash-guard")}, Stdin: bash(w, command)}
}

// withoutLook leaves out undo's look at the project, whose time depends on its size.
func withoutLook(c hooktest.Contender) hooktest.Contender {
	c.Env = []string{config.Undo.Variable() + "=false"}
	return c
}

func BenchmarkGuards(b *testing.B) {
	w := guardtest.Dirty(b)
	for i := range 5000 {
		w.Write(fmt.Sprintf("node_modules/p%d/f%d.js", i%250, i), "x")
	}
	w.Write(".env", "PORT=3000\nDB_PASSWORD=plum-otter-4417\n")
	w.Write("docs/guide.md", "A commit that the remote lacks.\n")
	w.Git("commit", "-m", "Write the guide", "docs")
	edit := hooktest.Contender{
		Name: "edit", Argv: []string{hooktest.Binary(b, "file-guard")},
		Stdin: w.Payload("PreToolUse-Edit").With("tool_input.file_path", w.Path("src/app.ts")),
	}
	w.Compare(b,
		contender(b, w, "reads", `cd src && ls -l | tail -20; grep -n "func main" app.ts | head -5`),
		withoutLook(contender(b, w, "ordinary", ordinary)),
		withoutLook(contender(b, w, "npm-test", "npm test")),
		withoutLook(contender(b, w, "make-test", "make test")),
		withoutLook(contender(b, w, "git-checkout", "git checkout -- src/util.ts")),
		withoutLook(contender(b, w, "node_modules", "rm -rf node_modules")),
		withoutLook(edit),
		contender(b, w, "ordinary-with-look", ordinary),
		contender(b, w, "commit-and-push-with-look", `git add -A && git commit -m "Mend the parser" && git push`),
		contender(b, w, "git-reset-with-look", "git reset --hard"),
	)
}

// BenchmarkLength shows how time grows when a command is ten times as long.
func BenchmarkLength(b *testing.B) {
	w := guardtest.Dirty(b)
	figures := w.Compare(b,
		contender(b, w, "short", strings.Repeat(ordinary+"; cd ..\n", 400)),
		contender(b, w, "long", strings.Repeat(ordinary+"; cd ..\n", 4000)),
	)
	b.ReportMetric(figures["long"].Ratio/figures["short"].Ratio, "growth")
}

func bash(w *guardtest.World, command string) hooktest.Payload {
	return w.Payload("PreToolUse-Bash").With("tool_input.command", command)
}
