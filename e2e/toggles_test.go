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

// TestEachToggleSwitchesOffItsHookAlone runs one interactive session that gives
// every hook something to do: with all of them on, and then without each.
func TestEachToggleSwitchesOffItsHookAlone(t *testing.T) {
	for _, off := range []config.Option{
		{Key: "nothing"}, config.BashGuard, config.FileGuard, config.MaskSecrets, config.Undo, config.Formatter, config.Notifier,
		config.Direnv, config.CompactContext, config.AuditLog, config.ApprovePlans,
	} {
		t.Run(off.Key, func(t *testing.T) {
			h := busyHost(t)
			h.SetOption(config.ApprovePlans, "true")
			if off.Default != "" {
				h.SetOption(off, "false")
			}
			term := busySession(h)
			if off == config.ApprovePlans {
				term.WaitFor("Would you like to proceed?")
			} else {
				term.WaitFor("The plan is approved.")
			}
			for option, worked := range hooksAtWork(h, term) {
				if worked == (option == off) {
					t.Errorf("%s at work: %t. Results: %+v", option.Key, worked, term.Report().Results)
				}
			}
		})
	}
}

func busyHost(t *testing.T) *hosttest.Host {
	t.Helper()
	h := hosttest.New(t)
	h.UseTool("gofmt")
	h.InitRepo(map[string]string{"app.js": "saved\n", "go.mod": "module a\n", ".gitignore": ".env\n", ".envrc": "export FROM_ENVRC=loaded\n"})
	for _, name := range []string{"app.js", "notes.txt", ".env"} {
		h.Write(name, "unsaved\n")
	}
	mustSucceed(t, h.Sandbox, h.Command(h.UseTool("direnv"), "allow"))
	h.Write(filepath.Join(h.Home, ".bashrc"), "export PATH='"+h.Getenv("PATH")+"'\n") // a login shell may reset it
	h.Setenv("SSH_CONNECTION", "192.0.2.1 1 192.0.2.2 22")                            // alerts stay off the developer's desktop
	h.Setenv("DEPLOY_TOKEN", inVariable)
	h.Setenv("TERM_PROGRAM", "WarpTerminal")
	// An ask would open a dialog, and a deny lets the session go on.
	h.Write(filepath.Join(h.ConfigDir, "hookbelt.toml"),
		"guard.rules.'git.discard' = 'deny'\nnotify.min_turn_seconds = 0\ncontext.text = 'A pinned note.'\n")
	return h
}

// busySession goes on to a second turn, by when the first one's hooks have all run.
func busySession(h *hosttest.Host) *hosttest.Terminal {
	full := hosttest.Bash("echo $FROM_ENVRC")
	full.InputTokens = hosttest.FullContext
	term := h.Interactive("work",
		hosttest.Bash("git restore app.js"),
		hosttest.Bash("echo more > .env"),
		hosttest.Bash("rm notes.txt"),
		hosttest.Write(h.Path("main.go"), "package   main\n"),
		hosttest.Bash("echo $FROM_ENVRC"),
		hosttest.Bash("echo $DEPLOY_TOKEN"),
		full,
		hosttest.Say("The first turn is over."),
		hosttest.Use("EnterPlanMode", nil),
		hosttest.Write(hosttest.PlanFile, "# Plan\n"),
		hosttest.Use("ExitPlanMode", nil),
		hosttest.Say("The plan is approved."),
	)
	term.WaitFor("The first turn is over.")
	term.Submit("now plan")
	return term
}

func hooksAtWork(h *hosttest.Host, term *hosttest.Terminal) map[config.Option]bool {
	r := term.Report()
	cli := func(args ...string) string {
		return h.Exec(h.Command(filepath.Join(h.Plugin, "bin", "hookbelt"), args...)).Stdout
	}
	return map[config.Option]bool{
		config.BashGuard:      h.Read("app.js") == "unsaved\n",
		config.FileGuard:      h.Read(".env") == "unsaved\n",
		config.MaskSecrets:    r.Results[5].Text == "[redacted:DEPLOY_TOKEN]",
		config.Undo:           strings.Contains(cli("undo", "--list"), "notes.txt"),
		config.Formatter:      h.Read("main.go") == "package main\n",
		config.Notifier:       strings.Contains(term.Raw(), "\x1b]777;notify;"),
		config.Direnv:         r.Results[4].Text == "loaded",
		config.CompactContext: strings.Contains(r.Last().Text(), "A pinned note."),
		config.AuditLog:       strings.Contains(cli("log"), "app.js"),
		config.ApprovePlans:   r.Unused == 0,
	}
}

func TestABrokenGuardBlocksItsCalls(t *testing.T) {
	h := hosttest.New(t, "bash-guard", "file-guard")
	hooktest.Must(t, os.Remove(filepath.Join(h.Plugin, "libexec", "bash-guard")))
	h.Write(filepath.Join(h.Plugin, "libexec", "file-guard"), "#!/bin/sh\nkill -KILL $$\n")
	r := h.Prompt("go", hosttest.Bash("touch a.txt"), hosttest.Write(h.Path("b.txt"), "b\n"))
	if !r.Results[0].IsError || !r.Results[1].IsError || h.Exists("a.txt") || h.Exists("b.txt") {
		t.Errorf("results: %+v", r.Results)
	}
}
