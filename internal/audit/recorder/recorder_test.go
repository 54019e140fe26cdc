package recorder

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"hookbelt/internal/audit"
	"hookbelt/internal/config"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/host/hook"
)

// token is assembled here so that no scanner takes this file for a leak.
var token = "ghp_" + strings.Repeat("aB3dE6gH9", 4)

func logFiles(t testing.TB, s *hooktest.Sandbox) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(s.ConfigDir, "hookbelt", "audit", "*"))
	hooktest.Must(t, err)
	return files
}

// records reads the log as a user's script would, so any bad line fails the test.
func records(t *testing.T, s *hooktest.Sandbox) (all []audit.Record) {
	t.Helper()
	for _, file := range logFiles(t, s) {
		for line := range strings.Lines(s.Read(file)) {
			var r audit.Record
			if err := json.Unmarshal([]byte(line), &r); err != nil {
				t.Fatalf("line %.200q: %v", line, err)
			}
			all = append(all, r)
		}
	}
	return all
}

func assertNowhereInState(t *testing.T, s *hooktest.Sandbox, texts ...string) {
	t.Helper()
	hooktest.Must(t, filepath.WalkDir(filepath.Join(s.ConfigDir, "hookbelt"), func(path string, e os.DirEntry, err error) error {
		for _, text := range texts {
			if err == nil && !e.IsDir() && strings.Contains(s.Read(path), text) {
				t.Errorf("%s holds %q", path, text)
			}
		}
		return err
	}))
}

// handler is the binary that records an event.
func handler(p hooktest.Payload) string {
	if p.Input().ToolName != "" {
		return "formatter"
	}
	return "audit-log"
}

func silently(t *testing.T, s *hooktest.Sandbox, p hooktest.Payload) {
	t.Helper()
	if out := s.Hook(handler(p), p); out != (hook.Output{}) {
		t.Errorf("the hook said %+v", out)
	}
}

func bash(s *hooktest.Sandbox, command string) hooktest.Payload {
	return s.Payload("PostToolUse-Bash").With("tool_input.command", command)
}

func TestEachCallMakesOneRecord(t *testing.T) {
	s := hooktest.New(t)
	ok := func(ms int, r audit.Record) audit.Record { r.Outcome, r.DurationMS = audit.OK, &ms; return r }
	for _, c := range []struct {
		payload hooktest.Payload
		want    audit.Record
	}{
		{s.Payload("PostToolUse-Bash-subagent"), ok(27, audit.Record{Command: "echo sub", Programs: []string{"echo"}, Agent: "a1474a9ea917b13fe", AgentType: "general-purpose"})},
		{bash(s, "make \\\n  all\nls"), ok(16, audit.Record{Command: "make \\\n  all\nls", Programs: []string{"make", "ls"}})},
		{s.Payload("PostToolUse-Edit"), ok(8, audit.Record{Path: s.Path("a.txt")})},
		{s.Payload("PostToolUse-NotebookEdit").With("duration_ms", nil), ok(0, audit.Record{Path: s.Path("n.ipynb")})},
		{s.Payload("PostToolUse-Grep"), ok(42, audit.Record{Path: "."})},
		{s.Payload("PostToolUse-Glob"), ok(13, audit.Record{Path: ".", Detail: "*.txt"})},
		{s.Payload("PostToolUse-mcp__fs__write_file").With("tool_input.command", []int{1}), ok(8, audit.Record{Path: "rel.txt"})},
		{bash(s, "").With("tool_name", "WebFetch").With("tool_input.url", "https://example.com/a?sig=1"), ok(16, audit.Record{Detail: "https://example.com/a"})},
		{s.Payload("PostToolUseFailure-Bash"), audit.Record{Command: "false", Outcome: audit.Failed, ExitCode: 1, DurationMS: new(55)}},
		{s.Payload("PostToolUseFailure-Read").With("is_interrupt", true), audit.Record{Path: filepath.Join(s.Home, "nofile"), Outcome: audit.Interrupted, DurationMS: new(2)}},
	} {
		before, start := len(records(t, s)), time.Now().Truncate(time.Millisecond)
		silently(t, s, c.payload)
		all := records(t, s)
		got, want, in := all[len(all)-1], c.want, c.payload.Input()
		want.Version, want.Kind, want.ID, want.Time = 1, audit.KindCall, got.ID, got.Time
		want.Session, want.Project, want.Tool, want.Call = hooktest.SessionID, s.Project, in.ToolName, in.ToolUseID
		if len(all) != before+1 || !reflect.DeepEqual(got, want) || len(got.ID) != 32 || got.Time.Before(start) {
			t.Errorf("%d new records\n got %+v\nwant %+v", len(all)-before, got, want)
		}
	}
}

func TestNoContentsOutputOrSecretsAreKept(t *testing.T) {
	s := hooktest.New(t)
	s.Setenv("HOST_TOKEN", "CANARY")
	payloads := []hooktest.Payload{
		s.Payload("PostToolUse-Write").With("tool_input.content", "CANARY").With("tool_response.content", "CANARY"),
		s.Payload("PostToolUse-Edit").With("tool_input.new_string", "CANARY").With("tool_response.originalFile", "CANARY"),
		s.Payload("PostToolUse-Agent").With("tool_input.prompt", "CANARY"),
		s.Payload("PostToolUse-Grep").With("tool_input.pattern", "CANARY"),
		s.Payload("PostToolUse-Read").With("tool_input.file_path", "/notes/"+token),
		s.Payload("PostToolUseFailure-Bash").With("error", "Exit code 2\nCANARY"),
		s.Payload("PostToolUse-PowerShell").With("tool_input.command", "@'\nCANARY\n'@ > f"),
		bash(s, "ls").With("tool_response.stdout", "CANARY"),
		bash(s, "cat > f <<EOF\nCANARY\nEOF"),
		bash(s, "curl -H 'Authorization: Bearer "+token+"' https://me:CANARY@example.com"),
		bash(s, token),
		bash(s, strings.Repeat("a ", 3995)+token),
	}
	for _, p := range payloads {
		silently(t, s, p)
	}
	if got := len(records(t, s)); got != len(payloads) {
		t.Errorf("%d records of %d calls", got, len(payloads))
	}
	assertNowhereInState(t, s, "CANARY", token[:10])
}

