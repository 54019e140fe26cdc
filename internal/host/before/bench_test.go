//go:build unix

package before_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/hooktest"
)

const ordinary = `cd src && go build ./... 2>&1 | tail -20; git status --short && grep -n "func main" app.ts | head -5`

func contender(b *testing.B, w *guardtest.World, name, command string) hooktest.Contender {
	b.Helper()
	return hooktest.Contender{Name: name, Argv: []string{hooktest.Binary(b, "bash-guard")}, Stdin: bash(w, command)}
}

func BenchmarkGuards(b *testing.B) {
	w := guardtest.Dirty(b)
	for i := range 5000 {
		w.Write(fmt.Sprintf("node_modules/p%d/f%d.js", i%250, i), "x")
	}
	w.Compare(b,
		contender(b, w, "ordinary", ordinary),
		contender(b, w, "commit", `git add -A && git commit -m "Mend the parser" && git push`),
		contender(b, w, "npm-test", "npm test"),
		contender(b, w, "make-test", "make test"),
		contender(b, w, "git-checkout", "git checkout -- src/util.ts"),
		contender(b, w, "git-reset", "git reset --hard"),
		contender(b, w, "node_modules", "rm -rf node_modules"),
		hooktest.Contender{
			Name: "edit", Argv: []string{hooktest.Binary(b, "file-guard")},
			Stdin: w.Payload("PreToolUse-Edit").With("tool_input.file_path", w.Path("src/app.ts")),
		},
	)
}

// BenchmarkPeer gives the ordinary command to cc-safety-net as well.
func BenchmarkPeer(b *testing.B) {
	w := guardtest.Dirty(b)
	script := filepath.Join(hooktest.ToolsDir(b), "node_modules", ".bin", "cc-safety-net")
	figures := w.Compare(b,
		contender(b, w, "hookbelt", ordinary),
		hooktest.Contender{Name: "cc-safety-net", Argv: []string{hooktest.Tool(b, "node"), script, "hook", "--claude-code"}, Stdin: bash(w, ordinary)},
	)
	b.ReportMetric(figures["cc-safety-net"].Ratio/figures["hookbelt"].Ratio, "times-faster")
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
