package guard_test

import (
	"fmt"
	"slices"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/guard/command"
)

const onlyCopy = "ask files.only-copy"

// The name of a worthless file, once it is split, names a folder with work in it.
func TestNamesAreSplit(t *testing.T) {
	t.Parallel()
	w := guardtest.Dirty(t)
	w.Write("old drafts x.pyc", "")
	w.Check([]guardtest.Case{
		{Command: "rm -rf $(find . -name '*.pyc')", Want: onlyCopy, Says: "drafts"},
		{Command: "all=$(ls *.pyc); rm -rf $all", Want: onlyCopy},
		{Command: "for f in $(ls *.pyc); do rm -rf \"$f\"; done", Want: onlyCopy},
		{Command: "find . -name '*.pyc' | xargs rm -rf", Want: onlyCopy},
		{Command: "find . -name '*.pyc' | while read -r f; do rm -rf $f; done", Want: onlyCopy},
		{Command: `echo "'drafts'" | xargs rm -rf`, Want: onlyCopy},
		{Command: "shopt -s nullglob; ls *.tmp | xargs rm -rf", Want: onlyCopy},
		{Command: "ls *.tmp | xargs rm -rf", Want: "pass"},
		{Command: `cd missing; rm -r "$(echo drafts)"`, Want: onlyCopy},
		{Command: "mv missing x || cd drafts; rm *.md", Want: onlyCopy},
		{Command: "ls drafts/* | head -1 | xargs -I {} mv {} docs; rm -r drafts", Want: onlyCopy},
		{Command: "echo dist,drafts | xargs -d , rm -rf", Want: onlyCopy},
		{Command: "find . -name '*.pyc' -print0 | xargs -0 rm -rf", Want: "pass"},
		{Command: "find . -name '*.pyc' | xargs -I {} rm -rf {}", Want: "pass"},
		{Command: `find . -name '*.pyc' | while read -r f; do rm -rf "$f"; done`, Want: "pass"},
		{Command: `IFS=$'\n'; rm -rf $(find . -name '*.pyc')`, Want: "pass"},
	})
}

func TestMovesCollide(t *testing.T) {
	t.Parallel()
	w := guardtest.Dirty(t)
	for i := range 210 { // more than are followed one by one
		w.Write(fmt.Sprintf("shots/%d/photo.jpg", i), fmt.Sprint(i))
	}
	w.Check([]guardtest.Case{
		{Command: `find drafts -type f -exec mv {} archive \;`, Want: onlyCopy},
		{Command: "ls drafts/* | xargs -I {} mv {} archive", Want: onlyCopy},
		{Command: `for f in shots/*/*; do mv "$f" archive; done`, Want: onlyCopy},
		{Command: "find shots -type f | xargs mv -t docs", Want: onlyCopy},
		{Command: `for f in drafts/*; do mv "$f" "$(date +%F).md"; done`, Want: onlyCopy},
		{Command: `for f in drafts/*; do mv "$f" "$(echo "$f" | cut -c1-6)/all.md"; done`, Want: onlyCopy},
		{Command: `for f in drafts/*; do mv "$f" "$(./where)/${f##*/}"; done`, Want: "pass"},
		{Command: "cp -r drafts kept; ./check && rm -r kept; rm -r drafts", Want: onlyCopy},
		{Command: "cp notes.txt kept; echo new > kept; rm notes.*", Want: onlyCopy},
		{Command: `for f in drafts/*; do mv "$f" "$(date +%F)/"; done`, Want: "pass"},
		{Command: `for f in drafts/*; do mv -n "$f" "$(date +%F).md"; done`, Want: "pass"},
		{Command: `find drafts -type f -exec mv {} docs \;`, Want: "pass"},
		{Command: `mv drafts/* "$(./where)"`, Want: "pass"},
	})
	for _, rename := range []string{
		`for f in drafts/*; do mv "$f" "$(./slug "$f").md"; done`,
		"node -e 'for (const n of fs.readdirSync(\"drafts\")) fs.renameSync(`drafts/${n}`, `drafts/${n.match(/x*/)[0]}.md`)'",
	} {
		if r := w.Judge(rename); !guardtest.Holds("pass", r) || len(r.Stake.Files) != 2 {
			t.Errorf("%s\nwant a pass with both drafts at stake, got %s with %q", rename, r.Verdict(), r.Stake.Files)
		}
	}
}

