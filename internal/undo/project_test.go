//go:build unix

package undo_test

import (
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/dev/nettest"
	"hookbelt/internal/undo/store"
)

// These tests drive the real binaries, with real git, and judge by the disk.

// prose defines a shell function. "prose NAME" prints forty lines that share no
// pair of words with those for another name.
const prose = `prose() { seq -f "$1 says $1%g" 40; }; `

// dirtyProject has a file of every standing with git, a stash, and a branch that is not merged.
const dirtyProject = `
git init -q -b main
mkdir src drafts data dist node_modules
printf '%s\n' data/ dist/ node_modules/ '*.log' '*.o' .env > .gitignore
prose clean > src/clean.txt
prose edited > src/edited.txt
git add .
git commit -qm First
git switch -qc wip
prose unmerged > wip.txt
git add wip.txt
git commit -qm Unmerged
git switch -q main
prose stashed >> src/clean.txt
git stash -q
prose unsaved >> src/edited.txt
prose notes > notes.txt
prose idea > drafts/idea.md
prose plan > drafts/plan.md
prose rows > data/rows.csv
echo PORT=8080 > .env
prose bundle > dist/app.js
prose module > node_modules/m.js
prose log > debug.log
`

// project is a session with the checks that the tests share.
type project struct {
	*nettest.Session
	t *testing.T
}

// newProject makes a test parallel, and sets a project up by some scripts.
func newProject(t *testing.T, scripts ...string) project {
	t.Helper()
	t.Parallel()
	p := project{nettest.New(t), t}
	p.Setenv("BASH_ENV", p.Write(p.Temp+"/functions.sh", prose))
	p.User(strings.Join(scripts, "\n"))
	return p
}

// other is a second session in the same project.
func (p project) other(id string) project { return project{nettest.In(p.t, p.Sandbox, id), p.t} }

// wantBack checks that the project has all that it had. It may have more.
func (p project) wantBack(had nettest.Tree) {
	p.t.Helper()
	if lacking := p.Tree().Lacks(had); len(lacking) > 0 {
		p.t.Errorf("not all is back:\n%s", strings.Join(lacking, "\n"))
	}
}

// wantTree checks that the project is exactly as it was.
func (p project) wantTree(had nettest.Tree) {
	p.t.Helper()
	if differences := p.Tree().Differs(had); len(differences) > 0 {
		p.t.Errorf("the project differs:\n%s", strings.Join(differences, "\n"))
	}
}

// want checks that a shell condition holds.
func (p project) want(condition string) {
	p.t.Helper()
	if p.User("if "+condition+"; then echo holds; fi | tail -n 1") != "holds" {
		p.t.Errorf("this does not hold: %s", condition)
	}
}

func (p project) wantSaid(said string, parts ...string) {
	p.t.Helper()
	for _, part := range parts {
		if !strings.Contains(said, part) {
			p.t.Errorf("the hooks do not mention %q: %q", part, said)
		}
	}
}

func (p project) wantQuiet(said string) {
	p.t.Helper()
	if said != "" {
		p.t.Errorf("a needless notice: %s", said)
	}
}

// entryOf is the journal's entry for a call, which must have one.
func (p project) entryOf(c *nettest.Call) *store.Entry {
	p.t.Helper()
	entries := p.Entries()
	i := slices.IndexFunc(entries, func(e *store.Entry) bool { return e.CallID == c.ID })
	if i < 0 {
		p.t.Fatalf("the journal has no entry for %s", c.ID)
	}
	return entries[i]
}

// changedBy lists the paths in a call's entry, from the project.
func (p project) changedBy(c *nettest.Call) string {
	p.t.Helper()
	var names []string
	for _, change := range p.entryOf(c).Changes {
		names = append(names, strings.TrimPrefix(change.Path, p.Project+"/"))
	}
	return strings.Join(names, " ")
}

// gitState is the branches, tags, stashes and index, of which git must have every object.
func (p project) gitState() []string {
	p.t.Helper()
	return strings.Split(p.User(`[ -e .git ] || exit 0
		git rev-list --objects --all --indexed-objects > /dev/null
		git rev-list --branches --tags HEAD
		git tag
		git stash list --format='stash %H'
		git ls-files --stage`), "\n")
}

// wantGitBack checks that git has all that gitState found.
func (p project) wantGitBack(had []string) {
	p.t.Helper()
	now := p.gitState()
	for _, line := range had {
		if !slices.Contains(now, line) {
			p.t.Errorf("git has not got back %s", line)
		}
	}
}
