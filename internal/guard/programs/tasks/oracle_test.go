//go:build unix

package tasks_test

import (
	"strings"
	"syscall"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/dev/oracletest"
)

func TestMakeAgrees(t *testing.T) {
	w := guardtest.Empty(t)
	w.UseTool("make")
	w.Write("Makefile", sample(t, "Makefile"))
	w.Write("extra.mk", "EXTRA = extra\n")
	w.Write("one.mk", ".ONESHELL:\n.DEFAULT_GOAL := b\na:\nb:\n\t@cd log\n\techo >> inside\n")
	oracletest.Agree(t, w, "make", "make second first", "make MODE=fast FIXED=no VERBOSE=1", "MODE=odd NAME=no make", "make lists run-it twice x extra.mk",
		"make sub NAME=passed", "make -f one.mk", "cd log && make -C .. y")
}

func TestJustAgrees(t *testing.T) {
	w := guardtest.Empty(t)
	w.UseTool("just")
	w.Write("justfile", sample(t, "justfile"))
	w.Write("extra.just", "extra := 'extra'\n")
	w.Write("tools/mod.just", "inner:\n  echo >> ../log/inner\n")
	oracletest.Agree(t, w, "just", "MODE=fast just", "just mode=odd all system", "just b x two each p q", "just --no-deps build x", "just tools inner", "just tools::inner")
}

func TestNpmAgrees(t *testing.T) {
	w := guardtest.Empty(t)
	w.UseTool("node")
	w.UseTool("npm")
	w.Setenv("npm_config_update_notifier", "false")
	scripts := `{"name": "a", "workspaces": ["sub"], "scripts": {"pretest": "touch log/pre", "test": "touch log/$npm_lifecycle_event", "posttest": "touch log/post"}}`
	w.Write("package.json", scripts)
	w.Write("sub/package.json", strings.NewReplacer(`"a"`, `"b"`, "log/", "../log/sub-").Replace(scripts))
	oracletest.Agree(t, w, "cd log && npm t -- 'log/an argument'", "npm test -w b --ignore-scripts")
}

func TestSpecialFilesAreNotRead(t *testing.T) {
	w := guardtest.Empty(t)
	for _, name := range []string{"Makefile", "justfile", "package.json"} {
		hooktest.Must(t, syscall.Mkfifo(w.Path(name), 0o600))
	}
	w.Write("huge.mk", strings.Repeat("# comment\n", 1<<19))
	check(w, "ask", "make", "just", "npm test", "make -f huge.mk")
	check(w, "pass", "python3 < Makefile")
}
