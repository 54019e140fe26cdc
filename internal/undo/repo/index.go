package repo

import (
	"context"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/undo/store"
)

// readStaged notes the files whose version in the index is not HEAD's.
func (r *Repo) readStaged(ctx context.Context) error {
	base := r.Head
	if base == "" {
		out, err := r.git(ctx, []byte{}, "hash-object", "-t", "tree", "--stdin")
		if err != nil {
			return err
		}
		base = strings.TrimSpace(out) // the empty tree
	}
	out, err := r.git(ctx, nil, "diff-index", "--cached", "-z", "--no-renames", "--ignore-submodules", "--ita-invisible-in-index", "--diff-filter=AMT", base, "--")
	var staged strings.Builder
	for _, d := range parseRawDiff(out) {
		staged.WriteString(d.mode + " " + d.blob + " " + d.rel + "\x00")
	}
	r.staged = staged.String()
	return err
}

// differing is a path in a diff, with what the newer side has there. The blob of
// a deleted file is "".
type differing struct {
	rel, mode, blob string
	// oldBlob is what the older side has, or "" for a new file.
	oldBlob string
}

func parseRawDiff(out string) (paths []differing) {
	for record := range slices.Chunk(strings.Split(out, "\x00"), 2) { // ":MODE MODE OLD NEW STATUS", and a path
		f := strings.Fields(record[0])
		if len(f) != 5 || len(record) != 2 {
			continue
		}
		d := differing{rel: record[1], mode: f[1], blob: f[3], oldBlob: f[2]}
		switch f[4] {
		case "D":
			d.blob = ""
		case "A":
			d.oldBlob = ""
		}
		paths = append(paths, d)
	}
	return paths
}

// Staged gives the versions in the index that are not HEAD's, by their paths in the index.
func (r *Repo) Staged() map[string]store.Version {
	entries := map[string]store.Version{}
	for record := range strings.SplitSeq(r.staged, "\x00") {
		if f := strings.SplitN(record, " ", 3); len(f) == 3 {
			mode, _ := strconv.ParseUint(f[0], 8, 32)
			entries[f[2]] = store.Version{Kind: store.Staged, Mode: uint32(mode), Blob: f[1]}
		}
	}
	return entries
}

// StagedChanges lists the staged versions that have left the index since old
// without being committed, and copies them.
func (r *Repo) StagedChanges(ctx context.Context, old *Repo, k Keeper) []store.Change {
	if r.staged == old.staged {
		return nil
	}
	was, is := old.Staged(), r.Staged()
	var left []*store.Change
	for _, rel := range slices.Sorted(maps.Keys(was)) {
		if !was[rel].Same(is[rel]) {
			left = append(left, &store.Change{Path: fspath.Child(r.Root, rel), Name: rel, GitDir: r.Common, Before: was[rel], After: is[rel]})
		}
	}
	for _, c := range r.Holding(ctx, old, left) {
		c.Held = true
	}
	objects := store.Reader{Store: k.Store, Spares: []string{k.Store.Path(store.Mirrors, r.twin.name)}}
	defer objects.Close()
	var changes []store.Change
	for _, c := range left {
		if c.Held && r.Head != old.Head {
			continue
		}
		inGit := store.Version{Source: store.InGit, Blob: c.Before.Blob}
		k.keep(&c.Before, func(w io.Writer) error { return objects.WriteTo(ctx, w, inGit, r.Common) })
		// With the file itself still there, or a newer version staged, the work goes on.
		if !c.Held && c.After.Kind == store.Missing && k.Files.Discarded(c.Path, c.Before.Blob) {
			c.Loss = store.Deleted
		}
		changes = append(changes, *c)
	}
	return changes
}
