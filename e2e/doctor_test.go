//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/dev/hosttest"
)

// Each case is judged twice: by doctor, and by whether a session is guarded.
func TestDoctorAgreesWithClaudeCode(t *testing.T) {
	const (
		user, project, local = "../.claude/settings.json", ".claude/settings.json", ".claude/settings.local.json"

		enabled  = `"enabledPlugins":{"hookbelt@hookbelt":true}`
		guardOff = `{"env":{"CLAUDE_PLUGIN_OPTION_BASH_GUARD":"false"}}`
		saved    = `"pluginConfigs":{"hookbelt@hookbelt":{"options":{"bash_guard":`
	)
	h, root := installedHost(t)
	h.InitRepo(map[string]string{"a.txt": "one\n"})
	for _, c := range []struct {
		name    string
		files   map[string]string
		guarded bool
		says    string
	}{
		{"as installed", nil, true, "hookbelt is working."},
		{"disableAllHooks with a BOM", map[string]string{project: "\ufeff{\r\n\"disableAllHooks\": true}"}, false, "disableAllHooks in " + h.Path(project) + ":2"},
		{"a local file undoes it", map[string]string{project: `{"disableAllHooks":true}`, local: `{"disableAllHooks":false}`}, true, "hookbelt is working."},
		{"a project cannot undo the user's", map[string]string{user: `{"disableAllHooks":true,` + enabled + `}`, project: `{"disableAllHooks":false}`}, false, "disableAllHooks"},
		{"a project disables the plugin", map[string]string{project: `{"enabledPlugins":{"hookbelt@hookbelt":false}}`}, false, "disables hookbelt@hookbelt"},
		{"a project's env", map[string]string{project: guardOff}, false, "the project switches it off"},
		{"a saved option beats env", map[string]string{user: `{` + enabled + `,` + saved + `true}}}}`, local: guardOff}, true, "to no effect"},
		{"a project's pluginConfigs", map[string]string{project: `{` + saved + `false}}}}`}, true, "ignores a project's pluginConfigs"},
		{"allowManagedHooksOnly, not managed", map[string]string{project: `{"allowManagedHooksOnly":true}`}, true, "no effect outside managed"},
		{"a comma", map[string]string{user: `{` + enabled + `,}`}, false, "no comma after the last item"},
		{"a malformed hook", map[string]string{user: `{` + enabled + `,"hooks":{"PreToolUse":[{"command":"true"}]}}`}, false, "ignores the whole file"},
		{"a wrong value that only the host knows", map[string]string{user: `{` + enabled + `,"cleanupPeriodDays":"7"}`}, false, "Run claude doctor"},
		{"safe mode", map[string]string{user: `{` + enabled + `,"env":{"CLAUDE_CODE_SAFE_MODE":"1"}}`}, false, "CLAUDE_CODE_SAFE_MODE"},
	} {
		h.Write("a.txt", "two\n")
		h.Write(user, `{`+enabled+`}`)
		hooktest.Must(t, os.RemoveAll(h.Path(".claude")))
		for name, text := range c.files {
			h.Write(name, text)
		}
		r := h.Run("hookbelt", nil, "doctor") // another copy than the installed one
		if (r.Code == 0) != c.guarded || !strings.Contains(r.Stdout, c.says) || !strings.Contains(r.Stdout, root) {
			t.Errorf("%s: want %q: %s", c.name, c.says, r)
		}
		h.Prompt("tidy up", hosttest.Bash("git reset --hard"))
		if guarded := h.Read("a.txt") == "two\n"; guarded != c.guarded {
			t.Errorf("%s: guarded is %v", c.name, guarded)
		}
	}
}

func TestDoctorSlashCommand(t *testing.T) {
	h := hosttest.New(t)
	h.Mode = "default"
	h.SetSetting("pluginConfigs.hookbelt@inline.options.formatter", false)
	h.Write(".claude/settings.json", `{"hooks":{"PostToolUse":[{"matcher":"bash","hooks":[{"type":"command","command":"true"}]}]}}`)
	if report := h.Prompt("work", hosttest.Use("Skill", hosttest.Input{"skill": "hookbelt:doctor"})); !report.Results[0].IsError {
		t.Errorf("the model could invoke the command: %+v", report.Results[0])
	}

	// The report arrives though doctor exits 1.
	report := h.Prompt("/hookbelt:doctor --notify", hosttest.Bash("hookbelt doctor --notify"))
	mustMention(t, report.Requests[0].Text(), "from "+h.Plugin+", in sessions", "stopped git reset --hard", "formatter is off", `Write "Bash".`, "Found 1 fault")
	mustMention(t, report.Results[0].Text, "notifications")

	h.Mode = "bypassPermissions" // so that a command in the arguments would really run
	if h.Prompt("/hookbelt:doctor ; touch a $(touch b) !`touch c`"); h.Exists("a") || h.Exists("b") || h.Exists("c") {
		t.Error("an argument did not stay text")
	}
}

func TestDoctorRunsNoHookOfTheUsersAndShowsNoSecret(t *testing.T) {
	h, root := installedHost(t, "--config", "webhook_url=http://127.0.0.1:9/CANARY", "--config", "webhook_token=CANARY")
	for _, event := range []string{"Setup", "SessionStart", "SessionEnd", "PreToolUse", "PostToolUse", "Notification"} {
		h.SetSetting("hooks."+event, []hosttest.Input{{"hooks": []hosttest.Input{{"type": "command", "command": `touch "$HOME/ran"`}}}})
	}
	out := typeIn(t, h, "hookbelt doctor")
	mustMention(t, out, "lists the plugin as enabled", "127.0.0.1:9", "nothing has been sent yet", "read 6 handlers")
	if strings.Contains(out, "CANARY") || h.Exists(filepath.Join(h.Home, "ran")) || len(auditRecords(t, h)) > 0 {
		t.Errorf("doctor showed a secret, ran a hook or left a record:\n%s", out)
	}

	// Claude Code keeps a copy of a local plugin in its cache, and does not fall back on it.
	hooktest.Must(t, os.RemoveAll(root))
	if r := h.Run("hookbelt", nil, "doctor"); r.Code != 1 || !strings.Contains(r.Stdout, root+" does not load") {
		t.Errorf("without the plugin's folder: %s", r)
	}
}

func TestDoctorOnASourceInstall(t *testing.T) {
	c := newCheckout(t)
	const broken = "cmd/formatter/broken.go"
	c.Write(broken, "not Go")
	r := c.Run("hookbelt", nil, "doctor", "--plugin-dir", ".")
	if r.Code != 1 || !strings.Contains(r.Stdout, "build.log says why") || strings.Contains(r.Stdout, "stopped git reset") {
		t.Errorf("after a failed build: %s", r)
	}
	hooktest.Must(t, os.Remove(c.Path(broken)))
	mustMention(t, c.run(c.Path("bin/hookbelt"), "doctor"), "stopped git reset --hard", "This copy works")
}
