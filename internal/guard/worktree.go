package guard

import (
	"context"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/host/toolcall"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/git"
)

// followExit judges leaving a worktree as the git commands that it amounts to.
func (s *session) followExit(c *command.Call, call toolcall.Call) {
	removes, discards := call.RemovesWorktree()
	if !removes {
		return
	}
	c.Site.Command = call.Tool
	for _, tree := range s.worktreesToLeave() {
		inside := c.In(command.Lit(tree))
		if !discards { // the tool then refuses, unless all that would go is ignored by git
			inside.Run(command.Lits("git", "worktree", "remove", tree))
			continue
		}
		if branch := s.branchOf(tree); branch != "" {
			inside.Run(command.Lits("git", "branch", "-D", branch))
		}
		inside.Run(command.Lits("git", "worktree", "remove", "--force", tree))
	}
}

// worktreesToLeave is the linked worktree around the working folder. The call names
// none, so if the shell has moved out of it, it may be any that Claude Code made.
func (s *session) worktreesToLeave() (trees []string) {
	here := s.place(s.Cwd)
	for _, dir := range []string{here, s.place(s.Project)} {
		root := git.Root(dir)
		if root == "" {
			continue
		}
		if git.Dir(root) != git.CommonDir(root) {
			return []string{fspath.Clean(root)}
		}
	}
	for _, tree := range git.Worktrees(fspath.Clean(git.CommonDir(s.place(s.Project)))) {
		if strings.Contains(tree, "/.claude/worktrees/") {
			trees = append(trees, tree)
		}
	}
	return trees
}

// branchOf is the branch that goes with a worktree: the one that Claude Code made
// for it, or else the one that is checked out.
func (s *session) branchOf(tree string) string {
	ctx, cancel := context.WithDeadline(context.Background(), s.Deadline)
	defer cancel()
	made := toolcall.WorktreeBranch(fspath.Base(tree))
	if _, err := git.Run(ctx, tree, "show-ref", "--verify", "--quiet", "refs/heads/"+made); err == nil {
		return made
	}
	return git.Branch(ctx, tree)
}
