package effect

// Stake is what a call would destroy that git could not give back. Paths are
// absolute, in the form of package fspath, with their folders' symlinks
// resolved.
type Stake struct {
	// Files are regular files and symlinks, as they are on the disk now.
	Files []string
	// Staged are files whose version in the index is in no commit.
	Staged []Staged
	// Refs are branches and stashes whose commits are on no other ref.
	Refs []Ref
	// Gap says why the lists may fall short, or is "" if they are whole.
	Gap string
}

// Staged is an entry of a repository's index.
type Staged struct {
	Repo string // the top of the work tree
	Path string // relative to Repo
	Blob string
	Mode string // in octal, as git prints it
}

// Ref is a branch or a stash entry.
type Ref struct {
	Repo    string
	Name    string // "refs/heads/wip", or "refs/stash" for any stash entry
	Commit  string
	Message string // a stash entry's
}

// Empty reports whether nothing is known to be at stake.
func (s Stake) Empty() bool { return len(s.Files)+len(s.Staged)+len(s.Refs) == 0 }
