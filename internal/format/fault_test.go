//go:build unix

package format_test

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"hookbelt/internal/config"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/format/pending"
)

const (
	squeeze           = "tr -s ' '"
	messySQL, tidySQL = "select  café,  b\nfrom  things\n", "select café, b\nfrom things\n"
)

// withScript has a shell script for the formatter of *.sql.
func withScript(t *testing.T, script string) *project {
	t.Helper()
	return newProject(t, files{
		"tools/my fmt":          "#!/bin/sh\n" + script + "\n",
		".claude/hookbelt.toml": "[format]\nexclude = ['seeds']\n[[format.tools]]\nfiles = ['**/*.sql']\ncommand = '\"tools/my fmt\" {file}'\n",
	})
}

func TestUsersOwnTool(t *testing.T) {
	p := withScript(t, `printf '%s\n' "$PWD" "$@" "$CLAUDE_PLUGIN_OPTION_WEBHOOK_TOKEN" >"$HOME/seen"; `+squeeze)
	p.SetOption(config.WebhookToken, "hush")
	p.turns("db/a b.SQL", messySQL, tidySQL)
	p.holds(filepath.Join(p.Home, "seen"), p.Project+"\n"+p.Path("db/a b.SQL")+"\n\n")
	p.leaves("db/seeds/a.sql", messySQL)

	p.Write(".claude/hookbelt.toml", "[[format.tools]]\nfiles = ['*.go']\ncommand = ['tr', '-s', ' ']\n")
	p.turns("a.go", "not  go\n", "not go\n")

	p.SetOption(config.Formatter, "false")
	p.leaves("b.go", "not  go\n")
}

func TestBrokenSettings(t *testing.T) {
	for settings, want := range (files{"[notify\n": tidyGo, "[format\nexclude = ['a.go']\n": messyGo}) {
		p := newProject(t, files{".claude/hookbelt.toml": settings})
		p.install("gofmt")
		if out := p.create("a.go", messyGo); !strings.Contains(out.SystemMessage, "hookbelt.toml:1") {
			t.Errorf("the user is told %q", out.SystemMessage)
		}
		p.holds("a.go", want)
	}
}

func TestSettingsAsWindowsSavesThem(t *testing.T) {
	const settings = "# équipe\r\n[guard]\r\nprotect = ['prod/**']\r\n[format]\r\nexclude = ['legacy/**']\r\n"
	for _, e := range []encoding.Encoding{unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), charmap.Windows1252} {
		saved, err := e.NewEncoder().String(settings)
		hooktest.Must(t, err)
		p := newProject(t, files{"prod/a": "x\n", ".claude/hookbelt.toml": saved})
		p.install("gofmt")
		p.leaves("legacy/a.go", messyGo)
		p.turns("a.go", messyGo, tidyGo)
		out := p.Hook("bash-guard", p.Payload("PreToolUse-Bash").With("tool_input.command", "rm prod/a"))
		if verdict, _ := hooktest.Verdict(out); verdict != "deny" {
			t.Errorf("%v: the verdict is %s", e, verdict)
		}
	}
}

func TestFaultyToolDamagesNothing(t *testing.T) {
	for script, notice := range map[string]string{
		"cat >/dev/null":                         "printed nothing",
		"head -c 6; kill -SEGV $$":               "crashed",
		squeeze + "; exit 3":                     "exit status 3",
		"echo 'panic: at main.go:3' >&2; exit 2": "panic",
		"head -c 4; cat >/dev/null":              "only part",
		"echo '> npm run fmt'; " + squeeze:       "more than the formatted text",
		squeeze + ` <"$1"`:                       "did not read its input",
		"sed 's/é/e/'":                           "would have changed a character",
		`cat; printf '\377'`:                     "other than UTF-8",
		"yes":                                    "without end",
		"head -c 6; sleep 600":                   "did not finish",
	} {
		t.Run(notice, func(t *testing.T) {
			t.Parallel()
			p := withScript(t, script)
			out := p.create("a.sql", messySQL)
			p.holds("a.sql", messySQL)
			if !strings.Contains(out.SystemMessage, notice) || !strings.Contains(out.SystemMessage, "a.sql") || told(out) != "" {
				t.Errorf("the user is told %q and the model %q", out.SystemMessage, told(out))
			}
			if notice != "did not finish" {
				p.leaves("b.sql", messySQL)
			}
		})
	}
}

func TestMissingToolIsReportedOnce(t *testing.T) {
	p := newProject(t, files{"web/.oxfmtrc.json": "{}\n", "Makefile": "fmt:\n\tgofumpt -w .\n", "web/.gitignore": "out\n"})
	bin := t.TempDir()
	for _, tool := range []string{"git", "gofmt"} {
		hooktest.Must(t, os.Symlink(hooktest.Tool(t, tool), filepath.Join(bin, tool)))
	}
	p.Setenv("PATH", bin)
	p.leaves("web/out/a.js", messyJS)
	if out := p.create("web/a.js", messyJS); !strings.Contains(out.SystemMessage, "web/.oxfmtrc.json calls for oxfmt") || told(out) != "" {
		t.Errorf("the user is told %q and the model %q", out.SystemMessage, told(out))
	}
	p.leaves("web/b.js", messyJS)
	p.leaves("a.zig", "const  a=1;\n")

	if out := p.create("a.go", messyGo); !strings.Contains(out.SystemMessage, "gofmt stands in") {
		t.Errorf("the user is told %q", out.SystemMessage)
	}
	p.holds("a.go", tidyGo)
}

