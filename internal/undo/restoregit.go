package undo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/git"
	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/repo"
	"hookbelt/internal/undo/store"
)

const branchPrefix = "refs/heads/"

// ask runs git in the very work tree that a version came from.
func ask(ctx context.Context, root string, stdin []byte, args ...string) (string, error) {
	if repo.Open(root) == nil {
		return "", fmt.Errorf("%s is no longer a git work tree", root)
	}
	return run(ctx, root, stdin, args...)
}

// run returns git's trimmed output. No hook of the repository runs.
func run(ctx context.Context, dir string, stdin []byte, args ...string) (string, error) {
	out, err := git.RunInput(ctx, dir, stdin, append([]string{"-c", "core.hooksPath=" + os.DevNull}, args...)...)
	return strings.TrimSuffix(string(out), "\n"), err
}

// restoreRepositories goes from the outside in, since a submodule's git folder lies
// in its parent's. A git folder that is in the way moves into the restored one.
func (r *restorer) restoreRepositories(ctx context.Context) {
	for _, s := range r.due(ofKind(store.Repository)) {
		if s.Err = checkWay(fspath.Dir(s.Path)); s.Err == nil {
			s.Err = os.MkdirAll(filepath.Dir(s.Path), 0o777)
		}
		if s.Err == nil {
			s.Err = disk.Cause(repo.Revive(ctx, r.net.Store, s.Before, s.Path, r.ID))
		}
	}
}

// restoreRefs goes backwards, so that stash entries end up in their old order.
func (r *restorer) restoreRefs(ctx context.Context) {
	for _, s := range slices.Backward(r.due(ofKind(store.Ref))) {
		if s.Err = r.unpack(ctx, s); s.Err != nil {
			continue
		}
		if s.Name == store.StashRef {
			_, s.Err = ask(ctx, s.Path, nil, "stash", "store", "--quiet", "--message="+s.Before.Text, s.Before.Blob)
		} else if !pointRef(ctx, s) {
			name := strings.NewReplacer(branchPrefix, "", "refs/", "", "HEAD", "detached").Replace(s.Name)
			s.Branch = "undo-" + s.Entry.ID + "/" + name
			_, s.Err = ask(ctx, s.Path, nil, "update-ref", branchPrefix+s.Branch, s.Before.Blob+"^{commit}", "")
		}
	}
}

// restoreWorktrees registers again each linked worktree that has gone, on its branch
// if that is where it was and is free, and otherwise on its commit. git refuses a worktree
// that it still knows, or whose folder holds anything. The .git file is then restored as any other.
func (r *restorer) restoreWorktrees(ctx context.Context) {
	for _, s := range r.due(func(s *Step) bool { return s.RemovesWorktree() }) {
		root := fspath.Dir(s.Path)
		if checkWay(root) != nil {
			continue
		}
		inRepository := func(args ...string) (string, error) { return run(ctx, s.GitDir, nil, args...) }
		commit, branch, _ := strings.Cut(s.Before.Text, " ")
		if tip, _ := inRepository("rev-parse", "--verify", "--quiet", branchPrefix+branch); tip == commit {
			_, err := inRepository("worktree", "add", "--no-checkout", "--", root, branch)
			s.madeByGit = err == nil
		}
		if !s.madeByGit {
			_, err := inRepository("worktree", "add", "--no-checkout", "--detach", "--", root, commit)
			s.madeByGit = err == nil
		}
		if s.madeByGit {
			_, s.Err = ask(ctx, root, nil, "read-tree", "HEAD") // a checkout would run the repository's filters
		}
	}
}

// unpack puts a commit back with all that it needs. A pack leaves out what other
// branches held, so if those were dropped since, their packs are needed too.
func (r *restorer) unpack(ctx context.Context, s *Step) error {
	packs := []store.Version{s.Before}
	later := r.history.Entries[:slices.Index(r.history.Entries, s.Entry)]
	for _, e := range slices.Backward(later) {
		for _, c := range e.Changes {
			if c.Kind() == store.Ref && c.Path == s.Path {
				packs = append(packs, c.Before)
			}
		}
	}
	var failed error
	for i := 0; ; i++ {
		if _, err := ask(ctx, s.Path, nil, "rev-list", "--objects", "--quiet", s.Before.Blob, "--not", "--all"); err == nil {
			return nil
		}
		if i == len(packs) {
			return cmp.Or(failed, errors.New("the commits that it was based on are gone"))
		}
		failed = cmp.Or(failed, r.feed(ctx, s.Path, packs[i], "index-pack", "--stdin"))
	}
}

// feed gives a version's bytes to git.
func (r *restorer) feed(ctx context.Context, root string, v store.Version, args ...string) error {
	data, err := r.reader.Bytes(ctx, v, "")
	if err == nil {
		_, err = ask(ctx, root, append([]byte{}, data...), args...)
	}
	return err
}

// pointRef puts a ref back under its own name, if that loses nothing: the name
// is free, or the branch only has to move forward.
func pointRef(ctx context.Context, s *Step) bool {
	object := s.Before.Blob
	try := func(args ...string) bool {
		_, err := ask(ctx, s.Path, nil, args...)
		return err == nil
	}
	branch, isBranch := strings.CutPrefix(s.Name, branchPrefix)
	switch {
	case s.Now.Kind == store.Missing:
		return try("update-ref", s.Name, object, "")
	case !isBranch || !try("merge-base", "--is-ancestor", s.Now.Blob, object):
		return false
	case git.Branch(ctx, s.Path) == branch:
		return try("-c", "merge.autoStash=false", "merge", "--quiet", "--ff-only", "--no-squash", "--no-overwrite-ignore", object)
	}
	return try("branch", "--force", "--", branch, object) // refuses if another work tree has it checked out
}

func (r *restorer) restoreStaged(ctx context.Context) {
	const submoduleMode = 0o160000
	byRoot := map[string][]*Step{}
	for _, s := range r.due(ofKind(store.Staged)) {
		byRoot[s.WorkTree()] = append(byRoot[s.WorkTree()], s)
	}
	for root, steps := range byRoot {
		var query, entries []byte
		for _, s := range steps {
			query = append(query, s.Before.Blob+"\n"...)
		}
		// Most blobs are still there. git answers with a type, or "NAME missing".
		answers, _ := ask(ctx, root, query, "cat-file", "--batch-check=%(objecttype)")
		types := strings.Split(answers, "\n")
		for i, s := range steps {
			if s.Before.Mode != submoduleMode && (i >= len(types) || types[i] != "blob") {
				s.Err = r.feed(ctx, root, s.Before, "hash-object", "-w", "--no-filters", "--stdin")
			}
			if s.Err == nil {
				entries = fmt.Appendf(entries, "%o %s\t%s\x00", s.Before.Mode, s.Before.Blob, s.Name)
			}
		}
		if _, err := ask(ctx, root, entries, "update-index", "-z", "--index-info"); err != nil {
			for _, s := range steps {
				s.Err = err
			}
		}
	}
}
