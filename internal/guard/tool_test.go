package guard_test

import (
	"encoding/json"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/host/toolcall"
)

func TestMCPToolsThatRunOrDestroy(t *testing.T) {
	w := guardtest.Dirty(t)
	for _, c := range []struct{ tool, input, want string }{
		{"supabase__execute_sql", `{"query": "DELETE FROM customers"}`, "ask db.destroy"},
		{"supabase__apply_migration", `{"name": "tidy", "query": "alter table a drop column b"}`, "ask db.destroy"},
		{"neon__run_sql_transaction", `{"params": {"sqlStatements": ["select 1", "truncate a"]}}`, "ask db.destroy"},
		{"prod__query", `{"sql": "drop table a"}`, "ask db.destroy"},
		{"sqlite__write_query", `{"query": "update a set b = 1"}`, "ask db.destroy"},
		{"supabase__execute_sql", `{"query": "SELECT 'drop table a'; DELETE FROM a WHERE id = 1"}`, "pass"},
		{"supabase__search_docs", `{"query": "drop table cascade"}`, "pass"},
		{"web__query", `{"query": "Drop table or truncate?"}`, "pass"},
		{"linear__create_comment", `{"body": "DROP TABLE users"}`, "pass"},

		{"desktop__start_process", `{"command": "git reset --hard"}`, "ask git.discard"},
		{"shell__shell_execute", `{"command": ["rm", "-rf", "drafts"]}`, "ask files.only-copy"},
		{"x__run_command", `{"command": "rm", "args": ["-rf", "drafts"]}`, "ask files.only-copy"},
		{"x__run_command", `{"command": "rm -rf *", "cwd": "drafts"}`, "ask files.only-copy"},
		{"x__run_command", `{"command": "cat .env"}`, "ask secret.read"},
		{"x__run_code", `{"language": "python", "code": "import shutil; shutil.rmtree('drafts')"}`, "ask files.only-copy"},
		{"ide__executeCode", `{"code": "import shutil; shutil.rmtree('drafts')"}`, "ask files.only-copy"},
		{"ide__executeCode", `{"code": "df = load(); del df; print(rm)"}`, "pass"},
		{"aws__call_aws", `{"cli_command": "aws s3 rb s3://uploads --force"}`, "ask storage.delete"},
		{"ssh__exec", `{"command": "rm -rf /etc"}`, "stop"},
		{"ssh__exec", `{"command": "cat a.txt; rm -rf /tmp/drafts"}`, "pass"},
		{"desktop__start_process", `{"command": "npm test; echo 'git reset --hard'"}`, "pass"},
		{"playwright__browser_run_code", `{"code": "async (page) => { await page.click('rm -rf'); }"}`, "pass"},
		{"shell__explain_command", `{"command": "git reset --hard"}`, "pass"},

		{"neon__delete_project", `{"projectId": "shop"}`, "ask cloud.delete"},
		{"neon__delete_branch", `{"branchId": "b"}`, "ask db.destroy"},
		{"cloudflare__r2_bucket_delete", `{"name": "uploads"}`, "ask storage.delete"},
		{"mongodb__drop-collection", `{"collection": "a"}`, "ask db.destroy"},
		{"gitea__deleteRepositoryById", `{"id": 4}`, "ask repo.delete"},
		{"k8s__kubectl_delete", `{"resourceType": "namespace", "name": "shop"}`, "ask cluster.delete"},
		{"host__manage_databases", `{"action": "delete"}`, "ask db.destroy"},
		{"host__manage_databases", `{"action": "list"}`, "pass"},
		{"github__delete_pending_review", `{"id": "4"}`, "pass"},
		{"github__delete_project_item", `{"id": "4"}`, "pass"},
		{"github__projects_write", `{"method": "delete_project_item"}`, "pass"},
		{"jira__remove_user_from_project", `{"id": "4"}`, "pass"},
		{"word__delete_table", `{"index": 1}`, "pass"},
	} {
		if r := w.Tool("mcp__"+c.tool, c.input); !guardtest.Holds(c.want, r) {
			t.Errorf("%s %s: want %s, got %s %s", c.tool, c.input, c.want, r.Verdict(), r.Reason())
		}
	}
}

func TestOtherWaysToReadASecret(t *testing.T) {
	w := guardtest.Dirty(t)
	for _, c := range []struct{ tool, input, want string }{
		{"Grep", `{"pattern": ".", "output_mode": "content", "glob": "*.md,.env"}`, "ask secret.read"},
		{"Grep", `{"pattern": ".", "output_mode": "content", "glob": "*.go *.{md,env}"}`, "ask secret.read"},
		{"Grep", `{"pattern": ".", "output_mode": "content", "glob": "*.md,*.go,"}`, "pass"},
		{"ReadMcpResourceTool", `{"server": "fs", "uri": "file://~/.aws/credentials"}`, "ask secret.read"},
		{"ReadMcpResourceTool", `{"server": "docs", "uri": "docs://guide/.env"}`, "pass"},
	} {
		if r := w.Tool(c.tool, c.input); !guardtest.Holds(c.want, r) {
			t.Errorf("%s %s: want %s, got %s %s", c.tool, c.input, c.want, r.Verdict(), r.Reason())
		}
	}
}

func TestLeavingAWorktree(t *testing.T) {
	const (
		tree    = ".claude/worktrees/task"
		discard = `{"action": "remove", "discard_changes": true}`
	)
	w := guardtest.Empty(t)
	w.InitRepo(map[string]string{"src/a.txt": "one"})
	w.Git("worktree", "add", "-q", "-b", "worktree-task", tree)
	expect := func(cwd, input, want string) {
		t.Helper()
		call, err := toolcall.Parse("ExitWorktree", json.RawMessage(input))
		hooktest.Must(t, err)
		g := w.Guard()
		g.Cwd = w.Path(cwd)
		if r := g.Call(call); !guardtest.Holds(want, r) {
			t.Errorf("%s in %s: want %s, got %s %s", input, cwd, want, r.Verdict(), r.Reason())
		}
	}
	expect(tree, discard, "pass")

	w.Write(tree+"/src/a.txt", "two")
	expect(tree+"/src", discard, "ask git.worktree")
	expect(".", discard, "ask git.worktree")
	expect(tree, `{"action": "remove"}`, "pass")
	expect(tree, `{"action": "keep", "discard_changes": true}`, "pass")

	w.Git("-C", tree, "commit", "-qam", "Two")
	expect(tree, discard, "ask git.commits")
	w.Git("merge", "-q", "worktree-task")
	expect(tree, discard, "pass")
}
