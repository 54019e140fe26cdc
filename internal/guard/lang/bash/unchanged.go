package bash

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// Scripts check that the work tree is clean before they reset it. Asking git
// would cost every such check a process. Instead, the code that runs if the check
// succeeds is judged as if the tree were clean.

// diffCheck is the status of "git diff --quiet" and its like.
func (in *interp) diffCheck(c *command.Call) status {
	p := command.Flags{}.Parse(c.Args[1:])
	whole := len(p.Operands) == 1 || len(p.Operands) == 2 && p.Operand(1) == "HEAD"
	if !wordlist.Has("diff diff-index diff-files", p.Operand(0)) || !p.Has("--quiet --exit-code") || p.Has("--cached --staged") || !whole {
		return status{}
	}
	return in.ifUnchanged(c, effect.Changes{Unstaged: true, Staged: len(p.Operands) == 2})
}

// statusCheck is the status of a test that `$(git status --porcelain)` is empty,
// or that it is not.
func (in *interp) statusCheck(c *command.Call) status {
	test := strings.Join(strings.Fields(strings.NewReplacer("[", "", "]", "", `"`, "").Replace(c.Site.Command)), " ")
	op, subject, _ := strings.Cut(strings.TrimPrefix(test, "test "), " ")
	listsChanges := subject == "$(git status --porcelain)" || subject == "$(git status -s)" || subject == "$(git status --short)"
	if !listsChanges || !wordlist.Has("-z -n", op) {
		return status{}
	}
	st := in.ifUnchanged(c, effect.Changes{Unstaged: true, Staged: true, Untracked: true})
	if op == "-n" {
		return st.negated()
	}
	return st
}

func (in *interp) ifUnchanged(c *command.Call, checked effect.Changes) status {
	op := effect.GitOp{Action: effect.GitUnchanged, Takes: checked}
	b, _ := in.inBranch(effect.MayHaveRun, func() status {
		c.Site.Branch = in.branch
		c.Emit(effect.Effect{Kind: effect.Git, Target: c.Target(command.Lit(".")), Git: &op})
		return status{}
	})
	return status{ifTrue: []*effect.Branch{b}}
}
