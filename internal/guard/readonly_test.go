package guard_test

import (
	"os"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/guard/command"
)

func TestReadOnly(t *testing.T) {
	w := guardtest.Clean(t)
	w.Unsetenv("GIT_CONFIG_COUNT")
	// Each row is a command that only reads, and then its near misses.
	for _, row := range [][]string{
		{"ls -la", "./ls", "/bin/ls", "$LS -la", "LS", "ls &", "ls; npm test", "ls; )", "sudo ls", "sh -c ls", "sh scripts/clean.sh"},
		{"cat a 2>/dev/null | head -5 >&2", "cat a > b", "cat a >> b", "cat a >& b", "cat <> a", "cat a > $out", "cat a | tee b"},
		{`echo "$(pwd)" && wc -l < a`, `echo "$(make)"`, "echo ${x:-$(make)}", "cat <<E\n$(make)\nE", "echo $((x))", "echo ${x@P}"},
		{"if [ -f a ]; then cat a; fi", "if [ -f missing ]; then make; fi", "true || touch a", "exit; make", "[ -v 'a[$(make)]' ]", "[ $x ]"},
		{`for f in src/*; do wc -l "$f"; done`, `for f in src/*; do $f; done`, "for PATH in .; do ls; done", "f() { make; }; f"},
		{`while IFS= read -r l; do echo "$l"; done < a`, "read PATH; ls", "trap make EXIT", "eval ls", ". ./a"},
		{"n=5; LC_ALL=C ls", "PATH=. ls", "PATH=.; ls", "path=.; ls", "export PATH=.; ls", "LD_PRELOAD=a ls", "export GIT_DIR=a", "HOME=.; git log"},
		{`printf '%s\n' a`, "printf -v PATH .; ls", "printf %n PATH; ls", ": ${PATH:=.}", "set -a"},
		{"rg -n --pretty x src/*.ts", "rg --pre ./a x", "rg --pre=a x", "rg x *", `rg "$x"`, "rg x src/$y", "rg {--pre,a} x", "ugrep x"},
		{"sort -rn a | uniq -c", "sort -o b a", "sort -nob a", "sort --out=b a", "sort '-'o b", `sort \-o b`, "uniq a b", "uniq a*"},
		{"sed -n '1,20p;$p' a", "sed -i 1p a", "sed -n '1w b' a", "sed 1e a", "sed -f s a", `sed -n "1$x" a`, "sed -n 1p a -i"},
		{`sed -E '/^[a-z]+/,/x/s/a\/b/c/g' a`, "sed s/a/b/e a", "sed 's/a/b/w c' a", "sed -e p -e 'w b' a"},
		{"find . -name '*.go' -exec grep -l x {} +", "find . -delete", "find . -fprint a", `find . -exec rm {} \;`, `find . -exec {} \;`},
		{"ls | xargs -n1 wc -l", "ls | xargs rm", "ls | xargs sort", "ls | xargs -I cat cat", "ls | xargs env"},
		{"timeout 5 env cat a; command -v go", "timeout 5 make", "env PATH=. ls", "command make", "env -S make"},
		{"jq . a; date +%s; diff a b", "yq -i . a", "date 0101", "sdiff -o c a b", "tree -o a", "awk 1 a", "python3 -c 1"},
		{"cd src && git status --short", `cd "$d" && git status`, "git -c core.pager=a log", "git --config-env=a=b log", "git st"},
		{"for n in 1 2; do git status; done", "for n in 1 2; do git status; cd ..; done", "GIT_PAGER=a git log"},
		{"git -C src --no-pager log -5 --oneline", "git log --output=a", "git diff --outp a", "git log $x", "git grep -Oa x", "git fetch"},
		{"git branch -avv; git tag -l 'v*'", "git branch a", "git branch -D a", "git branch --format --list a", "git tag a", "git tag -d a"},
		{"git stash list; git remote -v", "git stash", "git stash pop", "git remote -v update", "git remote add a b", "git config a.b c"},
	} {
		for i, text := range row {
			if got := w.Judge(text).ReadOnly; got != (i == 0) {
				t.Errorf("%s: ReadOnly is %v", text, got)
			}
		}
	}
	if w.Guard().Command(command.PowerShell, "ls").ReadOnly {
		t.Error("PowerShell is not looked into, and so is never ReadOnly")
	}
}

func TestReadOnlyTools(t *testing.T) {
	w := guardtest.Empty(t)
	const input = `{"file_path": "a", "notebook_path": "a", "pattern": "a", "path": "a"}`
	for tool, want := range map[string]bool{
		"Read": true, "Grep": true, "WebFetch": true, "Write": false, "Edit": false, "NotebookEdit": false, "mcp__fs__read_file": false,
	} {
		if got := w.Tool(tool, input).ReadOnly; got != want {
			t.Errorf("%s: ReadOnly is %v", tool, got)
		}
	}
}

func TestReadOnlyMindsThePath(t *testing.T) {
	for _, relative := range []bool{false, true} {
		w := guardtest.Empty(t)
		w.Write("bin/ls", "")
		if relative {
			w.PrependPath("bin")
		} else {
			w.PrependPath(w.Path("bin"))
		}
		if w.Judge("ls").ReadOnly || w.Judge("echo | xargs ls").ReadOnly || !w.Judge("cat a").ReadOnly {
			t.Errorf("with PATH=%s, only ls is the project's", w.Getenv("PATH"))
		}
	}
}

func TestReadOnlyMindsTheRepository(t *testing.T) {
	w := guardtest.Empty(t)
	w.InitRepo(map[string]string{"a": ""})
	if w.Judge("git status").ReadOnly {
		t.Error("the sandbox passes git settings in GIT_CONFIG_COUNT, and they could be any")
	}
	w.Unsetenv("GIT_CONFIG_COUNT")
	plain := w.Read(".git/config")
	for _, config := range []string{
		"[core]\nfsmonitor = a", "[core]\nhooksPath = a", "[filter \"a\"]\nclean = a", "[diff \"a\"]\ntextconv = a",
		"[diff]\nexternal = a", "[include]\npath = a", "[includeIf \"gitdir:/\"]\npath = a",
	} {
		w.Write(".git/config", plain+config+"\n")
		if w.Judge("git status").ReadOnly || !w.Judge("ls").ReadOnly {
			t.Errorf("%q must count for git, and for git alone", config)
		}
	}
	w.Write(".git/config", plain)
	w.Write("inner/.git/config", "[core]\nfsmonitor = a\n")
	if w.Judge("git -C inner status").ReadOnly || w.Judge("cd inner; git status").ReadOnly || !w.Judge("git status").ReadOnly {
		t.Error("the config that counts is that of the repository in which git runs")
	}
	hooktest.Must(t, os.Chmod(w.Write(".git/hooks/post-index-change", ""), 0o755))
	if w.Judge("git status").ReadOnly {
		t.Error("git status runs the hook post-index-change")
	}
}