func TestSecondEditStands(t *testing.T) {
	for _, second := range []string{`echo later >"$1"`, `ln "$1" "$1.link"; echo later >"$1"`} {
		p := withScript(t, second+"; "+squeeze)
		p.turns("a.sql", messySQL, "later\n")
	}
	p := withScript(t, `rm "$1"; `+squeeze)
	p.quiet(p.create("a.sql", messySQL))
	if status := p.Git("status", "--short"); status != "" {
		t.Errorf("a deleted file left %s", status)
	}
}

func TestToolThatWritesInPlaceIsTakenBack(t *testing.T) {
	for _, script := range []string{
		`echo new >"$1"`, squeeze + ` >"$1"`, `rm "$1"; exit 1`, `printf sel >"$1"; kill -SEGV $$`, `: >"$1"; echo done`,
	} {
		p := withScript(t, `echo >>"$HOME/runs"; `+script)
		if out := p.create("a.sql", messySQL); !strings.Contains(out.SystemMessage, "rewrites {file} itself") {
			t.Errorf("%s: the user is told %q", script, out.SystemMessage)
		}
		p.holds("a.sql", messySQL)
		p.leaves("b.sql", messySQL)
		p.holds(filepath.Join(p.Home, "runs"), "\n")
	}
	for _, ending := range []string{"kill -SEGV $$", `cat "$1"`} {
		p := withScript(t, `echo 'a second edit' >"$1"; `+ending)
		p.create("a.sql", messySQL)
		p.holds("a.sql", "a second edit\n")
	}
}

func TestModeAndLinksAreKept(t *testing.T) {
	p := withScript(t, squeeze)
	hooktest.Must(t, os.Chmod(p.Write("real.sql", ""), 0o751))
	hooktest.Must(t, os.Symlink("real.sql", p.Path("soft.sql")))
	p.turns("soft.sql", messySQL, tidySQL)
	for name, want := range map[string]fs.FileMode{"real.sql": 0o751, "soft.sql": fs.ModeSymlink} {
		if info, err := os.Lstat(p.Path(name)); err != nil || info.Mode() != want && info.Mode().Type() != want {
			t.Errorf("%s is %v, %v", name, info.Mode(), err)
		}
	}

	hooktest.Must(t, os.Link(p.Path("real.sql"), p.Path("hard.sql")))
	p.turns("hard.sql", messySQL+messySQL, tidySQL+tidySQL)
	p.holds("real.sql", tidySQL+tidySQL)

	long := strings.Repeat(messySQL, 5000)
	if out := p.create("hard.sql", long); !strings.Contains(out.SystemMessage, "hard links") || p.Read("real.sql") != long {
		t.Errorf("a write of many pages was made in place; the user is told %q", out.SystemMessage)
	}
}

// A limit on file size stops the write at a chosen byte, which no timer could.
func TestWriteThatIsCutOffDamagesNothing(t *testing.T) {
	p := withScript(t, squeeze)
	long := strings.Repeat(messySQL, 1000)
	p.Write("a.sql", long)
	cmd := p.Command("/bin/sh", "-c", `ulimit -f 4; exec "$0"`, hooktest.Binary(t, "formatter"))
	cmd.Stdin = bytes.NewReader(p.created("a.sql"))
	out := p.Answer(p.Exec(cmd))
	if status := p.Git("status", "--short"); p.Read("a.sql") != long || status != "?? a.sql" || !strings.Contains(out.SystemMessage, "could not be saved") {
		t.Errorf("the status is %q, and the user is told %q", status, out.SystemMessage)
	}
}

func TestStoppedHookTakesTheToolsChildrenAlong(t *testing.T) {
	p := withScript(t, `sleep 600 3>"$HOME/alive" & wait`)
	alive := filepath.Join(p.Home, "alive")
	hooktest.Must(t, exec.Command("mkfifo", alive).Run())
	p.Write("a.sql", messySQL)
	cmd := p.Command(hooktest.Binary(t, "formatter"))
	cmd.Stdin = bytes.NewReader(p.created("a.sql"))
	hooktest.Must(t, cmd.Start())
	pipe, err := os.Open(alive) // returns once the child is there
	hooktest.Must(t, err)
	defer time.AfterFunc(time.Minute, func() { _ = pipe.Close() }).Stop()
	hooktest.Must(t, cmd.Process.Signal(syscall.SIGTERM))
	if _, err := new(bytes.Buffer).ReadFrom(pipe); err != nil {
		t.Errorf("the child lives on: %v", err)
	}
	hooktest.Must(t, cmd.Wait())
	p.holds("a.sql", messySQL)
}

