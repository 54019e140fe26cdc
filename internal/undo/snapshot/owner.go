package snapshot

import (
	"hash/crc32"
	"time"

	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/store"
)

// Owner says whose work a file is.
type Owner struct {
	// Session is a hash of the session whose calls wrote all of the file that git
	// lacks. It is 0 if any of that is the user's.
	Session uint32
	// Created is set if that session also made the file.
	Created bool
}

// SessionKey is a session's id as an Owner holds it.
func SessionKey(session string) uint32 { return max(crc32.ChecksumIEEE([]byte(session)), 1) }

// Credit notes that a session's call, which began at a time, made the change.
func (c *Change) Credit(session uint32, began time.Time) {
	if owner := c.OwnerIfMadeBy(session, began); owner.Session != 0 {
		c.now.Owner = owner
	}
}

// OwnerIfMadeBy is the owner that Credit would give the file, or none. What git
// lacks of a file stays the user's if any of it was.
func (c *Change) OwnerIfMadeBy(session uint32, began time.Time) Owner {
	switch {
	case c.now == nil || c.from != nil || c.After.Source.Committed():
	case c.Before.Kind == store.Missing:
		// What is older than the call was moved here from outside.
		if born, _ := disk.Born(c.Path); born.After(began.Add(-disk.ClockLag)) {
			return Owner{Session: session, Created: true}
		}
	case c.Was.Session == session:
		return c.Was
	case c.Before.Source.Committed() || c.Loss != store.NoLoss:
		return Owner{Session: session}
	}
	return Owner{}
}

// Own gives an owner to the file that the last look found at a path, if that was a certain blob.
func (l *Look) Own(path, blob string, owner Owner) {
	if c := l.changed[path]; c != nil && c.Before.Blob == blob {
		c.Was = owner
	}
	if e, _ := l.Find(path); e != nil && e.Blob == blob {
		e.Owner = owner
		l.dirty = true
	}
}
