package effect

// GitAction is what a git command does to a repository.
type GitAction string

// The actions that can lose work, or that change what a later one would lose.
const (
	// GitDiscard overwrites tracked files, from the index or from Rev. It does
	// nothing if Name is set and turns out to be a revision.
	GitDiscard GitAction = "discard"
	// GitUnstage resets the index alone. Under Untracked it takes files out of it.
	GitUnstage GitAction = "unstage"
	// GitRemove deletes tracked files, and under Force modified ones too.
	GitRemove GitAction = "remove"
	GitClean  GitAction = "clean"
	GitAdd    GitAction = "add"
	GitCommit GitAction = "commit"
	GitStash  GitAction = "stash"
	// GitUnstash applies a stash to the work tree.
	GitUnstash GitAction = "unstash"
	// GitDropStash drops the entry Rev, or all if Rev is "".
	GitDropStash GitAction = "drop-stash"
	// GitMoveBranch points the branch Name at Rev, or deletes it if Rev is "".
	// An empty Name is the current branch.
	GitMoveBranch GitAction = "move-branch"
	// GitRewind moves the current branch back to Rev, and leaves the changes of
	// its commits in the work tree.
	GitRewind GitAction = "rewind"
	// GitAbort gives up a merge, a rebase or the like. Under Force it also
	// discards changes that have nothing to do with it, and under Index it discards
	// staged ones even if nothing is under way.
	GitAbort GitAction = "abort"
	// GitUnchanged is a check that found no unstaged change: under Index no staged
	// one either, and under Untracked no new file.
	GitUnchanged GitAction = "unchanged"
	// GitKeepRef makes a branch or tag Name that holds on to Rev.
	GitKeepRef GitAction = "keep-ref"
	// GitSwitch makes Name the current branch.
	GitSwitch GitAction = "switch"
	// GitPush updates the branch Name on Remote, from Rev.
	GitPush GitAction = "push"
	// GitRemoveWorktree deletes the linked worktree at the path Name, which the
	// command spells Rev.
	GitRemoveWorktree GitAction = "remove-worktree"
)

// GitOp details a Git effect, whose Target is the folder that git runs in.
type GitOp struct {
	Action GitAction
	// Paths are pathspecs. None means the whole work tree.
	Paths []string
	Rev   string
	Name  string

	// Index includes staged changes in a discard, and limits a commit or a
	// stash to them.
	Index bool
	// Untracked and Ignored say which files outside the index are taken.
	Untracked, Ignored bool
	// Dirs includes untracked folders in a clean, and Nested repositories too.
	Dirs, Nested bool
	// Excludes are the patterns that a clean spares.
	Excludes []string
	// Switches marks a discard that goes to another branch, and moves none.
	Switches bool
	// Conflicts marks a discard that is meant to pick one side of a conflict.
	Conflicts bool
	// Pop marks an unstash that also drops the entry.
	Pop bool
	// Submodules carries a discard into submodules.
	Submodules bool

	Remote string
	// Force and Lease are a push's --force and --force-with-lease. Delete
	// removes the remote branch, and Every pushes all branches.
	Force, Lease, Delete, Every bool
}
