package tasks_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/hooktest"
)

const packageJSON = `{
  "name": "root", "config": {"scripts": {"safe": "rm -r drafts"}}, "workspaces": ["packages/*", "!packages/old"],
  "scripts": {
    "safe": "rm -rf dist \"$(./where)\" && node -e \"fs.readFileSync('.env')\"",
    "wipe": "rm -r drafts",
    "pretest": "npm run wipe",
    "test": "vitest",
    "remove": "rm -r",
    "clean:out": "rm -r dist", "clean:all:work": "rm -r drafts",
    "loop": "npm run loop"
  }
}`

func TestPackageScripts(t *testing.T) {
	w := guardtest.Dirty(t)
	w.Write("package.json", "\ufeff"+strings.ReplaceAll(packageJSON, "\n", "\r\n"))
	w.Write("packages/web/package.json", `{"name": "@acme/web", "scripts": {"reset": "rm -r work", "postinstall": "git reset --hard"}}`)
	w.Write("packages/web/work/a.txt", "only copy")
	w.Write("packages/api/package.json", `{"name": "api", "scripts": {"reset": "rm -r work"}}`)
	w.Write("packages/old/package.json", `{"name": "old", "scripts": {"purge": "git reset --hard"}}`)
	w.Write("deno.json", `{"tasks": {"wipe": "rm -r drafts", "all": {"command": "echo", "dependencies": ["wipe"]}}}`)
	w.Write("composer.json", `{"scripts": {"fresh": ["echo", "@db"], "db": "@php artisan migrate:fresh"}}`)
	w.Check([]guardtest.Case{{Command: "npm run wipe", Want: "ask files.only-copy", Says: "rm -r drafts (package.json:5)"}})
	w.Check([]guardtest.Case{{Command: "npm run loop", Want: "ask", Says: "100 levels"}})
	check(w, "ask", "npm t", "npm run-script -s wipe", "pnpm wipe", "yarn wipe", "bun wipe", "bun run test", "node --run wipe",
		"npm run remove -- drafts", "pnpm run remove drafts", "cd src && npm run wipe", "yarn run wipe",
		"pnpm prisma migrate reset", "yarn run prisma migrate reset", "bun prisma migrate reset",
		"npm run reset --prefix packages/web", "pnpm -C packages/web reset", "yarn --cwd packages/web reset", "cd packages/api; pnpm -w wipe",
		"npm run reset -w packages/web", "npm run reset --workspaces", "pnpm -r reset", "pnpm --filter web reset", "pnpm -F './packages/*' run reset",
		"yarn workspace @acme/web reset", "yarn workspaces foreach -A run reset", "bun --filter '*' reset", "turbo run reset", "lerna run reset",
		"concurrently npm:safe npm:wipe", "concurrently 'npm:clean:*'", "run-s safe 'clean:**'", "npx npm-run-all -p safe wipe", "cd packages/web && npm ci", "deno task all", "composer fresh")
	check(w, "pass", "npm run safe", "npm run", "npm run missing", "npm wipe", "npm test --ignore-scripts", "bun test", "yarn remove drafts", "pnpm rm -r drafts",
		"npm run remove -- dist", "npm run remove -- 'x; rm -r drafts'", "pnpm --filter api reset", "pnpm --filter '!@acme/web' reset", "pnpm -r purge",
		"turbo run reset --filter=api", "run-p 'clean:*'", "concurrently 'npm:clean:o*'", "cd packages/web && npm install left-pad", "ssh host npm run wipe")
	w.Write("pnpm-workspace.yaml", "packages:\n  - 'packages/**' # all\nother:\n  - x\n")
	check(w, "ask", "pnpm -r purge")
}

func sample(t testing.TB, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	hooktest.Must(t, err)
	return string(data)
}

func check(w *guardtest.World, want string, commands ...string) {
	for _, line := range commands {
		w.Check([]guardtest.Case{{Command: line, Want: want}})
	}
}

func TestMake(t *testing.T) {
	w := guardtest.Dirty(t)
	w.Write("Makefile", "\ufeffOUT = dist\r\n-include .env\r\nclean:\r\n\t@echo\r\n\t-rm -rf $(OUT) $(FROM_ENV_FILE)/ $(shell ./where)\r\n"+
		".env:\r\n\tcp .env.example .env\r\nloop:\r\n\t$(MAKE) loop\r\n")
	w.Write("drafts/Makefile", "all:\n\trm *.md\n")
	w.Check([]guardtest.Case{
		{Command: "make OUT=drafts", Want: "ask files.only-copy", Says: "(Makefile:5)"},
		{Command: "make -j 4 -C drafts", Want: "ask files.only-copy", Says: "drafts/Makefile:2)"},
		{Command: "make loop", Want: "ask", Says: "100 levels"},
		{Command: `make -f - <<< 'all: ; rm -r $(shell ./where)'`, Want: "ask files.unknown-target"},
		{Command: "make -B .env", Want: "deny"},
	})
	check(w, "pass", "make", "make .env", "make -n OUT=drafts", "make missing", "make -f missing", "make -f drafts", `make -C "$(./where)"`)
}

