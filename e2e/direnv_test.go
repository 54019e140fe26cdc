//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hookbelt/internal/config"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/dev/hosttest"
)

// direnvHost has a project with an .envrc at its root and in a/, each of which
// logs its evaluations, and a user whose own cd function announces itself.
func direnvHost(t *testing.T, shell string) *hosttest.Host {
	t.Helper()
	h := hosttest.New(t, "direnv-reloader")
	h.UseTool("direnv")
	h.Setenv("SHELL", hooktest.Tool(t, shell))
	// A login shell may reset PATH.
	h.Write(filepath.Join(h.Home, "."+shell+"rc"), "export PATH='"+h.Getenv("PATH")+"'\n"+`cd() { builtin cd "$@" && printf 'mine '; }`+"\n")
	h.InitRepo(map[string]string{
		".envrc":       "echo root >>\"$TMPDIR/evaluations\"\nexport WHERE=root\ndotenv vars\n",
		"vars":         "VALUE=1\n",
		"a/.envrc":     "echo a >>\"$TMPDIR/evaluations\"\nexport WHERE=a\nPATH_add bin\n",
		"a/bin/only-a": "#!/bin/sh\necho tool\n",
		"b/.envrc":     "export WHERE=b\n",
	})
	for _, dir := range []string{".", "a"} {
		if r := h.Exec(h.Command(hooktest.Tool(t, "direnv"), "allow", dir)); r.Code != 0 {
			t.Fatal(r)
		}
	}
	return h
}

const direnvShow = `echo "[${WHERE-}${VALUE-}]"`

func TestDirenvFollowsTheSession(t *testing.T) {
	for _, shell := range []string{"bash", "zsh"} {
		t.Run(shell, func(t *testing.T) {
			h := direnvHost(t, shell)
			edited := hosttest.Bash(direnvShow)
			edited.Before = func() { _ = os.WriteFile(h.Path("vars"), []byte("VALUE=2\n"), 0o644) }
			steps := []struct {
				turn hosttest.Turn
				want string
			}{
				{hosttest.Bash(direnvShow), "[root1]"},
				{hosttest.Bash("cd a && only-a && " + direnvShow), "mine tool\n[a]"},
				{hosttest.Bash("only-a; " + direnvShow), "tool\n[a]"},
				{hosttest.Bash("(cd / && " + direnvShow + "); cd ..; command -v only-a; " + direnvShow), "mine []\nmine [root1]"},
				{edited, "[root2]"},
				{hosttest.Bash("cd b >/dev/null"), "hookbelt direnv: " + h.Path("b/.envrc") + " is blocked, so commands run without its " +
					"environment. Ask the user to review it and run `direnv allow '" + h.Path("b") + "'`."},
				{hosttest.Bash(direnvShow), "[]"},
				{hosttest.Bash("direnv allow && " + direnvShow), "[b]"},
				{hosttest.Bash(direnvShow), "[b]"},
			}
			var script []hosttest.Turn
			for _, step := range steps {
				script = append(script, step.turn)
			}
			for i, result := range h.Prompt("go", script...).Results {
				if result.Text != steps[i].want || result.IsError {
					t.Errorf("%s\n got %q\nwant %q", result.Input["command"], result.Text, steps[i].want)
				}
			}
			if got := h.Read(filepath.Join(h.Temp, "evaluations")); got != "root\na\nroot\n" {
				t.Errorf("the evaluations were %q", got)
			}
			if left, _ := os.ReadDir(filepath.Join(h.ConfigDir, "hookbelt", "direnv")); len(left) > 0 {
				t.Errorf("the cache outlived the session: %v", left)
			}
		})
	}
}

func TestDirenvInSubagentsWorktreesAndResumes(t *testing.T) {
	h := direnvHost(t, "bash")
	h.Write(filepath.Join(h.Home, ".config/direnv/direnv.toml"), "[whitelist]\nprefix = ['"+h.Path(".claude/worktrees")+"']\n")
	expect := func(when string, r *hosttest.Report, want ...string) {
		t.Helper()
		var got []string
		for _, result := range r.Results {
			if result.Tool == "Bash" {
				got = append(got, result.Text)
			}
		}
		if strings.Join(got, " ") != strings.Join(want, " ") {
			t.Errorf("%s: got %q, want %q", when, got, want)
		}
	}
	show := hosttest.Bash(direnvShow)
	expect("in a subagent", h.Prompt("go", hosttest.Agent("look"), show, hosttest.Say("seen")), "[root1]")

	h.Write("vars", "VALUE=2\n")
	h.Resume("/compact")
	expect("resumed", h.Resume("again", show), "[root2]")

	plugin := h.Plugin
	h.Plugin = ""
	expect("resumed without the plugin", h.Resume("again", show), "[]")
	h.Plugin = plugin

	// The worktree has the committed value.
	expect("in a worktree", h.Prompt("go", show, hosttest.Use("EnterWorktree", hosttest.Input{"name": "w"}), show), "[root2]", "[root1]")

	h.SetOption(config.Direnv, "false")
	expect("resumed with the option off", h.Resume("again", show), "[]")
}
