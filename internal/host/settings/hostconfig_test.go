package settings_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"hookbelt/internal/config"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/host/settings"
)

const (
	id = "hookbelt@hookbelt"

	global, user   = "../.claude/.claude.json", "../.claude/settings.json"
	project, local = ".claude/settings.json", ".claude/settings.local.json"
	managed        = "../managed/managed-settings.json"
	dropIn         = "../managed/managed-settings.d/10-team.json"

	enabled = `"enabledPlugins":{"hookbelt@hookbelt":true}`
)

type files map[string]string

func enter(t *testing.T) *hooktest.Sandbox {
	t.Helper()
	s := hooktest.New(t)
	for _, name := range []string{"CLAUDECODE", "CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_PLUGIN_DIRS", "CLAUDE_CODE_PLUGIN_CACHE_DIR"} {
		s.Setenv(name, "")
	}
	s.Enter()
	return s
}

func load(s *hooktest.Sandbox, written files) *settings.Settings {
	for name, text := range written {
		s.Write(name, text)
	}
	return settings.Load(s.Project, filepath.Join(s.Home, "managed"))
}

// The expected values here and in TestBlocks are what Claude Code did.
func TestOptionPrecedence(t *testing.T) {
	s := enter(t)
	t.Setenv(config.WebhookEvents.Variable(), "shell")
	saved := func(text string) string {
		return `{"pluginConfigs":{"hookbelt@hookbelt":{"options":{"webhook_events":"` + text + `"}}}}`
	}
	env := func(text string) string { return `{"env":{"CLAUDE_PLUGIN_OPTION_WEBHOOK_EVENTS":"` + text + `"}}` }
	for _, step := range []struct{ file, text, want string }{
		{project, saved("ignored"), "shell"},
		{global, env("global"), "global"},
		{user, env("user"), "user"},
		{project, env("project"), "project"},
		{local, env("local"), "local"},
		{local, env("broken") + ",", "project"},
		{managed, env("managed"), "managed"},
		{dropIn, env("drop-in"), "drop-in"},
		{user, saved(""), "stops"},
		{user, saved("saved"), "saved"},
		{managed, saved("policy"), "policy"},
	} {
		if got := load(s, files{step.file: step.text}).Options(id)[config.WebhookEvents]; got.Text != step.want {
			t.Errorf("after %s in %s: got %q from %s, want %q", step.text, step.file, got.Text, got.Source(), step.want)
		}
	}
}

func TestOptionsForNamesTheSource(t *testing.T) {
	s := enter(t)
	load(s, files{user: "{\"pluginConfigs\":{\"hookbelt@hookbelt\":{\"options\":{\n\"ask_only\":true}}}}"})
	if v := settings.OptionsFor(s.Project)[config.AskOnly]; !v.On() || v.Source() != s.Path(user)+":2" {
		t.Errorf("got %q from %s", v.Text, v.Source())
	}
}

