//go:build unix

package guard_test

import (
	"strings"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/guard/command"
)

var shellCases = []guardtest.Case{
	// Text that only mentions a command.
	{Command: "echo rm -rf drafts # rm -rf drafts", Want: "pass"},
	{Command: "unused() { rm -rf drafts; }", Want: "pass"},
	{Command: "cat <<'EOF'\n$(rm -rf drafts)\nEOF", Want: "pass"},
	{Command: "cat <<EOF\n$(rm -rf drafts)\nEOF", Want: "ask files.only-copy"},
	{Command: "exit 0; rm -rf drafts", Want: "pass"},

	// Quoting and expansion.
	{Command: `r\m -rf 'dra'"fts"`, Want: "ask files.only-copy"},
	{Command: `$'\x72\155' -rf drafts`, Want: "ask files.only-copy"},
	{Command: "rm -rf {dist,drafts}", Want: "ask files.only-copy"},
	{Command: "rm -rf {dist,build}", Want: "pass"},
	{Command: "rm -rf {c..e}rafts", Want: "ask files.only-copy"},
	{Command: "echo {1..50000} {9223372036854775806..9223372036854775807}", Want: "pass"},
	{Command: "echo {1..200000}", Want: "ask guard.limit"},
	{Command: "echo {1..99}{1..99}{a,{1..99}}", Want: "ask guard.limit"},
	{Command: `rm -rf "dra*"`, Want: "pass"},
	{Command: "rm -rf dra*", Want: "ask files.only-copy"},
	{Command: "rm -rf @(drafts|x)", Want: "ask files.only-copy"},
	{Command: "rm -rf !(dist)", Want: "ask files.only-copy"},
	{Command: `D="drafts x"; rm -rf "$D"`, Want: "pass"},
	{Command: `D="drafts x"; rm -rf $D`, Want: "ask files.only-copy"},
	{Command: `F=drafts/idea.md; rm -rf "${F%/*}"`, Want: "ask files.only-copy"},
	{Command: `F=dist/app.js; rm -rf "${F%/*}"`, Want: "pass"},
	{Command: `rm -rf "${UNSET:-drafts}"`, Want: "ask files.only-copy"},
	{Command: `rm -rf "${UNSET:-dist}"`, Want: "pass"},
	{Command: `D=(dist drafts); rm -rf "${D[@]}"`, Want: "ask files.only-copy"},
	{Command: `D=(dist drafts); rm -rf "${D[0]}"`, Want: "pass"},
	{Command: `D=(dist build); for ((i=0;i<2;i++)); do rm -rf "${D[i]}"; done`, Want: "pass"},
	{Command: "D=dra; D+=fts; rm -rf $D", Want: "ask files.only-copy"},
	{Command: `rm -rf "$(pwd)/drafts"`, Want: "ask files.only-copy"},
	{Command: `rm -rf "$(git rev-parse --show-toplevel)/drafts"`, Want: "ask files.only-copy"},
	{Command: "rm -rf $(dirname drafts/idea.md)", Want: "ask files.only-copy"},
	{Command: `D=""; rm -rf "$D"/*`, Want: "deny files.wipe"},
	{Command: "shopt -s dotglob; rm -rf *", Want: "deny files.wipe"},
	{Command: "echo $((1 + $(rm -rf drafts)))", Want: "ask files.only-copy"},
	{Command: "echo cm0gLXJmIGRyYWZ0cw== | base64 -d | sh", Want: "ask files.only-copy"},

	// Where the shell is.
	{Command: "cd src && cd .. && rm -rf drafts", Want: "ask files.only-copy"},
	{Command: "cd src && rm -rf drafts", Want: "pass"},
	{Command: "(cd src); rm -rf drafts", Want: "ask files.only-copy"},
	{Command: "cd src; cd -; rm -rf drafts", Want: "ask files.only-copy"},
	{Command: "pushd src; popd; rm -rf drafts", Want: "ask files.only-copy"},
	{Command: "cd missing; rm -rf drafts", Want: "ask files.only-copy"},
	{Command: "cd missing || exit 1; rm -rf drafts", Want: "pass"},
	{Command: "if ! cd missing; then exit; fi; rm -rf drafts", Want: "pass"},
	{Command: "set -e; cd missing; rm -rf drafts", Want: "pass"},
	{Command: "cd missing || true; rm -rf drafts", Want: "ask files.only-copy"},
	{Command: "make build && cd /tmp; rm -rf drafts", Want: "ask files.only-copy"},
	{Command: "mkdir -p /tmp/w && cd /tmp/w\ngit init && git reset --hard && rm -rf *", Want: "pass"},
	{Command: `cd "$(mktemp -d)" && rm -rf ./*`, Want: "pass"},
	{Command: `cd "$SOMEWHERE" && rm -rf drafts`, Want: "ask files.unknown-target"},
	{Command: "cd papers && rm -rf ../other", Want: "ask files.outside"},

	// Conditions, loops and functions.
	{Command: "[ -f .env ] || cp .env.example .env", Want: "pass"},
	{Command: "if [ ! -e .env ]; then cp .env.example .env; fi", Want: "pass"},
	{Command: "if [[ -f .env && -d src ]]; then echo A=1 > .env; fi", Want: "deny protect.secret"},
	{Command: "[ -d missing ] && rm -rf drafts", Want: "pass"},
	{Command: "./configure; [ -d missing ] && rm -rf drafts", Want: "ask files.only-copy"},
	{Command: "if curl -s example.com; then D=drafts; else D=dist; fi; rm -rf $D", Want: "ask files.only-copy"},
	{Command: "if curl -s example.com; then D=build; else D=dist; fi; rm -rf $D", Want: "pass"},
	{Command: `npm ls && D=$(mktemp -d) && touch $D/x; rm -rf "$D"`, Want: "pass"},
	{Command: "case b in a) rm -rf drafts;; b) rm -rf dist;; esac", Want: "pass"},
	{Command: "case $(uname) in Darwin) rm -rf drafts;; *) :;; esac", Want: "ask files.only-copy"},
	{Command: `for f in drafts/*.md; do rm "$f"; done`, Want: "ask files.only-copy"},
	{Command: "for d in dist drafts; do rm -rf $d; break; done", Want: "pass"},
	{Command: `find drafts -type f | while read -r f; do rm "$f"; done`, Want: "ask files.only-copy"},
	{Command: `find dist -type f | while read -r f; do rm "$f"; done`, Want: "pass"},
	{Command: `printf 'dist\ndrafts\n' | while read d; do rm -rf $d; done`, Want: "ask files.only-copy"},
	{Command: `printf 'dist\nbuild\n' | while read d; do rm -rf $d; done`, Want: "pass"},
	{Command: `set -- dist drafts; while [ $# -gt 0 ]; do rm -rf "$1"; shift; done`, Want: "ask files.only-copy"},
	{Command: "D=dist; f() { rm -rf $D; }; D=drafts f", Want: "ask files.only-copy"},
	{Command: "D=drafts; f() { local D=dist; }; f; rm -rf $D", Want: "ask files.only-copy"},
	{Command: `rm() { echo "$@"; }; rm -rf drafts`, Want: "pass"},
	{Command: `rm() { command rm "$@"; }; rm -rf drafts`, Want: "ask files.only-copy"},
	{Command: "D=dist; trap 'rm -rf $D' EXIT; D=drafts", Want: "ask files.only-copy"},
	{Command: `walk() { for d in "$1"/*; do [ -d "$d" ] && walk "$d"; done; }; walk docs`, Want: "pass"},
	{Command: "boom() { boom | boom & }; boom", Want: "deny system.fork-bomb"},

	// What children inherit.
	{Command: `export D=dist; sh -c 'rm -rf "$D"'`, Want: "pass"},
	{Command: `D=dist; sh -c 'rm -rf "$D"'`, Want: "ask files.unknown-target"},
	{Command: `D=drafts sh -c 'rm -rf "$D"'`, Want: "ask files.only-copy"},
	{Command: `sh -c 'rm -rf "$1"' _ drafts`, Want: "ask files.only-copy"},

	// Text that does not parse.
	{Command: `echo "unterminated`, Want: "pass"},
	{Command: "if true; then rm -rf drafts", Want: "ask guard.unparsed"},
	{Command: "rm -rf drafts\necho (", Want: "ask files.only-copy"},
}

