package undo

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/git"
	"hookbelt/internal/undo/repo"
	"hookbelt/internal/undo/store"
)

// stateOf is the repository at root as it is now, or nil.
func stateOf(ctx context.Context, root string) *repo.Repo {
	now, _ := repo.Read(ctx, root)
	return now
}

// isCommitted reports whether a file is just as HEAD has it.
func isCommitted(path string, size int64) bool {
	ctx := context.Background()
	r := stateOf(ctx, fspath.Clean(git.Root(path)))
	if r == nil {
		return false
	}
	b, err := new(store.Scanner).Scan(ctx, path, size, r.LongIDs())
	return err == nil && r.Committed(ctx, []string{path}).Blob(path) == b.Blob
}

// judgeGit compares the steps for repositories, refs and the index with git, and
// keeps those that differ. files are the plan's other steps.
func (p *Plan) judgeGit(ctx context.Context, steps, files []*Step) []*Step {
	leftAlone := map[string]bool{}
	for _, s := range files {
		leftAlone[s.Path] = s.Left != ""
	}
	staged := map[string]map[string]store.Version{}
	return slices.DeleteFunc(steps, func(s *Step) bool {
		root := s.WorkTree()
		changed := false
		switch s.Before.Kind {
		case store.Ref:
			return refIsBack(ctx, s)
		case store.Repository:
			if _, err := ask(ctx, root, nil, "cat-file", "-e", s.Before.Blob); err == nil {
				return true
			}
			if now := stateOf(ctx, root); now != nil {
				s.Now = store.Version{Kind: store.Repository, Blob: now.Head}
				changed = now.Head != "" && now.Head != s.After.Blob
			}
		case store.Staged:
			if _, known := staged[root]; !known {
				staged[root] = cmp.Or(stateOf(ctx, root), new(repo.Repo)).Staged()
			}
			s.Now = staged[root][s.Name]
			if s.Now.Same(s.Before) {
				return true
			}
			changed = leftAlone[s.Path] || s.Now.Kind != store.Missing && !s.Now.Same(s.After) && (s.After.Kind != store.Unseen || p.guessed)
		default:
			return true
		}
		if changed && !p.options.Force {
			s.Left = ChangedSince
		}
		if !s.Before.Kept() {
			s.Err = store.ErrNotKept
		}
		return false
	})
}

// refIsBack reports whether a stash entry, a name or some commits are in the repository again.
func refIsBack(ctx context.Context, s *Step) bool {
	object := s.Before.Blob
	if s.Name == store.StashRef {
		list, _ := ask(ctx, s.Path, nil, "rev-list", "--walk-reflogs", store.StashRef, "--")
		return slices.Contains(strings.Fields(list), object)
	}
	tip, _ := ask(ctx, s.Path, nil, "rev-parse", "--verify", "--quiet", s.Name)
	if tip == "" {
		return false
	}
	s.Now = store.Version{Kind: store.Ref, Blob: tip}
	holder, _ := ask(ctx, s.Path, nil, "for-each-ref", "--count=1", "--contains", object, "refs/heads", "refs/tags")
	return tip == object || holder != ""
}
