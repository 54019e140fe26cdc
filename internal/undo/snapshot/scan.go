package snapshot

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/parallel"
	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/store"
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

// scanFocus examines the paths of the focus, and nothing beside them.
func (l *Look) scanFocus(ctx context.Context) {
	seen := map[string]bool{}
	for _, path := range withJournals(l.req.Focus) {
		if l.Root == "" {
			l.addParents(fspath.Dir(path))
		}
		l.examineParents(ctx, fspath.Dir(path), seen)
		f, name := l.nearest(path)
		if f == nil || seen[fspath.Child(f.path, name)] || f.reason == Crowded && f.unpack()[name] == nil || ctx.Err() != nil {
			continue
		}
		seen[fspath.Child(f.path, name)] = true
		st, err := disk.Lstat(fspath.Child(f.path, name))
		known := len(l.jobs)
		if l.examine(ctx, f, name, st, err); st.Type == disk.Folder {
			for _, j := range l.jobs[known:] { // those of a new folder
				seen[j.path] = true
			}
		}
	}
}

// examineParents notices that a folder above the focus has gone, or is now a link.
func (l *Look) examineParents(ctx context.Context, dir string, seen map[string]bool) {
	parent := fspath.Dir(dir)
	if seen[dir+"/"] || dir == l.Root || dir == parent {
		return
	}
	seen[dir+"/"] = true
	l.examineParents(ctx, parent, seen)
	if l.folders[dir] != nil && l.folders[parent] != nil {
		st, err := disk.Lstat(dir)
		l.examine(ctx, l.folders[parent], fspath.Base(dir), st, err)
		seen[dir] = true
	}
}

// addParents makes the folders above a single path known, without listing them.
func (l *Look) addParents(dir string) {
	if l.folders[dir] != nil {
		return
	}
	parent := fspath.Dir(dir)
	if parent != dir {
		l.addParents(parent)
	}
	st, err := disk.Lstat(dir)
	if err != nil || st.Type != disk.Folder {
		return
	}
	l.folders[dir] = &folder{path: dir, mode: st.Mode, uid: st.UID, gid: st.GID}
	l.dirty = true
	if above := l.folders[parent]; above != nil && parent != dir {
		name := fspath.Base(dir)
		above.unpack()[name] = &Entry{name: name, Version: l.folders[dir].version()}
	}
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

// examine brings a name's entry up to date with its stat, and returns how many new
// files that found. The reading of a file is left to a job.
func (l *Look) examine(ctx context.Context, f *folder, name string, st disk.Stat, err error) (loose int) {
	old := f.unpack()[name]
	path := fspath.Child(f.path, name)
	isFolder := err == nil && st.Type == disk.Folder
	switch {
	case disk.Absent(err) || err == nil && st.Type == disk.Special || isPassedOver(name, isFolder, l.Root):
		l.remove(f, name)
		return 0
	case err != nil:
		return 0 // what is known stands
	case old != nil && isFolder != (old.Kind == store.Folder):
		l.remove(f, name)
		old = nil
	case old != nil && old.Reason == Output && !l.req.Afresh:
		return 0
	}
	if isFolder {
		return l.examineFolder(ctx, f, name, st, old)
	}

	unchanged := old != nil && old.stamp == st.Stamp()
	if unchanged && !old.Pending && !l.recommitted[path] && !l.triesAgain(old) {
		return 0
	}
	e := &Entry{name: name, stamp: st.Stamp(), Pending: true}
	e.Version = store.Version{Kind: store.File, Mode: st.Mode, UID: st.UID, GID: st.GID, Size: st.Size, Modified: st.Modified}
	if st.Type == disk.Symlink {
		e.Kind = store.Symlink
	}
	f.entries[name] = e
	l.dirty = true
	if old == nil {
		l.added++
		loose = 1
	}
	if l.canWait(ctx, path, e) {
		l.Unfinished = true
		return loose
	}
	l.jobs = append(l.jobs, &job{path: path, in: f, old: old, now: e, changed: st.Changed, inode: st.Inode, unchanged: unchanged})
	return loose
}

// triesAgain reports whether this look tries once more to keep a file that has no
// copy. Room on the disk can come free at any time.
func (l *Look) triesAgain(e *Entry) bool {
	return e.Reason == DiskFull || e.Reason != Covered && l.req.Afresh
}

// isPassedOver is true for a git folder, which package repo follows, and for
// hookbelt's own unfinished files. A single path counts wherever it lies.
func isPassedOver(name string, isFolder bool, root string) bool {
	return isFolder && name == ".git" && root != "" || strings.HasPrefix(name, files.TempPrefix)
}

func (l *Look) examineFolder(ctx context.Context, in *folder, name string, st disk.Stat, old *Entry) (loose int) {
	path := fspath.Child(in.path, name)
	if old != nil && l.folders[path] != nil {
		return 0
	}
	e := &Entry{name: name, Version: store.Version{Kind: store.Folder, Mode: st.Mode, UID: st.UID, GID: st.GID}}
	in.entries[name] = e
	l.dirty = true
	switch {
	case l.Root == "":
		l.folders[path] = &folder{path: path, mode: st.Mode, uid: st.UID, gid: st.GID}
	case l.isOutputFolder(ctx, path):
		e.Reason = Output
		return 0
	default:
		loose = l.adopt(ctx, path, in.scratch)
	}
	if !l.first {
		l.Changes = append(l.Changes, &Change{Change: store.Change{Path: path, After: e.Version}, now: e})
	}
	return loose
}

// adopt takes in a new folder.
func (l *Look) adopt(ctx context.Context, path string, inScratch bool) (loose int) {
	if !files.Exists(path) {
		return 0
	}
	f := &folder{path: path}
	l.folders[path] = f
	l.adopted = append(l.adopted, f)
	l.addRepo(ctx, path)
	f.scratch = l.repos[path] == nil && (inScratch || l.isScratchFolder(ctx, path))
	jobs := len(l.jobs)
	loose = l.rescan(ctx, f)
	if l.first && len(l.jobs) == jobs { // nothing more will happen to its entries
		f.pack()
		f.entries = nil
	}
	return loose
}

// vanished handles a folder that cannot be found, though its parent has not shown that.
func (l *Look) vanished(f *folder) {
	if parent := l.folders[fspath.Dir(f.path)]; parent != nil && f.path != l.Root {
		parent.stamp = disk.NoStamp
		l.remove(parent, fspath.Base(f.path))
		return
	}
	l.removeFolder(f, Owner{})
}

// remove notes that a name has gone, with all that was below it.
func (l *Look) remove(f *folder, name string) {
	e := f.unpack()[name]
	if e == nil {
		return
	}
	delete(f.entries, name)
	l.dirty = true
	path := fspath.Child(f.path, name)
	if sub := l.folders[path]; sub != nil {
		l.removeFolder(sub, e.Owner)
	} else if e.watched() {
		l.Changes = append(l.Changes, &Change{Change: store.Change{Path: path, Before: e.Version}, Was: e.Owner, scratch: e.Scratch, indexed: e.Indexed})
	}
}

func (l *Look) removeFolder(f *folder, owner Owner) {
	l.Changes = append(l.Changes, &Change{Change: store.Change{Path: f.path, Before: f.version()}, Was: owner})
	for name := range f.unpack() {
		l.remove(f, name)
	}
	delete(l.folders, f.path)
	l.dirty = true
}
