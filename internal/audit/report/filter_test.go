package report

import (
	"path/filepath"
	"testing"
	"time"

	"hookbelt/internal/dev/hooktest"
)

func TestParseTime(t *testing.T) {
	now := time.Date(2026, 5, 31, 14, 0, 0, 0, time.FixedZone("", 2*60*60))
	for text, want := range map[string]string{
		"90m": "05-31 12:30 05-31 12:30", "1.5d": "05-30 02:00 05-30 02:00", "2W": "05-17 14:00 05-17 14:00",
		"today": "05-31 00:00 06-01 00:00", "Yesterday": "05-30 00:00 05-31 00:00", "2026-01-02": "01-02 00:00 01-03 00:00",
		"2026-01-02 03:04": "01-02 03:04 01-02 03:04", "2026-01-02T03:04:00Z": "01-02 05:04 01-02 05:04",
		"": "", "7": "", "-1h": "", "-1d": "", "nand": "", "2026-13-01": "",
	} {
		got := ""
		if start, end, err := ParseTime(text, now); err == nil {
			got = start.In(now.Location()).Format("01-02 15:04 ") + end.In(now.Location()).Format("01-02 15:04")
		}
		if got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestProjectOwns(t *testing.T) {
	s := hooktest.New(t)
	s.Enter()
	for _, name := range []string{"code/repo/.git/HEAD", "code/repo/.claude/worktrees/w/.git", "plain/sub/file"} {
		s.Write(filepath.Join(s.Home, name), "")
	}
	for _, c := range []struct {
		here, session string
		owned         bool
	}{
		{"code/repo", "code/repo", true},
		{"code/repo", "code/repo/web", true},
		{"code/repo", "code/repo2", false},
		{"code/repo", "code", false},
		{"code/repo/.claude/worktrees/w", "code/repo", true},
		{"plain/sub", "plain", true},
		{"plain/sub", ".", false},
	} {
		if NewProject(filepath.Join(s.Home, c.here)).owns(filepath.Join(s.Home, c.session)) != c.owned {
			t.Errorf("wrong about %+v", c)
		}
	}
}
