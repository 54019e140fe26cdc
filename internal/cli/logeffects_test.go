//go:build unix

package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"hookbelt/internal/audit"
	"hookbelt/internal/config"
	"hookbelt/internal/dev/hooktest"
)

func (d *undoDesk) log(args ...string) string {
	d.t.Helper()
	return d.expect(d.Run("hookbelt", nil, append([]string{"log"}, args...)...), 0, "")
}

func TestLogShowsWhatACallChanged(t *testing.T) {
	d := newUndoDesk(t)
	d.Write(filepath.Join(d.ConfigDir, "hookbelt.toml"), "[[format.tools]]\nfiles = [\"*.up\"]\ncommand = \"tr a-z A-Z\"\n")
	d.Write("notes", "mine")
	id := d.call("rm notes; echo text >a.up")
	d.call("ls")
	matches(t, d.log(), `  deleted notes; created a.up  formatted a.up  undo `+id+`$`, `Bash +ls$`)
	d.undo(0, "Restored 1 file", id)

	d.SetOption(config.Undo, "false")
	d.call("echo text >b.up")
	matches(t, d.log("b.up"), `\A.*b.up  formatted b.up\n\z`)
}

func TestLogFindsAPathAmongThousands(t *testing.T) {
	d := newUndoDesk(t)
	d.Write("zz-notes", "mine")
	d.call("touch other")
	d.call("mkdir many; seq -f many/%g 2000 | xargs touch; rm zz-notes")

	record := d.log("--json", "many/999")
	got := gjson.Get(record, "[files.#,file_count,files.0.change]").Raw
	if got != `[10,2001,"deleted"]` || len(record) > 4000 || strings.Count(record, "\n") != 1 {
		t.Errorf("got %s in %s", got, record)
	}
	matches(t, d.log("zz-notes"), `deleted zz-notes; created many/1, .* and 1996 more  undo`)
	matches(t, d.log("other"), `\A.*touch other  created other  undo \w+\n\z`)
	matches(t, d.log("man"), "No records match")
}

func TestLogShowsTheAnswerToEachAsk(t *testing.T) {
	s := hooktest.New(t)
	asked := func(call, session string) audit.Record {
		return audit.Record{Command: call, Call: call, Session: session, Rule: "git.discard", Outcome: "ask", Time: hoursAgo(30)}
	}
	addRecords(t, s,
		asked("refused", "a"), asked("slow", "a"), asked("waiting", "b"),
		audit.Record{Call: "parallel", Session: "a"},
		audit.Record{Call: "slow", Session: "a"},
		audit.Record{Call: "of a subagent", Session: "b", Agent: "sub"},
	)
	matches(t, s.Run("hookbelt", nil, "log", "--stops").Stdout, `refused  declined$`, `slow  approved$`, `waiting$`)
	lines := s.Run("hookbelt", nil, "log", "--json", "--until", "1d").Stdout
	if got := gjson.Get(lines, "..#.answer").Raw; got != `["declined","approved"]` {
		t.Errorf("got %s in %s", got, lines)
	}
}
