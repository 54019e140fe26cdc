package snapshot

import (
	"context"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/undo/disk"
)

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