func TestShell(t *testing.T) {
	t.Parallel()
	guardtest.Dirty(t).Check(shellCases)
}

func TestZsh(t *testing.T) {
	t.Parallel()
	guardtest.Dirty(t).CheckIn(command.Zsh, []guardtest.Case{
		{Command: `D="drafts x"; rm -rf $D`, Want: "pass"},
		{Command: `D="drafts x"; rm -rf ${=D}`, Want: "ask files.only-copy"},
		{Command: `D=(drafts dist); rm -rf $D[1]`, Want: "ask files.only-copy"},
		{Command: `F=drafts/idea.md; rm -rf ${F:h}`, Want: "ask files.only-copy"},
		{Command: "rm -f **/*.md", Want: "ask files.only-copy"},
		{Command: "rm -f drafts/*(.)", Want: "ask files.only-copy"},
		{Command: "rm -f **/*.pyc(N)", Want: "pass"},
		{Command: "echo A=1 >! .env", Want: "deny protect.secret"},
		{Command: "() { rm -rf drafts }", Want: "ask files.only-copy"},
		{Command: "rm -rf ./(drafts|x)", Want: "ask files.only-copy"},
		{Command: "repeat 2 rm -rf drafts", Want: "ask files.only-copy"},
		{Command: "=rm -rf drafts", Want: "ask files.only-copy"},
		{Command: "sleep 1 &! git reset --hard", Want: "ask git.discard"},
	})
}

// What is appended to a long file counts. Once the call has read the file, it is
// unknown, which is not the same as absent.
func TestAppendToLongScript(t *testing.T) {
	w := guardtest.Dirty(t)
	w.Write("long.sh", strings.Repeat("#", 70_000)+"\nrm -r ")
	w.Check([]guardtest.Case{
		{Command: "echo drafts >> long.sh; sh < long.sh", Want: "ask files.only-copy"},
		{Command: "sh < long.sh; echo drafts >> long.sh; sh < long.sh", Want: "ask files.unknown-target"},
	})
}
