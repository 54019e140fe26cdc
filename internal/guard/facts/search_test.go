package facts

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

// Making 200,000 files is slow, so the call has spent nearly all of its budget instead.
func TestASearchPaysOnlyForWhatItPicks(t *testing.T) {
	t.Parallel()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	root := fspath.Clean(dir)
	want := root + "/src/a.orig"
	paths := []string{want}
	for i := range 300 {
		paths = append(paths, fmt.Sprintf("%s/data/%d.jpg", root, i))
	}
	for _, path := range paths {
		if os.MkdirAll(fspath.Dir(path), 0o700) != nil || os.WriteFile(path, nil, 0o600) != nil {
			t.Fatal("cannot make", path)
		}
	}
	expand := func(target effect.Target) ([]string, bool) {
		f := New(time.Now().Add(time.Minute))
		f.listed = maxEntries - 20
		return f.Expand(target)
	}
	find := func(ending string, onlyOutput bool) effect.Target {
		pick := func(e effect.Entry) (bool, bool) { return filepath.Ext(e.Path) == ending, true }
		return effect.Target{Select: &effect.Selection{Root: root, Pick: pick, OnlyOutput: onlyOutput}}
	}
	for _, target := range []effect.Target{find(".orig", false), {Path: root + "/**/*.orig", Glob: true}} {
		if got, whole := expand(target); !whole || !slices.Equal(got, []string{want}) {
			t.Errorf("%+v picks %q, whole: %v", target, got, whole)
		}
	}
	for _, onlyOutput := range []bool{false, true} {
		if _, whole := expand(find(".jpg", onlyOutput)); whole != onlyOutput {
			t.Errorf("past the limit, with OnlyOutput %v, whole is %v", onlyOutput, whole)
		}
	}
}
