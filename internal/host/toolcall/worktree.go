package toolcall

// RemovesWorktree reports whether a Worktree call deletes the worktree, and whether
// it does so even with uncommitted files or unmerged commits.
func (c Call) RemovesWorktree() (removes, discards bool) {
	return c.first("action") == "remove", string(c.Arguments["discard_changes"]) == "true"
}

// WorktreeBranch is the branch that Claude Code makes for a worktree in a folder of this name.
func WorktreeBranch(folder string) string { return "worktree-" + folder }
