//go:build unix

package cli

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestUndoDiffShowsWhatWouldChange(t *testing.T) {
	d := newUndoDesk(t)
	d.Write("text", "\tkept\nold \x1b[2J\n")
	d.Write("binary", "a\x00b")
	d.Write("huge", strings.Repeat("line\n", 300_000))
	d.Write("script", "#!/bin/sh\n")
	d.sh("ln -s text link")
	id := d.call(`printf '\tkept\nnew\n' >text; rm binary huge link; chmod 644 script`)

	out := d.undo(0, "--- text (now)\n+++ text (from "+id+")\n@@ -1,2 +1,2 @@\n \tkept\n-new\n+old \\x1b[2J\n", "--diff", id)
	matches(t, out, `^--- binary \(gone\)$`, `^# binary: 0 B now, 3 B before$`, `^# too big to show: 0 B now, 1\.4 MB before$`,
		`^# it was a link to text$`, `^# its mode is 644, and was 755$`)
	lacks(t, out, "\x1b", "line")
	step := gjson.Get(d.undo(0, "", "--diff", "--json", "text"), "steps.0")
	if !strings.Contains(step.Get("diff").Str, "-new\n+old \x1b[2J\n") {
		t.Errorf("got %s", step.Raw)
	}
	d.want("text", "\tkept\nnew\n", "binary", "")
}

func TestUndoDiffShowsNoSecret(t *testing.T) {
	token := "ghp_" + strings.Repeat("aB3x", 9)
	d := newUndoDesk(t)
	d.Write(d.ConfigDir+"/hookbelt.toml", "[guard]\nsecrets = [\"vault.txt\"]\n")
	for name, text := range map[string]string{
		".env":         "# was hunter2\nexport PLAIN=hunter2\nKEY=\"first\nhunter2=x\nhunter2=\"\nhunter2==\n\nLAST=hunter2",
		"id_rsa":       "hunter2\n",
		"secrets.yaml": "word: hunter2\n",
		".npmrc":       "token hunter2\n",
		"vault.txt":    "hunter2\n",
		"deploy.sh":    "echo hello\ncurl -u me " + token + "\n",
	} {
		d.Write(name, text)
	}
	d.sh("printf 'rm .env id_rsa secrets.yaml .npmrc vault.txt deploy.sh' >../tidy")
	d.call(`cat ../tidy | "$SHELL"`)

	out := d.undo(0, "", "--diff")
	matches(t, out, `^\+export PLAIN=\[redacted\]$`, `^\+LAST=\[redacted\]$`, `^\+echo hello$`, `id_rsa .*\n# a secret file`)
	lacks(t, out+d.undo(0, "PLAIN", "--diff", "--json"), "hunter2", token)
}
