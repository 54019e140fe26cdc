package facts

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

// maxScopes is how many parts of one repository are asked about separately
// before it is cheaper to ask about the whole.
const maxScopes = 3

// repo is one work tree.
type repo struct {
	root string
	// fresh marks a repository that the call itself makes.
	fresh bool
	// moved marks a fresh one that is really an older one at a new place.
	moved    bool
	common   string // see Repository
	statuses []status
	stashes  []stashEntry // nil until they are needed
	steps    []*step
	byAction map[effect.GitAction][]*step
}

// status is git's report on everything in a scope that is not tracked and clean.
type status struct {
	scope   string
	changes []change // sorted by path
	err     error
}

type change struct {
	path string
	unsaved
	// folder marks an ignored folder, a nested repository or a submodule.
	folder, submodule bool
	conflicted        bool
	// uncached marks a file that is in HEAD and on the disk, but not in the index.
	uncached bool
	// skipped marks a file under skip-worktree, which git does not overwrite.
	skipped    bool
	blob, mode string
}

func (c change) indexEntry(r *repo) effect.Staged {
	return effect.Staged{Repo: r.root, Path: c.path, Blob: c.blob, Mode: c.mode}
}

func (c change) standing() effect.Standing {
	switch {
	case c.conflicted:
		return effect.Conflicted
	case c.ignored:
		return effect.Ignored
	case c.untracked:
		return effect.Untracked
	}
	return effect.Modified
}

// repoOf is the work tree around a folder of the real disk, or nil.
func (f *Facts) repoOf(dir string) *repo {
	r, seen := f.repos[dir]
	if seen {
		return r
	}
	if _, err := os.Lstat(fspath.Child(dir, ".git")); err == nil {
		r = &repo{root: dir}
	} else if parent := fspath.Dir(dir); parent != dir {
		r = f.repoOf(parent)
	}
	f.remember(dir, r)
	return r
}

func (f *Facts) remember(key string, r *repo) {
	if f.repos == nil {
		f.repos = map[string]*repo{}
	}
	f.repos[key] = r
}

// repoAt is the work tree that git would find from a folder, and the folder's
// real path. It is nil if there is none.
func (f *Facts) repoAt(dir string) (*repo, string) {
	place := f.Locate(dir, true)
	if place.Type == effect.Missing {
		return nil, ""
	}
	for at := range upward(place.Path) {
		if marker := f.Locate(fspath.Child(at, ".git"), false); marker.Type != effect.Missing {
			if marker.Origin == marker.Path {
				return f.repoOf(at), place.Path
			}
			if f.repos[marker.Path] == nil || !f.repos[marker.Path].fresh {
				f.remember(marker.Path, &repo{root: at, fresh: true, moved: marker.Origin != "" && !f.untouched(marker.Origin)})
			}
			return f.repos[marker.Path], place.Path
		}
	}
	return nil, ""
}

// changes lists what git reports at or below rel. If rel lies in a folder that
// git reports whole, that folder is the one change.
func (f *Facts) changes(r *repo, rel string) ([]change, error) {
	s := f.status(r, rel)
	search := func(path string) (int, bool) { return slices.BinarySearchFunc(s.changes, change{path: path}, byPath) }
	if rel == "" {
		return s.changes, s.err
	}
	for at := rel; at != ""; at = at[:max(strings.LastIndexByte(at, '/'), 0)] {
		if i, found := search(at); found && (s.changes[i].folder || at == rel && s.changes[i].any() && !s.changes[i].staged) {
			return s.changes[i : i+1], nil
		}
	}
	from, _ := search(rel + "/")
	to, _ := search(rel + "0") // the byte after the slash
	if i, found := search(rel); found {
		return append([]change{s.changes[i]}, s.changes[from:to]...), nil
	}
	return s.changes[from:to], s.err
}

func (f *Facts) status(r *repo, scope string) status {
	for _, s := range r.statuses {
		if under(s.scope, scope) || s.err != nil {
			return s
		}
	}
	if len(r.statuses) >= maxScopes {
		scope = ""
	}
	var within []string
	if scope != "" {
		within = []string{"--", ":(literal)" + scope}
	}
	args := []string{"status", "--porcelain=v2", "-z", "--no-renames", "--untracked-files=all", "--ignored=matching", "--ignore-submodules=none"}
	out, err := f.git(r.root, nil, append(args, within...)...)
	s := status{scope, parseStatus(out), err}
	if err == nil {
		s.changes, s.err = f.withHiddenEdits(r, within, s.changes)
	}
	r.statuses = append(r.statuses, s)
	return s
}

func byPath(a, b change) int { return strings.Compare(a.path, b.path) }

func parseStatus(out string) []change {
	var changes []change
	for record := range strings.SplitSeq(out, "\x00") {
		if c, ok := parseChange(record); ok {
			changes = append(changes, c)
		}
	}
	slices.SortStableFunc(changes, byPath)
	// After git rm --cached a path is reported twice: as deleted, then as untracked.
	merged := changes[:0]
	for _, c := range changes {
		if last := len(merged) - 1; last >= 0 && merged[last].path == c.path {
			c.uncached = true
			merged = merged[:last]
		}
		merged = append(merged, c)
	}
	return merged
}

// parseChange reads a record of git status --porcelain=v2.
func parseChange(record string) (c change, ok bool) {
	kind, rest, _ := strings.Cut(record, " ")
	switch fields := strings.SplitN(rest, " ", 8); {
	case kind == "?" || kind == "!":
		c.path, c.folder = strings.CutSuffix(rest, "/")
		c.untracked, c.ignored = kind == "?", kind == "!"
	case kind == "u" && len(fields) == 8:
		c.path, c.conflicted, c.work = strings.SplitN(rest, " ", 10)[9], true, true
	case kind == "1" && len(fields) == 8:
		index, work := fields[0][0], fields[0][1]
		c.path, c.mode, c.blob = fields[7], fields[3], fields[6]
		c.submodule = fields[1][0] == 'S'
		c.folder = c.submodule
		c.work = work != '.' && work != 'D'
		unlikeHead := fields[2] != c.mode || fields[5] != c.blob
		c.staged = index != '.' && index != 'D' && unlikeHead && !c.submodule
		c.added, c.deleted = index == 'A', index == 'D' || work == 'D'
	default:
		return c, false
	}
	return c, true
}

// Standing is what git knows of a file on the real disk. If git cannot say, the
// file counts as in no repository.
func (f *Facts) Standing(path string) effect.Standing {
	standing := effect.Unversioned
	if r := f.repoOf(fspath.Dir(path)); r != nil {
		rel, _ := fspath.Rel(r.root, path)
		if changes, err := f.changes(r, rel); err == nil && len(changes) > 0 {
			standing = changes[0].standing()
		} else if err == nil {
			standing = effect.Clean
		}
	}
	f.note("%s is %s", path, standing)
	return standing
}

func timedOut(err error) bool { return errors.Is(err, context.DeadlineExceeded) }