func TestZshModifiersAndExtendedGlobs(t *testing.T) {
	t.Parallel()
	guardtest.Dirty(t).CheckIn(command.Zsh, []guardtest.Case{
		{Command: "f=drafts/idea.md; rm -rf $f:h", Want: onlyCopy},
		{Command: `f=x/drafts.zip; rm -rf "$f:t:r"`, Want: onlyCopy},
		{Command: "f=dist/app.js; rm -rf $f:h", Want: "pass"},
		{Command: "f=drafts; rm -rf ${f}:h", Want: "pass"},
		{Command: "rm -rf */idea.md(:h)", Want: onlyCopy, Says: "plan.md"},
		{Command: "rm -f *env(D)", Want: "ask protect.change"},
		{Command: "setopt extended_glob; rm -f drafts/^idea.md", Want: onlyCopy},
		{Command: "setopt extendedglob; rm -f drafts/*~*idea*", Want: onlyCopy},
		{Command: "set -o extendedglob; rm -f drafts/(#i)IDEA.md", Want: onlyCopy},
		{Command: "rm -f drafts/^idea.md", Want: "pass"},
	})
}

func TestFolderThatMayBeGone(t *testing.T) {
	t.Parallel()
	guardtest.Dirty(t).Check([]guardtest.Case{
		{Command: "./check && mv dist old; cd dist; rm -rf drafts", Want: onlyCopy},
		{Command: "./check && rm -r dist; cd dist; rm -rf drafts", Want: onlyCopy},
		{Command: "./check && rm -r dist; cd dist && rm -rf drafts", Want: "pass"},
		{Command: "./check && rm -r dist; mkdir -p dist; cd dist; rm -rf drafts", Want: "pass"},
	})
}

// A search finds the files and the folder in any order, and the first becomes "new".
func TestFilesAndFolderMoveToOneName(t *testing.T) {
	t.Parallel()
	for _, folder := range []string{"a.x", "z.x"} {
		w := guardtest.Empty(t)
		files := []string{w.Write("m.x", "1"), w.Write("n.x", "2"), w.Write(folder+"/m.x", "3")}
		r := w.Judge(`find . -maxdepth 1 -name '*.x' | while read -r f; do mv "$f" new; done`)
		for _, file := range files {
			if !slices.Contains(r.Stake.Files, file) {
				t.Errorf("%s is not among %q", file, r.Stake.Files)
			}
		}
	}
}

func TestLinesAreReadWhereAFailedCdStays(t *testing.T) {
	t.Parallel()
	w := guardtest.Dirty(t)
	w.Write("drafts\nx.pyc", "")
	w.Check([]guardtest.Case{
		{Command: `cd missing; mkdir new; ls *.pyc | while read -r f; do rm -rf "$f"; done`, Want: onlyCopy},
	})
}

func TestListedFolder(t *testing.T) {
	t.Parallel()
	w := guardtest.Dirty(t)
	for i := range 210 { // more than are followed one by one
		w.Write(fmt.Sprintf("shots/%d.jpg", i), fmt.Sprint(i))
	}
	w.Check([]guardtest.Case{
		{Command: "for f in $(ls drafts); do mv drafts/$f gone; done", Want: onlyCopy},
		{Command: "for f in $(ls shots); do mv shots/$f gone; done", Want: onlyCopy},
		{Command: "ls -1A drafts/ | xargs -I {} mv drafts/{} gone", Want: onlyCopy},
		{Command: `ls drafts | while read -r f; do mv "drafts/$f" gone; done`, Want: onlyCopy},
		{Command: "for f in $(ls drafts); do rm drafts/$f; done", Want: onlyCopy},
		{Command: "ls drafts | head -1 | xargs -I {} mv drafts/{} docs; rm -r drafts", Want: onlyCopy},
		{Command: "for f in $(ls drafts); do mv drafts/$f docs; done", Want: "pass"},
		{Command: "for f in $(ls drafts); do mv drafts/$f drafts/old-$f; done", Want: "pass"},
		{Command: "for f in $(ls dist); do rm -r dist/$f; done", Want: "pass"},
		{Command: "ls -t drafts | head -1 | xargs -I {} mv drafts/{} latest.md", Want: "pass"},
		{Command: "rm -rf drafts/$(ls drafts | tail -1)", Want: "ask"},
		{Command: "ls drafts | wc -l > count.txt", Want: "pass"},
	})
}

// After a move that may not have run, a folder is in view under both names.
func TestAFolderIsNeverMovedIntoItself(t *testing.T) {
	t.Parallel()
	guardtest.Dirty(t).Check([]guardtest.Case{
		{Command: "some-check && mv drafts old; mv drafts old; rm -rf old", Want: onlyCopy},
		{Command: "mkdir drafts/a; some-check && mv drafts/a b; mv drafts b; rm -rf b", Want: onlyCopy},
	})
}
