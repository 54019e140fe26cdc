package recorder

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hookbelt/internal/audit"
	"hookbelt/internal/dev/hooktest"
)

func TestStateIsPrivateUnderAnyUmask(t *testing.T) {
	s := hooktest.New(t)
	for _, name := range []string{"SessionStart-startup", "PostToolUse-Bash"} {
		cmd := s.Command("sh", "-c", `umask 0; exec "$0"`, hooktest.Binary(t, handler(s.Payload(name))))
		cmd.Stdin = bytes.NewReader(s.Payload(name))
		s.Answer(s.Exec(cmd))
	}
	hooktest.Must(t, filepath.Walk(filepath.Join(s.ConfigDir, "hookbelt"), func(path string, info os.FileInfo, err error) error {
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}))
}

// A limit on the size of files tears a write just as a full disk does.
func TestAFullDiskCostsOneRecord(t *testing.T) {
	s := hooktest.New(t)
	silently(t, s, bash(s, "before"))
	cmd := s.Command("sh", "-c", `ulimit -f 2; exec "$0"`, hooktest.Binary(t, "formatter"))
	cmd.Stdin = bytes.NewReader(bash(s, strings.Repeat("torn ", 1000)))
	if out := s.Answer(s.Exec(cmd)); !strings.Contains(out.SystemMessage, "file too large") {
		t.Errorf("the hook said %+v", out)
	}
	silently(t, s, bash(s, "after"))

	var reader audit.Reader
	got := ""
	for _, file := range logFiles(t, s) {
		hooktest.Must(t, reader.Read(file, func(r *audit.Record, _ string) error { got += r.Command + " "; return nil }))
	}
	if got != "before after " || reader.Damaged != 1 {
		t.Errorf("read %q and %d damaged lines", got, reader.Damaged)
	}
}