func TestBlocks(t *testing.T) {
	const off, on, only = `"disableAllHooks":true`, `"disableAllHooks":false`, `"allowManagedHooksOnly":true`
	for _, c := range []struct {
		keys files
		want string
	}{
		{files{project: off}, "disableAllHooks"},
		{files{project: `"DisableAllHooks":true`}, ""},
		{files{user: off, project: on}, "disableAllHooks"},
		{files{user: off, local: on}, ""},
		{files{project: off, managed: on}, ""},
		{files{project: off, managed: enabled}, ""},
		{files{managed: off + "," + enabled}, "disableAllHooks"},
		{files{managed: only}, "allowManagedHooksOnly"},
		{files{dropIn: only, user: enabled}, "allowManagedHooksOnly"},
		{files{managed: only + "," + enabled}, ""},
		{files{user: only}, ""},
		{files{user: `"env":{"CLAUDE_CODE_SIMPLE":1}`}, "CLAUDE_CODE_SIMPLE"},
		{files{project: `"env":{"CLAUDE_CODE_SIMPLE":"1"}`}, ""},
	} {
		written, got := files{}, ""
		for name, keys := range c.keys {
			written[name] = "{" + keys + "}"
		}
		for _, b := range load(enter(t), written).Blocks(id) {
			got += b.Key
		}
		if got != c.want {
			t.Errorf("%v: got %q, want %q", c.keys, got, c.want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	s := enter(t)
	for text, want := range map[string]string{
		"":                                   "",
		"\ufeff{\r\n\"model\": \"a\"\r\n}":   "",
		`{"hooks":{"Stop":[{"type":"x"}]}}`:  "",
		"{\r\n\"a\": 1,\r\n}":                "2: JSON allows no comma after the last item",
		"{\n// why\n}":                       "2: JSON allows no comments",
		"{\n\"a\": 1\n\"b\": 2}":             "3: not valid JSON",
		"{":                                  "1: not valid JSON",
		"[]":                                 "0: not the JSON object",
		"\xff\xfe{\x00}\x00":                 "0: not UTF-8",
		"{\n\"disableAllHooks\": \"yes\"}":   "2: disableAllHooks must be true or false",
		`{"PreToolUse":[{"hooks":[]}]}`:      `1: PreToolUse must stand inside "hooks"`,
		`{"hooks":{"PermissionRequest":{}}}`: "1: hooks.PermissionRequest must be a list",
		`{"hooks":{"PreToolUse":[{"hooks":[{"type":"command","command":"a","timeout":"5"}]}]}}`: `1: hooks.PreToolUse[0].hooks[0] has a value of the wrong type (string) for "timeout"`,
	} {
		got := ""
		if p := load(s, files{user: text}).Files[0].Broken; p != nil {
			got = fmt.Sprint(p.Line, ": ", p.Cause)
		}
		if !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestPluginIsTheCopyThatClaudeCodeRuns(t *testing.T) {
	s := enter(t)
	quoted := func(path string) string { text, _ := json.Marshal(path); return string(text) }
	copyIn := func(dir string) string {
		s.Write(filepath.Join(s.Home, dir, ".claude-plugin", "plugin.json"), `{"name":"hookbelt"}`)
		return filepath.Join(s.Home, dir)
	}
	forUser, forProject, inPlace, inline := copyIn(".claude/plugins/cache/1"), copyIn(".claude/plugins/cache/2"), copyIn("market/p"), copyIn("inline")
	records := func(project string) files {
		return files{"../.claude/plugins/installed_plugins.json": `{"plugins":{"hookbelt@hookbelt":[` +
			`{"installPath":` + quoted(forProject) + `,"projectPath":` + quoted(project) + `},{"installPath":` + quoted(forUser) + `}]}}`}
	}
	check := func(written files, want settings.Plugin) {
		t.Helper()
		if got, err := load(s, written).Plugin(""); got != want || err != nil {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
	installed := func(root string) settings.Plugin {
		return settings.Plugin{ID: id, Root: root, Origin: settings.Installed}
	}

	check(nil, settings.Plugin{ID: settings.InlineID, Origin: settings.Unrecorded})
	check(files{project: "{" + enabled + "}"}, settings.Plugin{ID: id, Origin: settings.Unrecorded})
	check(files{project: "{" + enabled + "}", "../.claude/plugins/known_marketplaces.json": "{}"}, settings.Plugin{ID: id, Origin: settings.Uninstalled})
	check(records(s.Temp), installed(forUser))
	check(records(s.Project), installed(forProject))
	check(files{
		"../.claude/plugins/known_marketplaces.json": `{"hookbelt":{"source":{"source":"directory"},"installLocation":` + quoted(filepath.Dir(inPlace)) + `}}`,
		"../market/.claude-plugin/marketplace.json":  `{"plugins":[{"name":"hookbelt","source":"./p"}]}`,
	}, installed(inPlace))

	t.Setenv("PATH", filepath.Join(inline, "bin"))
	check(nil, installed(inPlace))
	t.Setenv("CLAUDECODE", "1")
	check(nil, settings.Plugin{ID: settings.InlineID, Root: inline, Origin: settings.Inline})
	t.Setenv("PATH", filepath.Join(copyIn(".claude/hookbelt-plugin"), "bin"))
	check(nil, installed(inPlace))
	t.Setenv("PATH", filepath.Join(inline, "bin"))
	check(files{local: `{"enabledPlugins":{"hookbelt@inline":false}}`}, installed(inPlace))
}
