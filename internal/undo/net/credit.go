package net

import (
	"bytes"
	"os"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/undo/snapshot"
	"hookbelt/internal/undo/store"
)

// What a call writes is the agent's own, and its loss is no news. But a call that
// has not reported back may be dead, and the files the user's. So a look in the
// middle of a call only promises the credit, which the look after the call grants.

// credit notes that the call has made a change.
func (c *Call) credit(how looking, change *snapshot.Change) {
	// An Edit says exactly what it replaces, and in a short file any edit is most of it.
	const fewLines = 400 // bytes
	if c.Reach == PartOfNamed && change.Loss == store.Replaced && change.Before.Size < fewLines {
		change.Loss = store.NoLoss
	}
	if c.Cause != store.Call {
		return
	}
	session := snapshot.SessionKey(c.Session)
	if surelyIts := c == how.finisher || c.Reach >= OnlyNamed && !c.Asked; surelyIts {
		change.Credit(session, c.began)
	}
	if change.Was.Session == session {
		change.Minor = change.Loss != store.NoLoss
	}
}

// promiseCredits adds a line to the call's file of promises. That the file is there
// also shows that other looks have recorded some of the call's changes.
func (n *Net) promiseCredits(c *Call, share []*snapshot.Change) {
	var line store.Line
	for _, change := range share {
		owner := change.OwnerIfMadeBy(snapshot.SessionKey(c.Session), c.began)
		if c.Cause == store.Call && owner.Session != 0 && change.After.Blob != "" {
			line.Text(change.Path, change.After.Blob)
			line.Flag(owner.Created)
		}
	}
	// Without it the entry stays an unreported one, and the files count as the user's.
	_ = files.Append(n.noteOf(c)+moreEnding, string(line.Sealed()))
}

// grantCredits keeps the promises to a call that has now reported back.
func (n *Net) grantCredits(c *Call, l *snapshot.Look) {
	promises, _ := os.ReadFile(n.noteOf(c) + moreEnding)
	for line := range bytes.Lines(promises) {
		fields, ok := store.Unseal(line)
		if !ok {
			continue
		}
		for path := fields.Text(); path != ""; path = fields.Text() {
			blob := fields.Text()
			l.Own(path, blob, snapshot.Owner{Session: snapshot.SessionKey(c.Session), Created: fields.Flag()})
		}
	}
}
