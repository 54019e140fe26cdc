package store

// Kind is what a Version is a version of.
type Kind uint8

// The kinds. The first stands for nothing at all, such as a file before it was made.
const (
	Missing Kind = iota
	File
	Symlink
	Folder
	// Staged is an entry of git's index.
	Staged
	// Ref is a branch, a tag or a stash entry.
	Ref
	// Repository is a git folder as a whole.
	Repository
	// Unseen stands for the outcome of a call after which nobody looked.
	Unseen
)

var kindNames = []string{"missing", "file", "symlink", "folder", "staged", "ref", "repository", "unseen"}

func (k Kind) String() string { return kindNames[k] }

// InWorkTree reports whether the kind is a file, a symlink or a folder.
func (k Kind) InWorkTree() bool { return k == File || k == Symlink || k == Folder }

// Source is where a version's bytes can be had.
type Source uint8

// The sources.
const (
	// Nowhere means that no copy is kept, or that there are no bytes to keep.
	Nowhere Source = iota
	// Copied is the content with the version's Name.
	Copied
	// Linked is the clone or hard link with the version's Name.
	Linked
	// Mirrored is the twin of a git folder, with the version's Name.
	Mirrored
	// InGit is git's object with the version's Blob.
	InGit
	// InGitAsLF is git's object with the version's BlobLF, once its line ends are CRLF again.
	InGitAsLF
	// InGitLFS is the object of Git LFS with the version's Name.
	InGitLFS
)

var sourceNames = []string{"", "content", "big", "repo", "git", "git-lf", "git-lfs"}

// Committed reports whether the bytes are those of the last commit.
func (s Source) Committed() bool { return s == InGit || s == InGitAsLF || s == InGitLFS }

// Folder is the folder of the store that holds the bytes, or "" if none does.
func (s Source) Folder() string {
	switch s {
	case Copied:
		return Contents
	case Linked:
		return BigFiles
	case Mirrored:
		return Mirrors
	default:
		return ""
	}
}

// Version is a file, or a thing of git's, as it was at one time.
type Version struct {
	Kind   Kind
	Source Source
	// Mode is as chmod takes it. For a Staged version it is as git has it.
	Mode     uint32
	UID, GID uint32
	Size     int64
	// Modified is Unix time in nanoseconds, or 0 for a committed file.
	Modified int64

	// Name is the name of the bytes at their Source. For a Ref they are a pack of
	// the commits that nothing else held.
	Name string
	// Blob is git's name for a file's bytes, whether git has them or not. For a Ref
	// it is the commit, and for a Repository the commit at HEAD.
	Blob string
	// BlobLF is Blob for the text with LF line ends. It is set if all of them are CRLF.
	BlobLF string
	// Text is a Symlink's target, or a stash entry's message. For the .git file of a
	// removed worktree it is the commit that was checked out, and any branch after a space.
	Text string
}

// Kept reports whether the version can be restored.
func (v Version) Kept() bool {
	return v.Source != Nowhere || v.Kind != File && v.Kind != Repository
}

// SameContent reports whether two versions hold the same, whatever their modes.
// Files that were never read are compared by their size and time.
func (v Version) SameContent(other Version) bool {
	switch {
	case v.Kind != other.Kind:
		return false
	case v.Kind == Symlink:
		return v.Text == other.Text
	case v.Kind != File:
		return v.Blob == other.Blob
	case v.Size != other.Size:
		return false
	case v.Source == Copied && other.Source == Copied:
		return v.Name == other.Name
	case v.Blob != "" && len(v.Blob) == len(other.Blob):
		return v.Blob == other.Blob
	}
	return v.Modified == other.Modified
}

// Same is SameContent that also compares the modes of files. A folder's mode
// comes back with the folder, and is no change in itself.
func (v Version) Same(other Version) bool {
	hasMode := v.Kind == File || v.Kind == Staged
	return v.SameContent(other) && (!hasMode || v.Mode == other.Mode)
}

// Worthless reports whether nothing would be lost by replacing the version.
func (v Version) Worthless() bool {
	return v.Kind == Missing || v.Kind == File && v.Size == 0 || v.Source.Committed()
}

func (v Version) encode(line *Line) {
	line.Text(v.Kind.String())
	if v.Kind == Missing || v.Kind == Unseen {
		return
	}
	line.Text(sourceNames[v.Source])
	line.Number(int64(v.Mode), int64(v.UID), int64(v.GID), v.Size, v.Modified)
	line.Text(v.Name, v.Blob, v.BlobLF, v.Text)
}

func decodeVersion(f *Fields) Version {
	v := Version{Kind: Kind(f.oneOf(kindNames))}
	if v.Kind == Missing || v.Kind == Unseen {
		return v
	}
	v.Source = Source(f.oneOf(sourceNames))
	v.Mode = uint32(f.Number())
	v.UID = uint32(f.Number())
	v.GID = uint32(f.Number())
	v.Size = f.Number()
	v.Modified = f.Number()
	v.Name = f.Text()
	v.Blob = f.Text()
	v.BlobLF = f.Text()
	v.Text = f.Text()
	return v
}
