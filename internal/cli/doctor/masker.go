package doctor

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"hookbelt/internal/host/hook"
	"hookbelt/internal/host/toolcall"
	"hookbelt/internal/sys/platform"
)

// labSecret is the value in the scratch project's .env.
const labSecret = "made-up-" + "7Hq2Lw9Xk4"

func (l *lab) tryMasker(ctx context.Context) error {
	in := hook.Sample(hook.PostToolUse, toolcall.Call{Tool: "mcp__logs__tail"})
	in.ToolResponse = json.RawMessage(`"signing in with ` + labSecret + `"`)
	out, err := l.fire(ctx, "formatter", in)
	masked := out.Specific != nil && out.Specific.UpdatedOutput != nil && isMasked(string(*out.Specific.UpdatedOutput))
	if err := expect(err, masked, "it left a secret in a call's output"); err != nil {
		return err
	}
	_, err = l.fire(ctx, "formatter", hook.Input{Event: hook.SessionStart, Source: hook.Startup})
	if err := expect(err, holds(l.envFile(), "masker"), "it wrote nothing for the session's shell"); err != nil {
		return err
	}
	shell := cmp.Or(findShell("bash"), findShell("zsh"))
	if shell == "" || platform.Is(platform.Windows) {
		return nil // the guard relies on no trap there
	}
	output, err := l.fail(ctx, shell)
	return expect(err, isMasked(output), "it left a secret in the output of a command that failed"+quoted(output))
}

func findShell(name string) string {
	path, _ := exec.LookPath(name)
	return path
}

func isMasked(text string) bool {
	return strings.Contains(text, "signing in with [redacted") && !strings.Contains(text, labSecret)
}

// fail runs a command that shows the secret and fails, as Claude Code would, and returns its output.
func (l *lab) fail(ctx context.Context, shell string) (string, error) {
	output, err := os.OpenFile(filepath.Join(l.dir, "trial.output"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return "", err
	}
	defer func() { _ = output.Close() }()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, shell, "-c", `. "$CLAUDE_ENV_FILE"; echo "signing in with `+labSecret+`"; exit 1`)
	cmd.Dir, cmd.Env, cmd.Stdout = l.project, l.environ(), output
	_ = cmd.Run() // it is meant to fail
	text, err := os.ReadFile(output.Name())
	return string(text), err
}
