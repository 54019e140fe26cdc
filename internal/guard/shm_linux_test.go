package guard_test

import (
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/dev/guardtest"
)

func TestProjectInSharedMemory(t *testing.T) {
	t.Setenv("TMPDIR", "/dev/shm")
	t.Setenv("GOTMPDIR", "/dev/shm")
	w := guardtest.Empty(t)
	notes := w.Write("notes.txt", "the only copy")
	if !strings.HasPrefix(notes, "/dev/shm/") {
		t.Fatalf("the project is at %s", w.Project)
	}
	if r := w.Judge("echo new > notes.txt"); !slices.Contains(r.Stake.Files, notes) {
		t.Errorf("%s is not among %q", notes, r.Stake.Files)
	}
	w.Write(".env", "MODE=test\n")
	w.Check([]guardtest.Case{
		{Command: "echo new > .env", Want: "deny protect.secret"},
		{Command: "echo new > /dev/shm/scratch.txt 2> /dev/null", Want: "pass"},
	})
}
