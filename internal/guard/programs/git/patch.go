package git

import "hookbelt/internal/guard/effect"

func diff(g *git) {
	if readUntracked(g); !g.Has("--no-index") {
		g.out.Patch = g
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
