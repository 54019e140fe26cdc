package undo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/git"
)

const branchPrefix = "refs/heads/"

func repoOf(item Item) string { return item.Path }

// ask runs git in the very repository that an item came from, and returns its
// trimmed output. No hook of the repository runs.
func ask(ctx context.Context, repo string, stdin []byte, args ...string) (string, error) {
	if workTree(resolve(repo)) != repo {
		return "", fmt.Errorf("%s is no longer a git work tree", repo)
	}
	out, err := git.RunInput(ctx, repo, stdin, append([]string{"-c", "core.hooksPath=" + os.DevNull}, args...)...)
	return strings.TrimSuffix(string(out), "\n"), err
}

func judgeStaged(ctx context.Context, all []Item) []Step {
	var steps []Step
	for repo, items := range byRepo(all, repoOf) {
		index, err := readIndex(ctx, repo)
		for _, item := range items {
			if now, ok := index[item.Name]; now.object != item.object || now.mode != item.mode {
				steps = append(steps, Step{Item: item, Replaces: ok, Err: err, current: now})
			}
		}
	}
	return steps
}

func readIndex(ctx context.Context, repo string) (map[string]Item, error) {
	out, err := ask(ctx, repo, nil, "ls-files", "--stage", "-z")
	index := map[string]Item{}
	for record := range strings.SplitSeq(out, "\x00") {
		head, name, _ := strings.Cut(record, "\t")
		if f := strings.Fields(head); len(f) == 3 {
			mode, _ := strconv.ParseUint(f[0], 8, 32)
			index[name] = Item{object: f[1], mode: uint32(mode)}
		}
	}
	return index, err
}

func (r *restorer) restoreStaged(ctx context.Context) {
	for repo, steps := range byRepo(r.pending(Staged), func(s *Step) string { return s.Path }) {
		var query, entries []byte
		for _, s := range steps {
			query = append(query, s.object+"\n"...)
		}
		// Most blobs are still there. git answers with a type, or "NAME missing".
		types, _ := ask(ctx, repo, query, "cat-file", "--batch-check=%(objecttype)")
		found := strings.Split(types, "\n")
		for i, s := range steps {
			if s.mode != submoduleMode && (i >= len(found) || found[i] != "blob") {
				s.Err = r.feed(ctx, s.Item, "hash-object", "-w", "--no-filters", "--stdin")
			}
			if s.Err == nil {
				entries = fmt.Appendf(entries, "%o %s\t%s\x00", s.mode, s.object, s.Name)
			}
		}
		if _, err := ask(ctx, repo, entries, "update-index", "-z", "--index-info"); err != nil {
			for _, s := range steps {
				s.Err = err
			}
		}
	}
}

// feed gives an item's content to git.
func (r *restorer) feed(ctx context.Context, item Item, args ...string) error {
	data, err := r.getBytes(ctx, item.content)
	if err == nil {
		_, err = ask(ctx, item.Path, data, args...)
	}
	return err
}

func judgeRefs(ctx context.Context, items []Item) []Step {
	var steps []Step
	for _, item := range items {
		if !stillHeld(ctx, item) {
			steps = append(steps, judgeRef(ctx, item))
		}
	}
	return steps
}

// stillHeld reports whether the stash, or any branch or tag, has the commit.
func stillHeld(ctx context.Context, item Item) bool {
	if item.Name == StashRef {
		list, _ := ask(ctx, item.Path, nil, "rev-list", "--walk-reflogs", StashRef, "--")
		return slices.Contains(strings.Fields(list), item.object)
	}
	if tip, _ := ask(ctx, item.Path, nil, "rev-parse", "--verify", "--quiet", item.Name); tip == item.object {
		return true
	}
	holder, _ := ask(ctx, item.Path, nil, "for-each-ref", "--count=1", "--contains", item.object, "refs/heads", "refs/tags")
	return holder != ""
}

func judgeRef(ctx context.Context, item Item) Step {
	step := Step{Item: item}
	if _, step.Err = ask(ctx, item.Path, nil, "rev-parse", "--git-dir"); step.Err == nil && item.Name != StashRef {
		step.current.object, _ = ask(ctx, item.Path, nil, "rev-parse", "--verify", "--quiet", item.Name)
		step.Replaces = step.current.object != ""
	}
	return step
}

// restoreRefs goes backwards, so that stash entries end up in their old order.
func (r *restorer) restoreRefs(ctx context.Context, steps []Step) {
	for i := range slices.Backward(steps) {
		s := &steps[i]
		if s.Err == nil {
			s.Err = r.unpack(ctx, s.Item)
		}
		switch {
		case s.Err != nil:
		case s.Name == StashRef:
			_, s.Err = ask(ctx, s.Path, nil, "stash", "store", "--quiet", "--message="+s.Text, s.object)
		case !pointRef(ctx, s):
			s.Branch = "undo-" + r.Entry.ID + "/" + strings.TrimPrefix(s.Name, branchPrefix)
			_, s.Err = ask(ctx, s.Path, nil, "update-ref", branchPrefix+s.Branch, s.object, "")
		}
	}
}

// unpack puts a commit back with all that it needs. A pack leaves out what other
// branches held, so if those were dropped since, their copies are needed too.
func (r *restorer) unpack(ctx context.Context, ref Item) error {
	packs := []Item{ref}
	for _, e := range slices.Backward(r.history.Entries) {
		for _, item := range e.Items {
			if e.Time.After(r.Entry.Time) && item.Kind == Ref && item.Path == ref.Path {
				packs = append(packs, item)
			}
		}
	}
	var failed error
	for i := 0; ; i++ {
		if _, err := ask(ctx, ref.Path, nil, "rev-list", "--objects", "--quiet", ref.object, "--not", "--all"); err == nil {
			return nil
		}
		if i == len(packs) {
			return cmp.Or(failed, errors.New("the commits that it was based on are gone"))
		}
		failed = cmp.Or(failed, r.feed(ctx, packs[i], "index-pack", "--stdin"))
	}
}

// pointRef puts a ref back under its own name, if that loses nothing: the name
// is free, or the branch only has to move forward.
func pointRef(ctx context.Context, s *Step) bool {
	try := func(args ...string) bool {
		_, err := ask(ctx, s.Path, nil, args...)
		return err == nil
	}
	branch, isBranch := strings.CutPrefix(s.Name, branchPrefix)
	switch {
	case !s.Replaces:
		return try("update-ref", s.Name, s.object, "")
	case !isBranch || !try("merge-base", "--is-ancestor", s.current.object, s.object):
		return false
	case git.Branch(ctx, s.Path) == branch:
		return try("-c", "merge.autoStash=false", "merge", "--quiet", "--ff-only", "--no-squash", "--no-overwrite-ignore", s.object)
	}
	return try("branch", "--force", "--", branch, s.object) // refuses if another work tree has it checked out
}

// allCommitted reports whether the items are all just as HEAD has them.
func allCommitted(ctx context.Context, all []Item) bool {
	for repo, items := range byRepo(all, func(item Item) string { return workTree(fspath.Dir(item.Location())) }) {
		if repo == "" {
			return false
		}
		index, err := readIndex(ctx, repo)
		status, statusErr := ask(ctx, repo, nil, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=no")
		for record := range strings.SplitSeq(status, "\x00") {
			delete(index, record[min(len(record), len("XY ")):])
		}
		if err != nil || statusErr != nil || slices.ContainsFunc(items, func(item Item) bool {
			name, _ := fspath.Rel(repo, item.Location())
			return index[name].object == ""
		}) {
			return false
		}
	}
	return true
}
