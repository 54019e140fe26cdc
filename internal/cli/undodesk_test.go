//go:build unix

package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/host/hook"
)

// undoDesk plays Claude Code and the user: it runs commands between the real
// hooks, and types hookbelt's commands.
type undoDesk struct {
	*hooktest.Sandbox
	t testing.TB
	// cwd is where the user types, and session is that of the next calls.
	cwd, session string
	calls        int
}

const otherSession = "bbbb2222-0000-4000-8000-000000000000"

func newUndoDesk(t *testing.T) *undoDesk {
	t.Parallel()
	return deskFor(t)
}

func deskFor(t testing.TB) *undoDesk {
	s := hooktest.New(t)
	s.PrependPath(filepath.Dir(hooktest.Binary(t, "hookbelt")))
	return &undoDesk{Sandbox: s, t: t, cwd: s.Project, session: hooktest.SessionID}
}

// sh runs a command outside any call.
func (d *undoDesk) sh(command string) {
	d.t.Helper()
	if r := d.Exec(d.Command("sh", "-ec", command)); r.Code != 0 {
		d.t.Fatalf("%s: %s", command, r)
	}
}

func (d *undoDesk) payload(name, command string) hooktest.Payload {
	return d.Payload(name).With("session_id", d.session).With("cwd", d.Project).
		With("tool_use_id", "call"+strconv.Itoa(d.calls)).With("tool_input.command", command)
}

// begin runs the hook before a call. Alone, it is a call that is declined or killed.
func (d *undoDesk) begin(command string) (verdict string) {
	d.t.Helper()
	d.calls++
	verdict, reason := hooktest.Verdict(d.Hook("bash-guard", d.payload("PreToolUse-Bash", command)))
	if verdict == "deny" {
		d.t.Fatalf("%s is denied: %s", command, reason)
	}
	return verdict
}

// call runs a command as the model would, with any ask approved, and returns the newest entry's ID.
func (d *undoDesk) call(command string) string {
	d.t.Helper()
	d.begin(command)
	d.sh(command)
	d.Hook("formatter", d.payload("PostToolUse-Bash", command))
	return d.newest()
}

func (d *undoDesk) newest() string {
	d.t.Helper()
	return gjson.Get(d.Run("hookbelt", nil, "undo", "--list", "--json", "--limit", "1").Stdout, "0.id").Str
}

// prompt begins a turn.
func (d *undoDesk) prompt() {
	d.t.Helper()
	d.Hook("undo-net", d.Payload("UserPromptSubmit").With("session_id", d.session).With("cwd", d.Project))
}

// undo checks the exit code and that the output holds a text, and returns the output.
func (d *undoDesk) undo(code int, text string, args ...string) string {
	d.t.Helper()
	cmd := d.Command(hooktest.Binary(d.t, "hookbelt"), append([]string{"undo"}, args...)...)
	cmd.Dir = d.cwd
	return d.expect(d.Exec(cmd), code, text)
}

func (d *undoDesk) expect(r hooktest.Result, code int, text string) string {
	d.t.Helper()
	if r.Code != code || !strings.Contains(r.Stdout+r.Stderr, text) {
		d.t.Fatalf("want exit %d and %q, got %s", code, text, r)
	}
	return r.Stdout + r.Stderr
}

// offered is the command that an output gives for a purpose.
func (d *undoDesk) offered(out, purpose string) string {
	d.t.Helper()
	found := regexp.MustCompile(regexp.QuoteMeta(purpose) + `.*?: (/?hookbelt[ :]undo.*)`).FindStringSubmatch(out)
	if found == nil {
		d.t.Fatalf("no command follows %q in:\n%s", purpose, out)
	}
	return found[1]
}

// follow types such a command into a shell, and checks it as undo does.
func (d *undoDesk) follow(out, purpose string, code int, text string) string {
	d.t.Helper()
	cmd := d.Command("bash", "-c", d.offered(out, purpose))
	cmd.Dir = d.cwd
	return d.expect(d.Exec(cmd), code, text)
}

// slash types a slash command in the desk's session.
func (d *undoDesk) slash(typed string) hook.Output {
	d.t.Helper()
	payload := d.Payload("UserPromptSubmit").With("hook_event_name", hook.UserPromptExpansion).
		With("session_id", d.session).With("cwd", d.cwd).With("prompt", typed)
	return d.Answer(d.Run("hookbelt", payload, "undo", "--hook"))
}

// want takes pairs of name and text. An empty text stands for no file.
func (d *undoDesk) want(pairs ...string) {
	d.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if text, _ := os.ReadFile(d.Path(pair[0])); string(text) != pair[1] {
			d.t.Fatalf("%s is %q, want %q", pair[0], text, pair[1])
		}
	}
}

// matches checks that each pattern matches somewhere. ^ and $ stand for the ends of a line.
func matches(t *testing.T, out string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(out) {
			t.Errorf("nothing matches %s in:\n%s", pattern, out)
		}
	}
}

func lacks(t *testing.T, out string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(out, text) {
			t.Errorf("%q is in:\n%s", text, out)
		}
	}
}
