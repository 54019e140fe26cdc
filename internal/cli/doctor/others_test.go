//go:build unix

package doctor

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/host/settings"
)

// checkHook wants the text in the findings on one hook, or none for "".
func checkHook(t *testing.T, s *hooktest.Sandbox, event, matcher, handler, want string) {
	t.Helper()
	s.Write(".claude/settings.json", fmt.Sprintf(`{"hooks":{%q:[{"matcher":%q,"hooks":[%s]}]}}`, event, matcher, handler))
	e := &exam{Request: Request{Project: s.Project}, host: settings.Load(s.Project, s.Temp)}
	e.section("")
	e.checkOtherHooks()
	got := ""
	for _, f := range e.report.Sections[0].Findings {
		if f.Remedy != "" {
			got += fmt.Sprintln(f.Text, f.Level, f.Remedy)
		}
	}
	if !strings.Contains(got, want) || want == "" && got != "" {
		t.Errorf("%s %q %s:\n got %q\nwant %q", event, matcher, handler, got, want)
	}
}

func TestEventsAndMatchers(t *testing.T) {
	s := hooktest.New(t)
	s.Enter()
	for _, c := range [][3]string{
		{"PreToolUse", "bash", `fault Write "Bash".`},
		{"PostToolUse", "Edit|write", `fault Write "Write".`},
		{"PostToolUse", "Edit, web_fetch", `fault Write "WebFetch".`},
		{"PreToolUse", "Bsah", `warning Write "Bash".`},
		{"PreToolUse", "^(edit|write)$", "letter case counts fault"},
		{"PreToolUse", "^(Bash|edit)$", `fault Spell it as in "Edit".`},
		{"PreToolUse", "Bash(git commit:*)", `fault Match on "Bash"`},
		{"PreToolUse", "mcp__github", `fault Write "mcp__github__.*".`},
		{"PostToolUse", "*.ts", "not a regular expression"},
		{"SessionStart", "Compact", `fault Write "compact".`},
		{"SessionStart", "Bash", "not about a tool fault"},
		{"Stop", "Bash", "ignores a matcher warning"},
		{"preToolUse", "", `fault Write "PreToolUse".`},
		{"PreToolsUse", "", `fault Write "PreToolUse".`},
		{"BeforeCommit", "", "unknown event fault"},

		{"PreToolUse", "*", ""},
		{"PreToolUse", "Edit|MultiEdit|Write", ""},
		{"PreToolUse", "Bash|bash", ""},
		{"PreToolUse", "ANewTool", ""},
		{"PreToolUse", "Notebook.*", ""},
		{"PreToolUse", "Task(Create|Update)", ""},
		{"PreToolUse", "mcp__fs__write_file", ""},
		{"PreToolUse", ".*write.*", ""},
		{"PreToolUse", "Bash|mcp__fs__(write|edit)", ""},
		{"PreToolUse", "^(?!Read).*", ""},
		{"Stop", ".*", ""},
		{"Notification", "agent_completed", ""},
		{"SubagentStop", "bash", ""},
	} {
		checkHook(t, s, c[0], c[1], `{"type":"command","command":"true"}`, c[2])
	}
}

func TestHandlers(t *testing.T) {
	s := hooktest.New(t)
	s.Enter()
	for _, c := range [][3]string{
		{"Stop", `{"type":"command","command":"true","if":"Bash(git *)"}`, "Stop is not about a tool fault"},
		{"PostToolUseFailure", `{"type":"command","command":"true","if":"Bash(git *)"}`, ""},
		{"Stop", `{"type":"command","command":"true","timeout":30000}`, "not milliseconds"},
		{"Stop", `{"command":"true"}`, `needs a "type"`},
		{"Stop", `{"type":"prompt","prompt":"Done? $ARGUMENTS"}`, ""},
		{"Stop", `{"type":"command","command":"${CLAUDE_PROJECT_DIR}/gone","args":[]}`, s.Path("gone") + ", which is missing"},
		{"Stop", `{"type":"command","command":"Get-Date","shell":"powershell"}`, ""},
	} {
		checkHook(t, s, c[0], "", c[1], c[2])
	}
	checkHook(t, s, "PreToolUse", "", `],"if":"Bash(git *)"},{"hooks":[`, "beside its matcher")
}

func TestCommands(t *testing.T) {
	s := hooktest.NewNamed(t, "my home")
	s.Enter()
	s.Write("hooks/good.sh", "#!/bin/sh\n# Not $TOOL_INPUT.\nTOOL_NAME=$(cat)\necho $TOOL_NAME\n")
	s.Write("hooks/crlf.sh", "#!/bin/sh\r\n")
	s.Write("hooks/guide.sh", "#!/bin/sh\ngofmt -w ${CLAUDE_FILE_PATHS}\n")
	hooktest.Must(t, os.Chmod(s.Write("hooks/plain.sh", "#!/bin/sh\n"), 0o644))
	for command, want := range map[string]string{
		`"$CLAUDE_PROJECT_DIR"/hooks/gone.sh`:           "gone.sh, which is missing",
		`$CLAUDE_PROJECT_DIR/hooks/good.sh`:             "my, which is missing",
		`cat | ~/gone.sh "$1"`:                          "my home/gone.sh, which is missing",
		`cd hooks && A=1 sh gone.sh`:                    "hooks/gone.sh, which is missing",
		`uv run hooks/gone.py`:                          "gone.py, which is missing",
		`env A=1 bash -e hooks/gone.sh`:                 "gone.sh, which is missing",
		`python3 -u "${CLAUDE_PROJECT_DIR:-.}/gone.py"`: "gone.py, which is missing",
		`source hooks/gone.sh`:                          "gone.sh, which is missing",
		`${CLAUDE_PLUGIN_ROOT}/a.sh`:                    "a plugin's hooks alone fault",
		`echo "a`:                                       "not valid shell",
		`sh -ec 'cat > a.sh'`:                           "",
		`hooks/plain.sh || true`:                        "not executable fault",
		`hooks/crlf.sh`:                                 "CRLF",
		`hooks/guide.sh`:                                "uses $CLAUDE_FILE_PATHS",
		`echo "$TOOL_INPUT_FILE_PATH"`:                  "$TOOL_INPUT_FILE_PATH, which Claude Code does not set fault",
		`no-such-program --token=secret`:                `"no-such-program", which is not on the PATH warning`,
		`"${CLAUDE_PROJECT_DIR}/hooks/good.sh" -x`:      "",
		`sh hooks/plain.sh`:                             "",
		`cd hooks; exec ./good.sh`:                      "",
		`[ -x hooks/gone.sh ] && hooks/gone.sh`:         "",
		`hooks/good.sh || hooks/gone.sh`:                "",
		`"$(git rev-parse --show-toplevel)"/x.sh`:       "",
		`cd "$DIR" && ./gone.sh`:                        "",
		`sh -c 'echo a.b'`:                              "",
		`cat >> ~/new.log`:                              "",
		`export A=1; hooks/good.sh`:                     "",
	} {
		quoted, _ := json.Marshal(command)
		checkHook(t, s, "PostToolUse", "", `{"type":"command","command":`+string(quoted)+`}`, want)
	}
}
