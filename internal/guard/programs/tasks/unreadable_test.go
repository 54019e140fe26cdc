//go:build unix

package tasks_test

import (
	"strings"
	"syscall"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/hooktest"
)

func TestUnreadableTaskFilesAsk(t *testing.T) {
	for file, line := range map[string]string{"Makefile": "make", "package.json": "npm test", "justfile": "just"} {
		w := guardtest.Empty(t)
		hooktest.Must(t, syscall.Mkfifo(w.Path(file), 0o600))
		w.Write("large/"+file, strings.Repeat("\n", 5<<20))
		w.Check([]guardtest.Case{{Command: line, Want: "ask", Says: file}, {Command: "cd large && " + line, Want: "ask", Says: file}})
	}
}
