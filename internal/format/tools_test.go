//go:build unix

package format_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
)

// install puts a real formatter where a project would have it.
func (p *project) install(tool string) {
	p.t.Helper()
	path := hooktest.Tool(p.t, tool)
	link := func(target, name string) {
		hooktest.Must(p.t, os.MkdirAll(filepath.Dir(p.Path(name)), 0o755))
		if !p.Exists(name) {
			hooktest.Must(p.t, os.Symlink(target, p.Path(name)))
		}
	}
	switch {
	case filepath.Base(filepath.Dir(path)) == ".bin":
		p.UseTool("node")
		link(filepath.Dir(filepath.Dir(path)), "node_modules")
	case tool == "ruff" || tool == "black" || tool == "yapf":
		link(path, ".venv/bin/"+tool)
	case tool == "rustfmt":
		home, _ := os.UserHomeDir()
		p.Setenv("RUSTUP_HOME", cmp.Or(os.Getenv("RUSTUP_HOME"), filepath.Join(home, ".rustup")))
		fallthrough
	default:
		p.UseTool(tool)
	}
}

// realTool is one row of the table, as the real program behaves.
type realTool struct {
	tool   string
	config files
	file   string
	// messy is formatted to tidy, but not in the folder gen if the config
	// excludes that.
	messy, tidy string
	excludes    bool
	// broken has a syntax error on line 3.
	broken string
}

const (
	messyJS, tidyJS = "import {a} from 'a'\nlet  b=1\n", "import { a } from \"a\";\nlet b = 1;\n"
	messyPy, tidyPy = "import os\nb=[1,2]\n", "import os\n\nb = [1, 2]\n"
	messyGo, tidyGo = "package a\nimport \"os\"\nvar  b=1\n", "package a\n\nimport \"os\"\n\nvar b = 1\n"
	brokenAssign    = "a = 1\n\nb = = 2\n"
)

// Each sample that can have an unused import has one, which has to stay.
var realTools = []realTool{
	{"gofmt", nil, "a.go", messyGo, tidyGo, false, "package a\n\nvar = \n"},
	{
		"gofumpt", files{"go.mod": "module a\n\ngo 1.22\n", ".golangci.yml": "formatters:\n  enable:\n    - gofumpt\n"},
		"a.go", "package a\n\nconst b = 0755\n", "package a\n\nconst b = 0o755\n", false, "package a\n\nvar = \n",
	},
	{
		"rustfmt", files{
			"Cargo.toml": "[workspace.package]\nedition = \"2021\"\n", "rustfmt.toml": "tab_spaces = 2\n",
			"src/Cargo.toml": "[package]\nname = \"a\"\nedition.workspace = true\n",
		},
		"a.rs", "mod other;\nasync fn a(){b().await;}\n", "mod other;\nasync fn a() {\n  b().await;\n}\n", false, "fn a() {\n\nlet = ;}\n",
	},
	{"prettier", files{".prettierrc": "{}\n", ".prettierignore": "gen\n"}, "a.ts", messyJS, tidyJS, true, brokenAssign},
	{"biome", files{"biome.json": `{"files":{"includes":["**","!gen"]}}`}, "a.ts", messyJS, tidyJS, true, brokenAssign},
	{"oxfmt", files{".oxfmtrc.json": `{"ignorePatterns":["gen"]}`}, "a.ts", messyJS, tidyJS, true, brokenAssign},
	{
		"deno", files{"deno.jsonc": "{ // tasks\n\"fmt\":{\"semiColons\":false,\"exclude\":[\"gen/\"],},}"},
		"a.ts", messyJS, strings.ReplaceAll(tidyJS, ";", ""), true, brokenAssign,
	},
	{
		"dprint", files{"dprint.json": `{"plugins":["./node_modules/@dprint/json/plugin.wasm"],"excludes":["gen"]}`},
		"a.json", "{\"a\":1}\n", "{ \"a\": 1 }\n", true, "{\n\n\"a\":,}\n",
	},
	{"ruff", files{"pyproject.toml": "[tool.ruff]\nfix = true\nexclude = [\"gen\"]\n"}, "a.py", messyPy, tidyPy, true, brokenAssign},
	{
		"black", files{"pyproject.toml": "[tool.black]\nexclude = 'build'\nextend-exclude = '''\n/(\n  gen # made\n)/\n'''\n"},
		"a.py", messyPy, tidyPy, true, brokenAssign,
	},
	{"yapf", files{".style.yapf": "[style]\nindent_width = 2\n"}, "a.py", "if a:\n    b=1\n", "if a:\n  b = 1\n", false, brokenAssign},
	{
		"clang-format", files{".clang-format": "IndentWidth: 8\n"},
		"a.c", "int a(){b();c();}\n", "int a() {\n        b();\n        c();\n}\n", false, "",
	},
	{
		"shfmt", files{".editorconfig": "[*.sh]\nindent_style = space\nindent_size = 2\nspace_redirects = true\n[gen/**]\nignore = true\n"},
		"a.sh", "if a;then\nb >c\nfi\n", "if a; then\n  b > c\nfi\n", true, "a\n\nb )\n",
	},
	{
		"stylua", files{"stylua.toml": "quote_style = \"ForceSingle\"\n", ".styluaignore": "gen\n"},
		"a.lua", "local a=\"b\"\n", "local a = 'b'\n", true, brokenAssign,
	},
	{"taplo", files{"taplo.toml": "exclude = [\"gen/**\"]\n"}, "a.toml", "a=[1,2]\n", "a = [1, 2]\n", true, brokenAssign},
	{"yamlfmt", files{".yamlfmt": "formatter:\n  indent: 4\n"}, "a.yaml", "a:\n b:   1\n", "a:\n    b: 1\n", false, "a: 1\nb: 2\nc: d: e\n"},
	{"tofu", nil, "a.tf", "a=1\nbcd=2\n", "a   = 1\nbcd = 2\n", false, brokenAssign},
	{"zig", nil, "a.zig", "const a=1;\n", "const a = 1;\n", false, "const a = 1;\n\nconst b = = 2;\n"},
	{"dart", nil, "a.dart", "var  a=1;\n", "var a = 1;\n", false, "var a = 1;\n\nvar b = = 2;\n"},
	{"gleam", nil, "a.gleam", "const  a=1\n", "const a = 1\n", false, "const a = 1\n\nconst b = = 2\n"},
	{"mix", files{".formatter.exs": "[line_length: 10]\n"}, "a.ex", "a=[1,2,3,4]\n", "a = [\n  1,\n  2,\n  3,\n  4\n]\n", false, brokenAssign},
}

