package undo

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"hookbelt/internal/sys/fspath"
)

// committedSince returns a test for whether a branch has gained a commit, since
// the copy was taken, that holds a file or a staged version as it was then.
func (p *Plan) committedSince(ctx context.Context) func(Item) bool {
	repos := map[string]map[string][]string{}
	return func(item Item) bool {
		repo := workTree(fspath.Dir(item.Location()))
		if repo == "" || item.Kind != File && item.Kind != Staged {
			return false
		}
		if repos[repo] == nil {
			repos[repo] = blobsSince(ctx, repo, p.Entry.Time.Unix()+1) // a commit of the same second may be the earlier
		}
		name, _ := fspath.Rel(repo, item.Location())
		blobs, blob := repos[repo][name], item.object
		if len(blobs) > 0 && item.Kind == File {
			data, _ := newCopier().getBytes(ctx, item.content) // a damaged copy is no blob
			blob, _ = ask(ctx, repo, data, "hash-object", "--no-filters", "--stdin")
		}
		return slices.Contains(blobs, blob)
	}
}

// blobsSince lists what recent commits put at each path.
func blobsSince(ctx context.Context, repo string, unix int64) map[string][]string {
	out, _ := ask(ctx, repo, nil, "log", "--branches", "--max-age="+strconv.FormatInt(unix, 10),
		"--format=", "--raw", "--no-abbrev", "--no-renames", "--no-show-signature", "-z")
	blobs := map[string][]string{}
	for record := range slices.Chunk(strings.Split(out, "\x00"), 2) { // ":MODE MODE OLD NEW STATUS", and a path
		if f := strings.Fields(record[0]); len(f) == 5 && len(record) == 2 {
			blobs[record[1]] = append(blobs[record[1]], f[3])
		}
	}
	return blobs
}
