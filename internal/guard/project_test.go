package guard_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"testing"

	"hookbelt/internal/config"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/guard"
	"hookbelt/internal/host/toolcall"
)

// checkWrites holds a Write of each path, from the sandbox's project, to its verdict
// in a session that starts in the folder start.
func checkWrites(t *testing.T, s *hooktest.Sandbox, start string, want map[string]string) {
	t.Helper()
	dir := filepath.Join(s.Project, start)
	for name, verdict := range want {
		input := fmt.Sprintf(`{"file_path": %q, "content": "x"}`, filepath.Join(s.Project, name))
		call, err := toolcall.Parse(toolcall.WriteTool, json.RawMessage(input))
		hooktest.Must(t, err)
		if r := guard.New(dir, dir, "").Call(call); r.Verdict().String() != verdict {
			t.Errorf("started in %s, writing %s: want %s, got %s %s", start, name, verdict, r.Verdict(), r.Reason())
		}
	}
}

func TestProjectRulesHoldInEverySubfolderAndWorktree(t *testing.T) {
	s := hooktest.New(t)
	s.Enter()
	s.Write("apps/web/x", "")
	s.Git("init", "-q")
	s.Git("add", ".")
	s.Git("commit", "-qm", "Start")
	s.Git("worktree", "add", "-q", "../wt")
	s.Git("worktree", "add", "-q", ".claude/worktrees/task")
	// The worktrees have no copy of this file.
	s.Write(".claude/hookbelt.toml", `guard.protect = ["deploy/prod/**", "*.sql", "!keep.sql", ".claude"]`)
	for _, start := range []string{".", "apps/web", "../wt", "../wt/apps/web", ".claude/worktrees/task"} {
		checkWrites(t, s, start, map[string]string{
			"deploy/prod/v.yaml": "deny", "../wt/deploy/prod/v.yaml": "deny", ".claude/worktrees/task/deploy/prod/v.yaml": "deny",
			"a.sql": "deny", "keep.sql": "pass", "apps/web/deploy/prod/v.yaml": "pass", ".claude/worktrees/task/a.txt": "pass",
			"../other/deploy/prod/v.yaml": "pass",
		})
	}
}

func TestASubfoldersSettingsAddToTheProjects(t *testing.T) {
	s := hooktest.New(t)
	s.Enter()
	s.Git("init", "-q")
	s.Write(config.UserFile(), `guard.protect = ["mine/notes"]`)
	s.Write(".claude/hookbelt.toml", `guard.protect = ["*.sql"]`)
	s.Write("apps/[web]/.claude/hookbelt.toml", `guard.protect = ["db/schema", "*.csv", "!*.sql"]`)
	s.Write("apps/[web]/src/x", "")
	for _, start := range []string{"apps/[web]", "apps/[web]/src"} {
		checkWrites(t, s, start, map[string]string{
			"apps/[web]/db/schema": "deny", "apps/[web]/src/a.csv": "deny", "apps/[web]/a.sql": "deny", "db/schema": "pass", "a.csv": "pass",
			"mine/notes": "deny", start + "/mine/notes": "deny",
		})
	}
}

func TestARepositoryOfDotfilesIsNoProject(t *testing.T) {
	s := hooktest.New(t)
	s.Enter()
	s.Git("init", "-q", s.Home)
	dir := filepath.Join(s.Home, "notes")
	s.Write(config.ProjectFile(dir), `guard.protect = ["old/a"]`)
	g := guard.New(dir, dir, "")
	if g.Project != config.RealPath(dir) || g.Settings.Project.Family != "" || len(g.Settings.Guard.Project) != 1 {
		t.Errorf("the project is %+v, with %v", g.Settings.Project, g.Settings.Files)
	}
}

func TestTheSessionsFolderIsNotDeletedWhole(t *testing.T) {
	s := hooktest.New(t)
	s.Enter()
	s.Write("apps/web/src/x", "x")
	s.Write("apps/api/x", "x")
	s.Git("init", "-q")
	s.Git("add", ".")
	s.Git("commit", "-qm", "Start")
	dir := filepath.Join(s.Project, "apps/web")
	for line, verdict := range map[string]string{
		"rm -rf ../web": "deny", "cd ../.. && rm -rf apps": "deny", "find . -delete": "deny",
		"rm -rf src ../api": "pass", "rm -rf *": "pass", "chmod -R u+w .": "pass", "rsync -a --delete ../api/ .": "pass",
	} {
		call, err := toolcall.Parse(toolcall.BashTool, json.RawMessage(fmt.Sprintf(`{"command": %q}`, line)))
		hooktest.Must(t, err)
		if r := guard.New(dir, dir, "").Call(call); r.Verdict().String() != verdict {
			t.Errorf("%s: want %s, got %s %s", line, verdict, r.Verdict(), r.Reason())
		}
	}
}
