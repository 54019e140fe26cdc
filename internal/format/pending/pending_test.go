package pending

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/format/fmttool"
	"hookbelt/internal/sys/state"
)

func project(t *testing.T) *hooktest.Sandbox {
	s := hooktest.New(t)
	s.InitRepo(map[string]string{
		".prettierrc": "", ".gitignore": "local.json\n", "a.js": "one\n",
		".claude/hookbelt.toml": "[guard]\nsecrets = ['keys.js']\n[format]\nexclude = ['old.js']\n",
	})
	s.Enter()
	return s
}

func notes(t *testing.T) []string {
	found, err := filepath.Glob(state.SessionPath("s", filepath.Join(folder, "*")))
	hooktest.Must(t, err)
	return found
}

func TestNoteIsTakenOnce(t *testing.T) {
	s := project(t)
	Note("s", "call", s.Project, []string{s.Path("a.js"), s.Path("new/b.py"), s.Path("a.js")})
	if info, err := os.Stat(notes(t)[0]); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the note is %v, %v", info, err)
	}
	if other := slices.Concat(Take("s", "another"), Take("another", "call")); other != nil {
		t.Errorf("another call gets %v", other)
	}
	if got, want := Take("s", "call"), []File{{s.Path("a.js"), "one\n"}, {s.Path("new/b.py"), ""}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if left := notes(t); left != nil {
		t.Errorf("%s is left", left)
	}
}

func TestNoNeedlessCopies(t *testing.T) {
	s := project(t)
	for name, text := range map[string]string{
		"credentials.json": "a", ".docker/config.json": "a", "db-secrets.yaml": "a", "keys.js": "a", "local.json": "a", ".env": "a",
		"a.txt": "a", "a.py": "a", "old.js": "a", "package-lock.json": "a", "../outside.js": "a",
		"latin1.js": "\xe9", "huge.js": strings.Repeat("a", fmttool.MaxFile+1),
	} {
		Note("s", name, s.Project, []string{s.Write(name, text)})
		if Take("s", name) != nil {
			t.Errorf("%s was copied", name)
		}
	}
	Hold("s", "key", s.Project, File{s.Path("keys.js"), "a"})
	if Take("s", "key") != nil {
		t.Error("a secret was held")
	}
}

func TestNoteIsBounded(t *testing.T) {
	s := project(t)
	var large, many []string
	for i := range 6 {
		large = append(large, s.Write(fmt.Sprint(i, ".js"), strings.Repeat("a", fmttool.MaxFile)))
	}
	for i := range 2 * maxFiles {
		many = append(many, s.Path(fmt.Sprint(i, ".ts")))
	}
	Note("s", "large", s.Project, large)
	Note("s", "many", s.Project, many)
	if large, many := len(Take("s", "large")), len(Take("s", "many")); large != maxBytes/fmttool.MaxFile || many != maxFiles {
		t.Errorf("%d large files and %d small ones were noted", large, many)
	}
}

func TestDeclinedCallsDoNotPileUp(t *testing.T) {
	s := project(t)
	for i := range 3 * maxNotes {
		Note("s", fmt.Sprint(i), s.Project, []string{s.Path("new.js")})
	}
	if n := len(notes(t)); n != maxNotes {
		t.Errorf("%d notes are kept", n)
	}
	for _, note := range notes(t) {
		hooktest.Must(t, os.Chtimes(note, time.Time{}, time.Now().Add(-2*noteLife)))
	}
	Note("s", "last", s.Project, []string{s.Path("new.js")})
	if n := len(notes(t)); n != 1 || Take("s", "last") == nil {
		t.Errorf("%d notes are kept", n)
	}
}