func TestRealTools(t *testing.T) {
	for _, c := range realTools {
		t.Run(c.tool, func(t *testing.T) {
			p := newProject(t, c.config)
			p.install(c.tool)
			file, written := "src/"+c.file, "?? src/"+c.file
			if c.excludes {
				p.leaves("gen/"+c.file, c.messy)
				written = "?? gen/" + c.file + "\n" + written
			}
			if c.broken != "" {
				out := p.create(file, c.broken)
				p.holds(file, c.broken)
				if !strings.HasPrefix(told(out), file+":3 has a syntax error") || out.SystemMessage != "" {
					t.Errorf("the model is told %q and the user %q", told(out), out.SystemMessage)
				}
			}
			p.turns(file, c.messy, c.tidy)

			status := p.Git("status", "--short", "--untracked-files=all", "--ignored", "--", ":!node_modules", ":!.venv/bin")
			if status != written {
				t.Errorf("the project has gained other files:\n%s", status)
			}
		})
	}
}

func TestStyleComesFromTheCommandThatNamesTheTool(t *testing.T) {
	for name, text := range (files{
		"Makefile":                "fmt:\n\tshfmt -w -i 3 .\nrun:\n\tsed -i 5d log\n",
		".pre-commit-config.yaml": "repos:\n- repo: local\n  hooks:\n  - id: shfmt\n    args:\n    - -i\n    - '3'\n  - id: other\n    args: [-i, '5']\n",
	}) {
		p := newProject(t, files{name: text})
		p.install("shfmt")
		p.turns("a.sh", "if a;then\nb\nfi\n", "if a; then\n   b\nfi\n")
	}
}

func TestBrokenConfigIsTheUsersToHearOf(t *testing.T) {
	for _, c := range []struct{ tool, config, text, file, source string }{
		{"prettier", ".prettierrc", "{\n\n\"semi\": [,\n", "a.js", messyJS},
		{"prettier", "prettier.config.js", "\n\nmodule.exports = = {}\n", "a.js", messyJS},
		{"biome", "biome.json", "{\n\n\"nothing\": 1}\n", "a.js", messyJS},
		{"ruff", "ruff.toml", "\n\nline-length = = 1\n", "a.py", messyPy},
		{"rustfmt", "rustfmt.toml", "\n\nmax_width = = 1\n", "a.rs", "fn  a(){}\n"},
		{"clang-format", ".clang-format", "\n\nNothing: 1\n", "a.c", "int  a;\n"},
	} {
		t.Run(c.config, func(t *testing.T) {
			p := newProject(t, files{c.config: c.text})
			p.install(c.tool)
			out := p.create(c.file, c.source)
			p.holds(c.file, c.source)
			if told(out) != "" || !strings.Contains(out.SystemMessage, c.tool+" failed: ") {
				t.Errorf("the model is told %q and the user %q", told(out), out.SystemMessage)
			}
		})
	}
}