func TestNoRecordHoldsAPassword(t *testing.T) {
	s := hooktest.New(t)
	s.Write(".env", "RESEND=plum-otter-4417")
	const password = "Tr0ub4" + "dor9xK"
	commands := []string{
		"./send plum-otter-4417",
		"DATABASE_DSN='app:" + password + "@tcp(localhost:3306)/db' go run .",
		"ansible-playbook p.yml -e ansible_become_pass=" + password,
		"pulumi config set --secret dbPassword " + password,
		"T=" + password + `; curl -H "Authorization: Bearer $T" localhost`,
	}
	for _, command := range commands {
		s.Hook("bash-guard", s.Payload("PreToolUse-Bash").With("tool_input.command", command)) // judged, and never run
		silently(t, s, bash(s, command))
	}
	calls := slices.DeleteFunc(records(t, s), func(r audit.Record) bool { return r.Kind != audit.KindCall })
	if len(calls) != len(commands) {
		t.Fatalf("%d records of %d calls", len(calls), len(commands))
	}
	for i, r := range calls {
		if r.Command[:2] != commands[i][:2] {
			t.Errorf("%q is logged as %q", commands[i], r.Command)
		}
	}
	assertNowhereInState(t, s, password, "send plum") // undo has a copy of the env file itself
}

func TestSwitchedOffItWritesNothing(t *testing.T) {
	s := hooktest.New(t)
	s.SetOption(config.MaskSecrets, "false") // it keeps a list of files
	s.SetOption(config.AuditLog, "false")
	for _, name := range []string{"SessionStart-startup", "PostToolUse-Bash", "ConfigChange-user_settings"} {
		silently(t, s, s.Payload(name))
	}
	if s.Exists(filepath.Join(s.ConfigDir, "hookbelt")) {
		t.Error("the state folder was made")
	}
}

func TestSixteenWritersAcrossRotation(t *testing.T) {
	const writers, each = 16, 12
	s := hooktest.New(t)
	silently(t, s, bash(s, "ls"))
	first := logFiles(t, s)[0]
	line := s.Read(first)
	filler := (8<<20 - 200_000) / len(line)
	s.Write(first, strings.Repeat(line, filler))

	binary, command := hooktest.Binary(t, "formatter"), "ls"+strings.Repeat(" file", 1000) // longer than a page
	var wg sync.WaitGroup
	for w := range writers {
		wg.Go(func() {
			for i := range each {
				cmd := s.Command(binary)
				cmd.Stdin = bytes.NewReader(bash(s, command).With("tool_use_id", fmt.Sprint(w, "-", i)))
				if out, err := cmd.CombinedOutput(); err != nil || len(out) > 0 {
					t.Errorf("%v: %s", err, out)
				}
			}
		})
	}
	wg.Wait()

	all, calls, ids := records(t, s), map[string]bool{}, map[string]bool{}
	for _, r := range all[filler:] {
		calls[r.Call], ids[r.ID] = true, true
	}
	if want := writers * each; len(all)-filler != want || len(calls) != want || len(ids) != want || len(logFiles(t, s)) < 2 {
		t.Errorf("%d records, %d calls and %d ids of %d, in %v", len(all)-filler, len(calls), len(ids), want, logFiles(t, s))
	}
}

func TestAFailureToWriteIsToldOnce(t *testing.T) {
	s := hooktest.New(t)
	s.Enter()
	hooktest.Must(t, audit.Probe())
	hooktest.Must(t, os.RemoveAll(audit.Dir()))
	s.Write(audit.Dir(), "a file in the folder's place")
	if out := s.Hook("formatter", bash(s, "ls")); !strings.Contains(out.SystemMessage, "write the audit log") || out.Specific != nil {
		t.Errorf("the hook said %+v", out)
	}
	silently(t, s, bash(s, "ls"))
	if when, detail := audit.WriteFailure.Last(); when.IsZero() || !strings.Contains(detail, audit.Dir()) || audit.Probe() == nil {
		t.Errorf("the status is %v %q, and the probe gives %v", when, detail, audit.Probe())
	}
}

func BenchmarkHook(b *testing.B) {
	s := hooktest.New(b)
	argv := []string{hooktest.Binary(b, "formatter")}
	s.Compare(b,
		hooktest.Contender{Name: "bash", Argv: argv, Stdin: bash(s, "cd web && API_TOKEN=abc123 npm test -- --watch=false 2>&1 | tail -20")},
		hooktest.Contender{Name: "edit", Argv: argv, Stdin: s.Payload("PostToolUse-Edit")},
		hooktest.Contender{Name: "off", Argv: argv, Stdin: s.Payload("PostToolUse-Edit"), Env: []string{config.AuditLog.Variable() + "=false"}},
	)
}
