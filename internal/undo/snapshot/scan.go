package snapshot

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/parallel"
	"hookbelt/internal/undo/disk"
)

const (
	// MaxUntracked is how many new files a look takes in below a folder that has no
	// tracked file. Past that the folder is a cache or a data set, and would slow every call.
	MaxUntracked = 50_000
	// maxFiles is how many files are watched in all.
	maxFiles = 500_000
)

// scanAll finds the folders in which anything has changed, and goes through those.
func (l *Look) scanAll(ctx context.Context) {
	if l.folders[l.Root] == nil {
		l.adopt(ctx, l.Root, false)
		return
	}
	touched := map[string]bool{}
	for path := range l.recommitted {
		touched[fspath.Dir(path)] = true
		l.reconsiderOutput(path)
	}
	// A folder comes before those in it, which may turn out to have gone with it.
	all := slices.SortedFunc(maps.Values(l.folders), func(a, b *folder) int { return strings.Compare(a.path, b.path) })
	backlog := l.backlog(all)
	stale := make([]bool, len(all))
	parallel.Each(len(all), func(i int) {
		stale[i] = ctx.Err() == nil && (l.req.Afresh || backlog[all[i]] || all[i].flawed || touched[all[i].path] || all[i].hasChanged())
	})
	for i, f := range all {
		if stale[i] && l.folders[f.path] == f && ctx.Err() == nil {
			l.rescan(ctx, f)
		}
	}
}

// hasChanged is all that a look does for most folders.
func (f *folder) hasChanged() bool {
	dir, err := disk.OpenDir(f.path)
	if err != nil {
		return disk.Absent(err) || f.reason != Unreadable
	}
	defer dir.Close()
	if st, err := dir.Lstat("."); err != nil || st.Stamp() != f.stamp {
		return true
	}
	for e := range packedEntries(f.packed) {
		if !e.watched {
			continue
		}
		if st, err := dir.Lstat(e.name); err != nil || st.Stamp() != e.stamp {
			return true
		}
	}
	return false
}

// rescan goes through a folder. It returns how many new files it found that count
// towards MaxUntracked.
func (l *Look) rescan(ctx context.Context, f *folder) (loose int) {
	dir, err := disk.OpenDir(f.path)
	var st disk.Stat
	if err == nil {
		defer dir.Close()
		st, err = dir.Lstat(".")
	}
	switch {
	case disk.Absent(err):
		l.vanished(f)
		return 0
	case err != nil:
		l.dirty = l.dirty || f.reason != Unreadable
		f.reason, f.stamp = Unreadable, disk.NoStamp
		return 0
	}

	names, listed := l.relist(f, st)
	for name, e := range f.unpack() {
		_, stillListed := slices.BinarySearch(names, name)
		switch {
		case listed && !stillListed: // a stat could find it under another letter case
			l.remove(f, name)
		case listed || e.watched():
			st, err := dir.Lstat(name)
			loose += l.examine(ctx, f, name, st, err)
		}
	}
	if slices.Contains(names, ".git") {
		l.addRepo(ctx, f.path)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return f.entries[name] != nil })
	return loose + l.takeIn(ctx, f, dir, names)
}

// relist lists a folder, sorted, if it may have gained or lost a name.
func (l *Look) relist(f *folder, st disk.Stat) (names []string, listed bool) {
	if st.Stamp() == f.stamp && !l.req.Afresh {
		return nil, false
	}
	l.dirty = true
	f.stamp = trustedStamp(st)
	f.mode, f.uid, f.gid = st.Mode, st.UID, st.GID
	if f.reason == Crowded && !l.req.Afresh {
		return nil, false
	}
	f.reason = Covered
	dir, err := os.Open(f.path)
	if err == nil {
		names, err = dir.Readdirnames(maxFiles)
		_ = dir.Close()
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		f.reason, f.stamp = Unreadable, disk.NoStamp
		return nil, false
	case len(names) >= maxFiles:
		f.reason = Crowded
		return nil, false
	}
	slices.Sort(names)
	return names, true
}

// takeIn adds a folder's new names, unless there are too many. Its own files come
// first, so that they stay covered if its subfolders are too much.
func (l *Look) takeIn(ctx context.Context, f *folder, dir disk.Dir, names []string) (loose int) {
	tooMany := func(n int) bool {
		return l.count+l.added > maxFiles || n > MaxUntracked && !l.isTracked(ctx, f.path)
	}
	if len(names) > 0 && tooMany(len(names)) {
		f.reason = Crowded
		return 0
	}
	var subfolders []string
	for _, name := range names {
		st, err := dir.Lstat(name)
		if err == nil && st.Type == disk.Folder {
			subfolders = append(subfolders, name)
		} else {
			loose += l.examine(ctx, f, name, st, err)
		}
	}

	own, jobs, adopted, changes := loose, len(l.jobs), len(l.adopted), len(l.Changes)
	for i, name := range subfolders {
		st, err := dir.Lstat(name)
		loose += l.examine(ctx, f, name, st, err)
		if ctx.Err() != nil {
			return 0
		}
		if !tooMany(loose) {
			continue
		}
		f.reason = Crowded
		if l.isTracked(ctx, f.path) {
			return 0
		}
		for _, name := range subfolders[:i+1] {
			delete(f.entries, name)
		}
		for _, sub := range l.adopted[adopted:] {
			delete(l.folders, sub.path)
		}
		l.jobs, l.adopted, l.Changes = slices.Delete(l.jobs, jobs, len(l.jobs)), slices.Delete(l.adopted, adopted, len(l.adopted)), l.Changes[:changes]
		l.added -= loose - own
		return own
	}
	if l.repos[f.path] != nil || loose > MaxUntracked {
		return 0 // it is tracked, and so no burden to the folder above
	}
	return loose
}

// isTracked reports whether a folder is the root, or has a file that git tracks.
func (l *Look) isTracked(ctx context.Context, dir string) bool {
	r := l.repoOf(dir + "/.")
	return dir == l.Root || r != nil && r.Tracks(ctx, dir)
}
