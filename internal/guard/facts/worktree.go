package facts

import (
	"slices"
	"strings"
	"unicode/utf8"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/git"
)

// Repository names the git folder that a path's work tree shares with its
// linked worktrees, and the top of that work tree. Both are "" outside one.
func (f *Facts) Repository(path string) (common, root string) {
	r := f.repoOf(path)
	if r == nil {
		return "", ""
	}
	if r.common == "" {
		r.common = f.Locate(fspath.Clean(git.CommonDir(r.root)), true).Path
	}
	return r.common, r.root
}

func (f *Facts) removingWorktree(r *repo, op *effect.GitOp) (effect.Loss, error) {
	path := op.Worktree.Path
	if f.Locate(path+"/.git", false).Type == effect.Missing { // git also takes the path's last segments
		out, _ := f.git(r.root, nil, "worktree", "list", "--porcelain")
		path = ""
		for line := range strings.SplitSeq(out, "\n") {
			if listed, ok := strings.CutPrefix(line, "worktree "); ok && strings.HasSuffix(listed, "/"+op.Worktree.Written) {
				path = fspath.Clean(listed)
			}
		}
		if path == "" {
			return effect.Loss{}, nil
		}
	}
	path = f.Locate(path, true).Path
	loss, err := f.Deleting([]string{path}, nil)
	if !op.Force && slices.ContainsFunc(loss.Files, func(l effect.LostFile) bool { return l.Standing != effect.Ignored }) {
		return effect.Loss{}, err // git refuses
	}
	// A detached HEAD goes with its worktree, and so does its reflog.
	if linked := f.repoOf(path); err == nil && linked != nil && linked.root == path && f.branch(linked) == "" {
		err = f.losingRef(linked, "HEAD", "", &loss)
		for i := range loss.Refs {
			loss.Refs[i].Repo = r.root
		}
	}
	return loss, err
}

// sameInMainTree reports whether a file in a linked worktree is a copy of the
// main one's, as an ignored .env often is.
func (f *Facts) sameInMainTree(r *repo, path string) bool {
	common, _ := f.Repository(r.root)
	main := fspath.Dir(common)
	if main == r.root || fspath.Base(common) != ".git" {
		return false
	}
	ours, ok := f.ReadFile(path)
	theirs, alsoOK := f.ReadFile(main + strings.TrimPrefix(path, r.root))
	exact := !strings.ContainsRune(ours, utf8.RuneError) // bytes that cannot be decoded all read alike
	return ok && alsoOK && exact && ours == theirs
}
