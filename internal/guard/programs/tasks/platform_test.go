package tasks_test

import (
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/sys/platform"
)

func TestJustTakesTheRecipeForTheSystem(t *testing.T) {
	w := guardtest.Dirty(t)
	w.Write("justfile", "[macos]\na:\n  rm -r drafts\n[windows]\na:\n  true\n[unix]\nb:\n  true\n[windows]\nb:\n  rm -r drafts\n")
	platform.Pretend(t, platform.MacOS)
	w.Check([]guardtest.Case{{Command: "just a", Want: "ask files.only-copy"}, {Command: "just b", Want: "pass"}})
	platform.Pretend(t, platform.Windows)
	w.Check([]guardtest.Case{{Command: "just a", Want: "pass"}, {Command: "just b", Want: "ask files.only-copy"}})
}
