//go:build unix

package undo_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/config"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/undo"
)

// A session drives the real guards as Claude Code does.
type session struct {
	*hooktest.Sandbox
	t     testing.TB
	calls int
}

func newSession(t testing.TB) *session { return &session{Sandbox: hooktest.New(t), t: t} }

func (s *session) payload(name string) hooktest.Payload {
	return s.Payload(name).With("tool_use_id", fmt.Sprint("toolu_", s.calls))
}

func (s *session) pre(command string) hooktest.Payload {
	s.calls++
	return s.payload("PreToolUse-Bash").With("tool_input.command", command)
}

// judge shows a command to the guard and does not run it.
func (s *session) judge(command string) (verdict, reason string) {
	s.t.Helper()
	return hooktest.Verdict(s.Hook("bash-guard", s.pre(command)))
}

func (s *session) wantVerdict(command, want, text string) {
	s.t.Helper()
	if verdict, reason := s.judge(command); verdict != want || !strings.Contains(reason, text) {
		s.t.Errorf("%s: got %s %q, want %s %q", command, verdict, reason, want, text)
	}
}

// agent makes a whole call, with an ask approved. The command really runs, so
// it must be able to reach only the sandbox.
func (s *session) agent(command string) (ran bool) {
	s.t.Helper()
	if verdict, _ := s.judge(command); verdict == "deny" {
		return false
	}
	event := "PostToolUse-Bash"
	if s.Exec(s.Command("bash", "-c", command)).Code != 0 {
		event = "PostToolUseFailure-Bash"
	}
	s.Hook("formatter", s.payload(event).With("tool_input.command", command))
	return true
}

// user runs a command that no hook sees.
func (s *session) user(command string) {
	s.t.Helper()
	if r := s.Exec(s.Command("bash", "-ec", command)); r.Code != 0 {
		s.t.Fatalf("%s: %s", command, r)
	}
}

func (s *session) undo(args ...string) string {
	s.t.Helper()
	r := s.Run("hookbelt", nil, append([]string{"undo"}, args...)...)
	if r.Code != 0 {
		s.t.Fatalf("hookbelt undo %q: %s", args, r)
	}
	return r.Stdout
}

func (s *session) entries() []*undo.Entry {
	s.t.Helper()
	s.t.Setenv("CLAUDE_CONFIG_DIR", s.ConfigDir)
	return undo.WholeEntries(s.t)
}

func (s *session) configure(toml string) { s.Write(s.ConfigDir+"/hookbelt.toml", toml) }

// newProject has a file of every standing with git.
func newProject(t testing.TB) *session {
	s := newSession(t)
	s.InitRepo(map[string]string{"src/clean.txt": "1", "src/edited.txt": "1", ".gitignore": "data/\nnode_modules/\n*.log\n"})
	for _, name := range []string{"src/edited.txt", "notes.txt", "drafts/idea.md", "data/rows.csv", "node_modules/m/index.js", "debug.log"} {
		s.Write(name, "the only copy of "+name)
	}
	return s
}

func TestWhatTheGuardSaves(t *testing.T) {
	for command, want := range map[string]string{
		"rm notes.txt":                        "notes.txt",
		"echo x > notes.txt":                  "notes.txt",
		"cp src/clean.txt notes.txt":          "notes.txt",
		"mv src/clean.txt notes.txt":          "notes.txt",
		"sed -i s/a/b/ notes.txt":             "notes.txt",
		"rm -r src":                           "src/edited.txt",
		"git checkout .":                      "src/edited.txt",
		"rm -rf data node_modules":            "data/rows.csv",
		"git clean -fdx":                      "data/rows.csv drafts/idea.md notes.txt",
		"cd drafts && find . -type f -delete": "drafts/idea.md",
		"rm src/clean.txt debug.log":          "",
		"rm -rf node_modules":                 "",
		"shred -u notes.txt":                  "",
		"shred notes.txt && rm notes.txt":     "",
		"rm notes.txt; rm -rf .git":           "", // denied
		"cat notes.txt":                       "",
		"echo x >> notes.txt":                 "",
		"mv notes.txt renamed.txt":            "",
	} {
		t.Run(command, func(t *testing.T) {
			s := newProject(t)
			before := snapshot(t, s.Project)
			s.judge(command)
			var got []string
			for _, e := range s.entries() {
				for _, item := range e.Items {
					got = append(got, strings.TrimPrefix(item.Path, s.Project+"/"))
				}
			}
			if slices.Sort(got); strings.Join(got, " ") != want {
				t.Errorf("saved %q, want %q", got, want)
			}
			if !maps.Equal(snapshot(t, s.Project), before) {
				t.Error("the guard wrote into the project")
			}
		})
	}
}

func TestAnAskSaysWhetherACopyWasKept(t *testing.T) {
	s := newProject(t)
	s.configure("[undo]\nmax_command_mb = 1\n")
	s.wantVerdict("rm -r drafts", "ask", "hookbelt undo")
	s.Write("drafts/film.mp4", strings.Repeat("x", 2<<20))
	s.wantVerdict("rm -r drafts", "ask", "over the limit of 1 MB")
}

