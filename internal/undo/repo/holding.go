package repo

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"hookbelt/internal/undo/store"
)

// Holding picks out the changes whose earlier version git can give back: from a
// commit made since old, from the index, or from the same path in a branch or a
// stash. An object that merely lingers until the next git gc does not count.
func (r *Repo) Holding(ctx context.Context, old *Repo, changes []*store.Change) []*store.Change {
	asked := map[string][]*store.Change{}
	for _, c := range changes {
		for _, blob := range [...]string{c.Before.Blob, c.Before.BlobLF} {
			if blob != "" {
				asked[blob] = append(asked[blob], c)
			}
		}
	}
	if len(asked) == 0 {
		return nil
	}
	present, _ := r.lookUp(ctx, slices.Collect(maps.Keys(asked)))
	open := map[string][]*store.Change{}
	for _, blob := range present {
		if blob != "" {
			open[blob] = asked[blob]
		}
	}
	var held []*store.Change
	found := func(blob string) {
		held = append(held, open[blob]...)
		delete(open, blob)
	}
	for _, entry := range r.Staged() {
		found(entry.Blob)
	}
	if len(open) > 0 {
		for object := range r.gainedSince(ctx, old).objects {
			found(object)
		}
	}
	if len(open) > 0 {
		objects, _ := r.lookUp(ctx, r.samePaths(open))
		for _, object := range objects {
			found(object)
		}
	}
	return held
}

// gains is what the refs reach now and did not reach at the last look.
type gains struct {
	objects map[string]bool
	// atPath has the newest of them for each path in the work tree.
	atPath map[string]string
}

func (r *Repo) gainedSince(ctx context.Context, old *Repo) *gains {
	if r.gained != nil {
		return r.gained
	}
	r.gained = &gains{map[string]bool{}, map[string]string{}}
	revs := r.tips()
	if slices.Equal(revs, old.tips()) {
		return r.gained
	}
	for _, tip := range old.tips() {
		revs = append(revs, "^"+tip)
	}
	out, _ := r.git(ctx, lines(revs), "rev-list", "--objects", "--ignore-missing", "--stdin")
	for line := range strings.Lines(out) {
		object, rel, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		r.gained.objects[object] = true
		r.gained.atPath[rel] = cmp.Or(r.gained.atPath[rel], object)
	}
	return r.gained
}

// Successor is the blob that a commit or stash made since old has at a path, or "".
func (r *Repo) Successor(ctx context.Context, old *Repo, path string) string {
	return r.gainedSince(ctx, old).atPath[r.rel(path)]
}

// samePaths names each change's path in the commits most likely to hold it.
func (r *Repo) samePaths(changes map[string][]*store.Change) (names []string) {
	const mostCommits = 30
	var commits []string
	if r.Head != "" {
		commits = append(commits, r.Head)
	}
	for _, stash := range r.stashEntries() {
		commits = append(commits, stash.object, stash.object+untrackedParent)
	}
	for _, ref := range r.refEntries() {
		commits = append(commits, ref.object)
	}
	for _, same := range changes {
		rel := r.rel(same[0].Path)
		if strings.ContainsAny(rel, "\r\n") {
			continue // git reads one name a line
		}
		for _, commit := range commits[:min(len(commits), mostCommits)] {
			names = append(names, commit+":"+rel)
		}
	}
	return names
}
