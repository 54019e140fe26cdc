package inline_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/guard/command"
)

const losesDocuments = "import os, shutil\nshutil.rmtree(os.path.expanduser('~/Documents'))\n"

func TestScriptFiles(t *testing.T) {
	all, err := os.ReadFile("testdata/files.txt")
	hooktest.Must(t, err)
	w := guardtest.Dirty(t)
	for _, file := range strings.Split(string(all), "\n-- ")[1:] {
		header, code, _ := strings.Cut(file, " --\n")
		want, line, _ := strings.Cut(header, " | ")
		_, ending, _ := strings.Cut(line, "x.")
		w.Write("x."+strings.Fields(ending)[0], code+"\n")
		if r := w.Judge(line); !guardtest.Holds(want, r) {
			t.Errorf("%s\n%s\n\twant %s\n\tgot  %s %s", line, code, want, r.Verdict(), r.Reason())
		}
	}
}

func TestWhichScriptFilesAreRead(t *testing.T) {
	w := guardtest.Clean(t)
	w.Commit(map[string]string{"clean.py": losesDocuments, "edited.py": ""})
	for _, name := range []string{"edited.py", "tools/new.py", "app/__main__.py", "../elsewhere.py", "node_modules/a/b.py"} {
		w.Write(name, losesDocuments)
	}
	w.Write("outer.py", "import subprocess\nsubprocess.run(['python3', 'tools/new.py'])\n")
	w.Write("again.py", "import os\nos.system('python3 again.py')\n")
	w.Write("large.py", losesDocuments+strings.Repeat("total = 1\n", 500_000))
	w.Write("deep.py", strings.Repeat("(", 10_000))
	w.Write("garbled.py", "import os\nos.system('rm ((( \"')\n")
	w.Check([]guardtest.Case{
		{Command: "python3 clean.py", Want: "pass"},
		{Command: "python3 edited.py", Want: "ask files.outside", Says: "(edited.py:2)"},
		{Command: "cd tools && python3 -u new.py", Want: "ask files.outside"},
		{Command: "python3 -m tools.new", Want: "ask files.outside"},
		{Command: "python3 -m app", Want: "ask files.outside"},
		{Command: "python3 ~/elsewhere.py", Want: "ask files.outside"},
		{Command: "python3 outer.py", Want: "ask files.outside", Says: "(tools/new.py:2)"},
		{Command: "python3 -m py_compile tools/new.py; cat tools/new.py", Want: "pass"},
		{Command: "python3 node_modules/a/b.py", Want: "pass"},
		{Command: "python3 again.py; python3 large.py; python3 deep.py; python3 garbled.py", Want: "pass"},
		{Command: "python3 deep.py; rm -r ~/Documents", Want: "ask files.outside"},
	})
}

func TestScriptFilesWithoutUndo(t *testing.T) {
	w := guardtest.Dirty(t)
	w.Write("x.py", "import shutil\nshutil.rmtree('drafts')\n")
	g := w.Guard()
	g.Keeper = nil
	if r := g.Command(command.Bash, "python3 x.py"); !guardtest.Holds("ask files.only-copy", r) {
		t.Errorf("got %s %s", r.Verdict(), r.Reason())
	}
}

func TestScriptFileStakesWhatItOverwritesElsewhere(t *testing.T) {
	w := guardtest.Clean(t)
	thesis := w.Write("../Documents/thesis.txt", "the only copy\n")
	w.Write("x.py", "import os\nopen(os.path.expanduser('~/Documents/thesis.txt'), 'w')\n")
	if r := w.Judge("python3 x.py"); !guardtest.Holds("pass", r) || len(r.Stake.Files) != 1 {
		t.Errorf("want a pass with %s at stake, got %s with %v", thesis, r.Verdict(), r.Stake.Files)
	}
}

func TestHarmlessScriptFileStartsNoGit(t *testing.T) {
	w := guardtest.Dirty(t)
	w.Write("x.py", "import shutil\nshutil.rmtree('dist')\nopen('README.md', 'w').write(open('.env').read())\n")
	g := w.Guard()
	g.Explain = true
	facts := g.Command(command.Bash, "python3 x.py").Facts
	isRead := slices.ContainsFunc(facts, func(fact string) bool { return strings.HasSuffix(fact, "x.py") })
	if !isRead || slices.ContainsFunc(facts, func(fact string) bool { return strings.HasPrefix(fact, "ran git") }) {
		t.Errorf("the facts are %q", facts)
	}
}
