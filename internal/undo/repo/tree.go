package repo

import (
	"bufio"
	"bytes"
	"context"
	"hash/fnv"
	"iter"
	"strconv"
	"strings"
	"time"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/git"
	"hookbelt/internal/undo/store"
)

// Questions about the work tree's files. Paths are absolute.

func (r *Repo) rel(path string) string {
	rel, _ := fspath.Below(r.Root, path)
	return rel
}

// LongIDs reports whether the repository names its objects by SHA-256.
func (r *Repo) LongIDs() bool { return store.IsLongID(r.Head) }

// Tree is the files of a commit.
type Tree struct {
	repo  *Repo
	blobs map[string]string
}

// Blob is the object that the commit has at a path, or "".
func (t Tree) Blob(path string) string {
	if t.repo == nil {
		return ""
	}
	return t.blobs[t.repo.rel(path)]
}

// Committed lists what HEAD has at some paths. If git fails, it has nothing there.
func (r *Repo) Committed(ctx context.Context, paths []string) Tree {
	const fewPaths = 64 // of more, it is quicker to list everything
	tree := Tree{r, map[string]string{}}
	if r.Head == "" {
		return tree
	}
	args := []string{"--literal-pathspecs", "ls-tree", "-r", "-z", r.Head, "--"}
	if len(paths) <= fewPaths {
		for _, path := range paths {
			args = append(args, r.rel(path))
		}
	}
	for _, path := range paths {
		tree.blobs[r.rel(path)] = ""
	}
	for record := range r.records(ctx, 0, args...) { // "MODE TYPE OBJECT", a tab, and the path
		head, rel, _ := bytes.Cut(record, []byte("\t"))
		_, blob, _ := bytes.Cut(head, []byte(" blob "))
		if _, wanted := tree.blobs[string(rel)]; wanted {
			tree.blobs[string(rel)] = string(blob)
		}
	}
	return tree
}

// records runs git and yields its output piece by piece, so that a long listing is
// never held whole. A piece is good until the next.
func (r *Repo) records(ctx context.Context, end byte, args ...string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		cmd := git.Command(ctx, r.Root, args...)
		out, err := cmd.StdoutPipe()
		if err != nil || cmd.Start() != nil {
			return
		}
		defer func() { _, _ = out.Close(), cmd.Wait() }()
		pieces := bufio.NewReaderSize(out, 64<<10)
		for {
			piece, err := pieces.ReadSlice(end)
			if err != nil || !yield(piece[:len(piece)-1]) {
				return
			}
		}
	}
}

// LooksClean reports whether the index has a file with that size and time. It is
// only a hint of what need not be read first: git's listing for it has no fixed form.
func (r *Repo) LooksClean(ctx context.Context, path string, size int64, modified time.Time) bool {
	if r.indexed == nil {
		r.readIndexed(ctx)
	}
	return r.indexed[hintOf(r.rel(path), strconv.FormatInt(modified.Unix(), 10), strconv.FormatInt(size, 10))]
}

// readIndexed reads lines of "PATH", NUL and "  ctime: …", then "  mtime: SECONDS:NANOSECONDS",
// two more lines, and "  size: BYTES" with a tab.
func (r *Repo) readIndexed(ctx context.Context) {
	r.indexed = map[uint64]bool{}
	var rel, seconds string
	for piece := range r.records(ctx, '\n', "ls-files", "-z", "--debug") {
		line := string(piece)
		if name, _, starts := strings.Cut(line, "\x00"); starts {
			rel = name
		} else if rest, ok := strings.CutPrefix(line, "  mtime: "); ok {
			seconds, _, _ = strings.Cut(rest, ":")
		} else if rest, ok := strings.CutPrefix(line, "  size: "); ok {
			size, _, _ := strings.Cut(rest, "\t")
			r.indexed[hintOf(rel, seconds, size)] = true
		}
	}
}

func hintOf(fields ...string) uint64 {
	sum := fnv.New64a()
	_, _ = sum.Write([]byte(strings.Join(fields, "\x00")))
	return sum.Sum64()
}

// Tracks reports whether HEAD has any file below a folder.
func (r *Repo) Tracks(ctx context.Context, folder string) bool {
	if r.folders == nil && r.Head != "" {
		out, _ := r.git(ctx, nil, "ls-tree", "-r", "-d", "-z", "--name-only", r.Head)
		r.folders = setOf(out)
	}
	return folder == r.Root || r.folders[r.rel(folder)]
}

// Ignores reports whether git's ignore rules name this very file or folder, or each
// thing that the folder holds. That is not so for what merely lies in an ignored
// folder, nor for a folder with a tracked file in it.
func (r *Repo) Ignores(ctx context.Context, path string) bool {
	if r.ignored == nil {
		out, _ := r.git(ctx, nil, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
		r.ignored = setOf(out)
	}
	return r.ignored[r.rel(path)]
}

// IgnoresAllIn is Ignores for a folder in which any new file would be ignored too.
// The rules "public/" and "public/*" make public such a folder, and "public/uploads" does not.
func (r *Repo) IgnoresAllIn(ctx context.Context, folder string) bool {
	if !r.Ignores(ctx, folder) {
		return false
	}
	// git lists nothing below a folder that a rule names, which spares most a process.
	below := r.rel(folder) + "/"
	for rel := range r.ignored {
		if strings.HasPrefix(rel, below) {
			_, err := r.git(ctx, nil, "check-ignore", "--quiet", "--no-index", "./"+below+"any-name")
			return err == nil
		}
	}
	return true
}

// InIgnoredFolder reports whether a path lies below a folder that git ignores.
func (r *Repo) InIgnoredFolder(ctx context.Context, path string) bool {
	for dir := fspath.Dir(path); len(dir) > len(r.Root); dir = fspath.Dir(dir) {
		if r.Ignores(ctx, dir) {
			return true
		}
	}
	return false
}

func setOf(list string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.SplitSeq(list, "\x00") {
		if name != "" {
			set[strings.TrimSuffix(name, "/")] = true
		}
	}
	return set
}

// Recommitted lists the paths whose committed text differs from what it was in
// old. It is false if that cannot be told.
func (r *Repo) Recommitted(ctx context.Context, old *Repo) (paths []string, known bool) {
	if r.Head == old.Head {
		return nil, true
	}
	out, err := r.git(ctx, nil, "diff-tree", "-r", "-z", "--name-only", "--no-renames", old.Head, r.Head)
	for rel := range setOf(out) {
		paths = append(paths, fspath.Child(r.Root, rel))
	}
	return paths, err == nil
}