func TestLinterMayOnlyChangeTheLayout(t *testing.T) {
	p := newProject(t, files{".editorconfig": "[*.kt]\nktlint_code_style = ktlint_official\n"})
	p.PrependPath(filepath.Dir(p.Write(filepath.Join(p.Home, "bin/ktlint"), "#!/bin/sh\ngrep -v unused | "+squeeze+"; exit 1\n")))
	p.turns("a.kt", "val  answer = 1\n", "val answer = 1\n")
	p.leaves("b.kt", "import unused\nval  answer = someLongerName\n")
}

// Older releases of biome say where an error is only for a file on disk.
func TestLineOfAnErrorIsAskedForAgain(t *testing.T) {
	p := newProject(t, files{"biome.json": "{}\n"})
	p.Write("node_modules/.bin/biome", `#!/bin/sh
case $2 in
--stdin*) echo 'Code formatting aborted due to parsing errors.' ;;
*) echo 'a.js:3:5 parse: Expected an expression' ;;
esac >&2
exit 1
`)
	if got := told(p.create("a.js", brokenAssign)); !strings.HasPrefix(got, "a.js:3 has a syntax error") {
		t.Errorf("the model is told %q", got)
	}
}

func TestNumberOfRuns(t *testing.T) {
	p := withScript(t, `echo >>"$HOME/runs"; `+squeeze)
	log := filepath.Join(p.Home, "runs")
	took := func(what string, want int) {
		t.Helper()
		if got := len(p.Read(log)); got != want {
			t.Errorf("%s took %d runs, not %d", what, got, want)
		}
		p.Write(log, "")
	}
	p.create("a.sql", messySQL)
	took("a new file", 1)
	p.edit("a.sql", "things", "others")
	took("a correct edit", 1)
	p.edit("a.sql", "others", "  things")
	took("an edit whose own lines alone need formatting", 1)
	p.Write("a.sql", messySQL)
	p.edit("a.sql", "things", "others")
	took("an edit of a file that was never formatted", 3)
}

func TestPayloadWithoutTheEarlierText(t *testing.T) {
	const now, want = "select  a\nfrom  b\nwhere  c\n", "select  a\nfrom b\nwhere  c\n"
	p := withScript(t, squeeze)
	p.Write("a.sql", now)
	edit := p.edited("a.sql", "", "from z", "from  b").With("tool_response.originalFile", nil)
	multi := edit.With("tool_name", "MultiEdit").With("tool_input.edits", []files{
		{"old_string": "from z", "new_string": "from  y"}, {"old_string": "y", "new_string": "b"},
	})
	for name, c := range map[string]struct {
		payload hooktest.Payload
		want    string
	}{
		"edit":           {edit, want},
		"several edits":  {multi, want},
		"ambiguous edit": {edit.With("tool_input.new_string", "  "), now},
		"overwrite":      {p.created("a.sql").With("tool_response.type", "update"), now},
	} {
		p.Write("a.sql", now)
		p.quiet(p.Hook("formatter", c.payload))
		if got := p.Read("a.sql"); got != c.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
	if out := p.Hook("formatter", edit.With("tool_input.file_path", 7)); !strings.Contains(out.SystemMessage, "names no file") {
		t.Errorf("the user is told %q", out.SystemMessage)
	}
}

func TestShellWrites(t *testing.T) {
	p := withScript(t, squeeze)
	p.Enter()
	done := p.Payload("PostToolUse-Bash")
	for name, c := range map[string]struct {
		payload   hooktest.Payload
		formatted bool
	}{
		"success":    {done, true},
		"failure":    {p.Payload("PostToolUseFailure-Bash"), true},
		"powershell": {p.Payload("PostToolUse-PowerShell"), true},
		"background": {done.With("tool_response.backgroundTaskId", "b1"), false},
		"interrupt":  {p.Payload("PostToolUseFailure-Bash").With("is_interrupt", true), false},
		"other call": {done.With("tool_use_id", "other"), false},
	} {
		fresh := name + ".sql"
		p.Write("old.sql", messySQL)
		p.Write("same.sql", messySQL)
		id := strings.Replace(c.payload.Input().ToolUseID, "other", "this", 1)
		pending.Note(hooktest.SessionID, id, p.Project, []string{p.Path(fresh), p.Path("old.sql"), p.Path("same.sql"), p.Path("never.sql")})
		p.Write(fresh, messySQL)
		p.Write("old.sql", messySQL+"where  c\n")
		p.quiet(p.Hook("formatter", c.payload))
		p.holds("same.sql", messySQL)
		if c.formatted {
			p.holds(fresh, tidySQL)
			p.holds("old.sql", messySQL+"where c\n")
		} else {
			p.holds(fresh, messySQL)
		}
	}
}