func TestJust(t *testing.T) {
	w := guardtest.Dirty(t)
	w.Write("justfile", "\ufeffout := 'dist'\r\n\r\nclean dir=out:\r\n  rm -rf {{dir}} {{`./where`}}\r\n\r\n"+
		"py:\r\n  #!/usr/bin/env python3\r\n  import shutil\r\n  shutil.rmtree('drafts')\r\n")
	w.Check([]guardtest.Case{{Command: "just clean drafts", Want: "ask files.only-copy", Says: "(justfile:4)"}})
	check(w, "ask", "just out=drafts", "just --set out drafts clean", "just py", "cd src && just py")
	check(w, "pass", "just", "just --dry-run py", "just --list", "just missing")
}

func TestLimits(t *testing.T) {
	w := guardtest.Empty(t)
	w.Write("deep.mk", "all:\n\t"+strings.Repeat("$(a ", 1000)+strings.Repeat(")", 1000))
	w.Write("self.mk", "include self.mk\n")
	w.Write("deep.just", "all:\n  {{"+strings.Repeat("(", 200_000)+"}}\n")
	for _, line := range []string{"make -f deep.mk", "make -f self.mk", "just -f deep.just"} {
		w.Check([]guardtest.Case{{Command: line, Want: "ask", Says: "100 levels"}})
	}
	w.Write("Makefile", "A := x\n"+strings.Repeat("A := $(A)$(A)\n", 100)+"B = $(B)\nall: all\n\techo $(A) $(B)\n")
	w.Write("justfile", "a := a + a\nall: all\n  echo {{a}}\n")
	w.Write("package.json", `{"scripts": {"test": `+strings.Repeat("[", 200_000))
	check(w, "pass", "make", "just", "npm test")
}

func TestRecipesWithoutEnd(t *testing.T) {
	w := guardtest.Empty(t)
	w.Write("package.json", `{"scripts": {"a": "npm run b; npm run b", "b": "make; make"}}`)
	w.Write("Makefile", "all:\n\tjust\n\tjust\n")
	w.Write("justfile", "all:\n  npm run a\n  npm run a\n")
	check(w, "ask", "npm run a", "make", "just")
}

func FuzzTaskFiles(f *testing.F) {
	for _, seed := range []string{packageJSON, sample(f, "Makefile"), sample(f, "justfile")} {
		f.Add(seed)
	}
	w := guardtest.Empty(f)
	f.Fuzz(func(t *testing.T, text string) {
		write := "tee Makefile justfile package.json deno.json pnpm-workspace.yaml <<'END_OF_FILE'\n" + text + "\nEND_OF_FILE\n"
		if r := w.Judge(write + "make; make all; just; just all x; npm test; pnpm -r test; deno task test"); !guardtest.Holds(r.Verdict().String(), r) {
			t.Fatal(r.Reason())
		}
	})
}

func BenchmarkTasks(b *testing.B) {
	w := guardtest.Clean(b)
	guard := []string{hooktest.Binary(b, "bash-guard")}
	var contenders []hooktest.Contender
	var scripts, dependencies, rules strings.Builder
	for i := range 40 {
		fmt.Fprintf(&scripts, "    \"task:%d\": \"node scripts/task-%[1]d.js --verbose\",\n", i)
		fmt.Fprintf(&dependencies, "    \"@example/package-%d\": \"^1.2.3\",\n    \"@types/package-%[1]d\": \"^1.2.3\",\n", i)
		fmt.Fprintf(&rules, "OUT%d := bin/tool%[1]d\n.PHONY: tool%[1]d\ntool%[1]d: ## Build it\n\tgo build -o $(OUT%[1]d) ./cmd/tool%[1]d\n\n", i)
	}
	w.Write("package.json", `{"scripts": {`+scripts.String()+`"test": "vitest run"}, "dependencies": {`+dependencies.String()+`"vitest": "3"}}`)
	w.Write("Makefile", rules.String()+"test:\n\tgo test ./...\n")
	for _, line := range []string{"ls", "npm test", "make test", "python3 -c 'print(1)'"} {
		payload := w.Payload("PreToolUse-Bash").With("tool_input", map[string]string{"command": line})
		contenders = append(contenders, hooktest.Contender{Name: strings.Fields(line)[0], Argv: guard, Stdin: payload})
	}
	w.Compare(b, contenders...)
}