func TestWithoutACopyAPassBecomesAnAsk(t *testing.T) {
	s := newProject(t)
	s.configure("[undo]\nmax_command_mb = 1\n")
	for _, name := range []string{"notes.txt", "debug.log", "node_modules/big", s.Temp + "/dump/big", s.Home + "/.cache/tool/big"} {
		s.Write(name, strings.Repeat("x", 2<<20))
	}
	s.agent("mkdir out && cp notes.txt out/")
	s.wantVerdict("rm notes.txt", "ask", "over the limit of 1 MB")
	s.wantVerdict("rm -r out", "ask", "over the limit of 1 MB")
	s.wantVerdict(`rm -rf debug.log node_modules "$TMPDIR/dump" ~/.cache/tool`, "pass", "")

	s.SetOption(config.Undo, "false")
	s.wantVerdict("rm notes.txt", "pass", "")
}

func TestTheAgentMayRemoveOnlyItsOwnFiles(t *testing.T) {
	const made = "mkdir -p out/deep && echo 1 > out/a.gen && echo 2 > out/deep/b.gen"
	for _, c := range []struct{ name, agent, user, command, want string }{
		{name: "its folder", command: "rm -r out", want: "pass"},
		{name: "a wildcard", command: "rm out/*.gen", want: "pass"},
		{name: "after its own edit", agent: "sed -i.bak s/1/2/ out/a.gen && rm out/a.gen.bak", command: "rm -r out", want: "pass"},
		{name: "after its own rename", agent: "mv out renamed", command: "rm -r renamed", want: "pass"},
		{name: "made by a call that failed", agent: "mkdir more && touch more/x && false", command: "rm -r more", want: "pass"},
		{name: "a copy", agent: "cp -R drafts more", command: "rm -r more", want: "pass"},
		{name: "with the user's folder", command: "rm -r out drafts", want: "ask"},
		{name: "the user added a file", user: "echo mine > out/deep/mine", command: "rm -r out", want: "ask"},
		{name: "the user replaced a file", user: "rm out/a.gen; echo mine > out/a.gen", command: "rm -r out", want: "ask"},
		{name: "the user made it meanwhile", user: "mkdir more; echo mine > more/x", command: "rm -r more", want: "ask"},
		{name: "it moved a file there", agent: "mkdir more && mv notes.txt more/", command: "rm -r more", want: "ask"},
		{name: "it moved a folder", agent: "mv drafts more", command: "rm -r more", want: "ask"},
		{name: "it overwrote a file", agent: "echo new > drafts/idea.md", command: "rm -r drafts", want: "ask"},
		{name: "git clean", command: "git clean -fd out", want: "ask"},
		{name: "a tracked file", agent: "git add out && git commit -qm out && echo 3 > out/a.gen", command: "git checkout out", want: "ask"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newProject(t)
			s.agent(made)
			s.agent(cmp.Or(c.agent, "true"))
			s.user(c.user)
			s.wantVerdict(c.command, c.want, "")
		})
	}
}

func TestOwnFilesAreThoseOfOneSessionWithUndoOn(t *testing.T) {
	s := newProject(t)
	write := func(event string) hooktest.Payload {
		return s.payload(event).With("tool_input.file_path", s.Path("out/a.txt"))
	}
	s.Hook("file-guard", write("PreToolUse-Write"))
	s.Write("out/a.txt", "written")
	s.Hook("formatter", write("PostToolUse-Write"))

	if verdict, _ := hooktest.Verdict(s.Hook("bash-guard", s.pre("rm -r out").With("session_id", "another"))); verdict != "ask" {
		t.Errorf("another session got %s", verdict)
	}
	s.SetOption(config.Undo, "false")
	s.wantVerdict("rm -r out", "ask", "")
	if n := len(s.entries()); n != 1 {
		t.Errorf("there are %d entries, want only that of the other session", n)
	}
	s.SetOption(config.Undo, "true")
	s.wantVerdict("rm -r out", "pass", "")
	s.agent("rm -r out")
	if s.undo(); s.Read("out/a.txt") != "written" {
		t.Error("the file did not come back")
	}
}

func TestTheStoreIsPrivateAndGuarded(t *testing.T) {
	s := newProject(t)
	s.agent("rm notes.txt")
	for name, was := range snapshot(t, s.ConfigDir+"/hookbelt") {
		if was.mode.Perm() != 0o600 && was.mode.Perm() != 0o700 {
			t.Errorf("%s is %v", name, was.mode)
		}
	}
	for _, command := range []string{"cat ~/.claude/hookbelt/undo/v1/content/*", "rm -r ~/.claude/hookbelt/undo", "hookbelt undo --purge"} {
		if verdict, _ := s.judge(command); verdict == "pass" {
			t.Errorf("%s passes", command)
		}
	}
}
