package git

import (
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

func diff(g *git) {
	readUntracked(g)
	if g.Has("--no-index") {
		return
	}
	g.out.Patch = g
	againstHead := len(g.Operands) == 1 && g.Operand(0) == "HEAD"
	whole := (len(g.Operands) == 0 || againstHead) && !g.Has("--cached --staged --diff-filter --relative -S -G")
	if whole && g.Has("--quiet --exit-code") {
		g.out.IfSucceeds = g.findsNo(effect.Changes{Unstaged: true, Staged: againstHead})
	}
}

// status prints nothing, in whatever format, only if there is no change.
func status(g *git) {
	if len(g.Operands) == 0 {
		untracked, _ := g.Value("-u --untracked-files")
		listsUntracked := !wordlist.Has("no false", untracked.Text)
		g.out.IfEmpty = g.findsNo(effect.Changes{Unstaged: true, Staged: true, Untracked: listsUntracked})
	}
}

// findsNo reports that a check has found no such changes. Asking git would cost a
// process, so the code that relies on the check is judged as if it had passed.
func (g *git) findsNo(changes effect.Changes) func() *effect.Branch {
	return func() *effect.Branch {
		return g.Perhaps(func() { g.emit(effect.GitOp{Action: effect.GitUnchanged, Takes: changes}) })
	}
}

// Apply makes a git diff a command.Patch. Undoing the work tree's changes with it
// discards them, as a checkout of the same paths would.
func (g *git) Apply(reverse bool) {
	rev, paths := g.split()
	if reverse != g.Has("-R") && (rev == "" || rev == "HEAD") && !g.Has("--cached --staged") {
		g.emit(effect.GitOp{Action: effect.GitDiscard, Takes: unstagedChanges, Paths: g.pathspecs(paths)})
	}
}

func apply(g *git) {
	fromPipe := g.Stdin.Patch != nil && (len(g.Operands) == 0 || g.Operand(0) == "-")
	if fromPipe && !g.Has("--cached --check --stat --numstat --summary") {
		g.Stdin.Patch.Apply(g.Has("-R --reverse"))
	}
}
