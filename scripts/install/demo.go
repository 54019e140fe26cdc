package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"hookbelt/internal/dev/release"
	"hookbelt/internal/host/hook"
	"hookbelt/internal/host/toolcall"
	"hookbelt/internal/sys/git"
)

// demo is a scratch repository in which the new guards judge calls. No call is
// run, and the guards' state and settings are scratch too.
type demo struct {
	plugin, scratch, project string
}

// demonstrate shows the guards at work, and fails if one misjudges, so that a
// broken build never replaces a working one.
func demonstrate(plugin string) error {
	if _, err := exec.LookPath("git"); err != nil {
		fmt.Println("\ngit is not on the PATH. The guards need it to tell saved work from unsaved.")
		return nil
	}
	scratch, err := os.MkdirTemp("", "hookbelt-demo-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	d := demo{plugin, scratch, filepath.Join(scratch, "project")}
	if err := d.makeRepository(); err != nil {
		return fmt.Errorf("make a scratch repository: %w", err)
	}

	fmt.Println("\nThe guards, in a scratch repository with everything committed:")
	reset := toolcall.Call{Tool: toolcall.BashTool, Command: "git reset --hard"}
	for _, step := range []func() error{
		func() error { return d.show("pass", reset) },
		func() error {
			return d.show("pass", toolcall.Call{Tool: toolcall.BashTool, Command: "rm -rf node_modules"})
		},
		func() error { fmt.Println("After an edit to app.js:"); return d.write("app.js", "edited\n") },
		func() error { return d.show("ask", reset) },
		func() error {
			return d.show("deny", toolcall.Call{Tool: toolcall.WriteTool, Path: filepath.Join(d.project, ".env")})
		},
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (d demo) makeRepository() error {
	for name, text := range map[string]string{
		"app.js": "saved\n", ".gitignore": ".env\nnode_modules\n", ".env": "TOKEN=example\n", "node_modules/a/index.js": "",
	} {
		if err := d.write(name, text); err != nil {
			return err
		}
	}
	// The user's own git hooks and signing key stay out of it.
	settings := []string{"-c", "user.name=Demo", "-c", "user.email=demo@example.com", "-c", "commit.gpgsign=false", "-c", "core.hooksPath=" + d.scratch}
	for _, args := range [][]string{{"init"}, {"add", "--force", "app.js", ".gitignore"}, {"commit", "--message=Start"}} {
		if _, err := git.Run(context.Background(), d.project, slices.Concat(settings, args)...); err != nil {
			return err
		}
	}
	return nil
}

func (d demo) write(name, text string) error {
	path := filepath.Join(d.project, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}

func (d demo) show(want string, call toolcall.Call) error {
	guard, title := "bash-guard", call.Command
	if call.Path != "" {
		guard, title = "file-guard", call.Tool+" "+filepath.Base(call.Path)
	}
	answer, err := d.ask(guard, call)
	if err != nil {
		return fmt.Errorf("run %s: %w", guard, err)
	}
	fmt.Printf("  %-5s %s\n", answer.PermissionDecision, title)
	for line := range strings.Lines(answer.Reason) {
		fmt.Println("       ", strings.TrimSpace(line))
	}
	if answer.PermissionDecision != want {
		return fmt.Errorf("%s should have answered %s, so this build was not installed", guard, want)
	}
	return nil
}

func (d demo) ask(guard string, call toolcall.Call) (*hook.Specific, error) {
	in := hook.Sample(hook.PreToolUse, call)
	in.SessionID, in.ToolUseID, in.Cwd = "demo", "demo", d.project
	payload, _ := json.Marshal(in) // plain strings cannot fail
	cmd := exec.Command(filepath.Join(d.plugin, release.Native().BinaryPath(guard)))
	cmd.Dir, cmd.Stdin, cmd.Stderr = d.project, bytes.NewReader(payload), os.Stderr
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "CLAUDE_") })
	cmd.Env = append(cmd.Env, "CLAUDE_CONFIG_DIR="+filepath.Join(d.scratch, "config"))
	text, err := cmd.Output()
	out := hook.Output{Specific: &hook.Specific{PermissionDecision: "pass"}}
	if err == nil && len(text) > 0 {
		err = json.Unmarshal(text, &out)
	}
	return out.Specific, err
}
