package snapshot

import (
	"strings"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/store"
)

// A database and its journal are one thing: rows that are committed may be in
// the journal alone, and a database beside another's journal is ruined.

// JournalEndings follow a database's name in the names of its journals.
var JournalEndings = [...]string{"-wal", "-journal", ".wal"}

// SharedMemoryEnding names SQLite's index of a journal, which it makes again.
const SharedMemoryEnding = "-shm"

// DatabaseOf is the path of the database that a journal would belong to. Any
// other path is its own.
func DatabaseOf(path string) string {
	for _, ending := range JournalEndings {
		if database, ok := strings.CutSuffix(path, ending); ok {
			return database
		}
	}
	return path
}

// family lists a database and the journals that it may have.
func family(database string) []string {
	paths := []string{database}
	for _, ending := range JournalEndings {
		paths = append(paths, database+ending)
	}
	return paths
}

// withJournals adds to each path those that belong with it.
func withJournals(paths []string) (all []string) {
	for _, path := range paths {
		all = append(all, family(DatabaseOf(path))...)
	}
	return all
}

func isSharedMemory(in *folder, name string) bool {
	database, ok := strings.CutSuffix(name, SharedMemoryEnding)
	return ok && in.entries[database] != nil
}

// addJournals records, with each changed database or journal, the others that did
// not change, so that all can be restored as they were together.
func (l *Look) addJournals() {
	for _, c := range l.Changes {
		f := l.folders[fspath.Dir(c.Path)]
		if c.Kind() != store.File || f == nil {
			continue
		}
		for _, path := range family(DatabaseOf(c.Path)) {
			if e := f.unpack()[fspath.Base(path)]; e != nil && e.Kind == store.File && l.changed[path] == nil {
				l.changed[path] = &Change{Change: store.Change{Path: path, Before: e.Version, After: e.Version}}
				l.Changes = append(l.Changes, l.changed[path])
			}
		}
	}
}

// isSpentJournal reports whether a change is that of a journal whose database is
// there and has been written to, or whose journal goes on. Its rows are then not lost.
func (l *Look) isSpentJournal(c *Change) bool {
	database := l.changed[DatabaseOf(c.Path)]
	if database == nil || database == c || database.After.Kind != store.File || isReborn(database) {
		return false
	}
	return c.After.Size > 0 || !database.Before.Same(database.After)
}

// isReborn reports whether a changed file is a new one under the old name. A
// database that is made anew can be much like the old one, and have none of its rows.
func isReborn(c *Change) bool {
	born, exact := disk.Born(c.Path)
	return exact && !c.Before.SameContent(c.After) && born.UnixNano() > c.Before.Modified
}
