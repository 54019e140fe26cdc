package net

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hookbelt/internal/config"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/snapshot"
	"hookbelt/internal/undo/store"
)

// sweepEvery is how often a store in use is swept for what has expired.
const sweepEvery = 6 * time.Hour

// share is a percentage of the limit for all copies, in bytes.
func (n *Net) share(percent int64) int64 {
	return int64(n.limits.MaxTotalMB) * store.Megabyte / 100 * percent
}

// NearlyFull reports whether the store is so full that copies will soon be dropped.
func (n *Net) NearlyFull() bool { return n.Store.Tally().Used > n.share(warnFrom) }

func (n *Net) sweepIsDue() bool {
	t := n.Store.Tally()
	grown := t.Used - t.UsedThen
	age := time.Since(t.Swept).Abs()
	nearlyFull := t.Used > n.share(warnFrom) && (grown > n.share(1) || age > time.Minute)
	return (nearlyFull || grown > n.share(10) || age > sweepEvery) && len(n.Store.Names(store.Inventories))+int(n.Store.JournalSize()) > 0
}

// Tidy migrates the copies of an earlier format, and sweeps if that is due.
func (n *Net) Tidy(ctx context.Context) error {
	if n.Store.HasV1() || n.sweepIsDue() {
		return n.Sweep(ctx)
	}
	return nil
}

// Migrate takes in the copies of an earlier format, and drops nothing.
func (n *Net) Migrate(ctx context.Context) error {
	if !n.Store.HasV1() {
		return nil
	}
	return n.alone(ctx, func() error { return n.Store.MigrateV1(ctx) })
}

// Sweep drops what has expired, is to be erased or no longer fits.
func (n *Net) Sweep(ctx context.Context) error {
	if err := n.Migrate(ctx); err != nil {
		return err
	}
	return n.alone(ctx, func() error { return n.sweep(ctx, false) })
}

// sweepSoon sweeps, unless other processes keep the store busy. The last of them
// finds it free. starved is set if a copy has just found no room.
func (n *Net) sweepSoon(ctx context.Context, starved bool) {
	wait, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	_ = n.alone(wait, func() error { return n.sweep(ctx, starved) }) // or else a later look does
}

func (n *Net) alone(wait context.Context, work func() error) error {
	unlock, err := n.Store.Seize(wait)
	if err != nil {
		return err
	}
	defer unlock()
	return work()
}

// sweeper holds what a sweep knows. A thing in the store is known by its path.
type sweeper struct {
	*Net
	entries     []*store.Entry
	inventories []*pinning
	// oldLists are the lists of changes that the journal names before it is rewritten.
	oldLists []string
	// erasedPaths are files that were meant to leave no copy, and erased the things that held them.
	erasedPaths, erased map[string]bool

	space map[string]int64
	// size is the room in use so far, without what is reprieved.
	size, reprieved int64
	warnings
}

// pinning is an inventory, with the things that it needs.
type pinning struct {
	file   string
	used   time.Time
	things []string
}

func (n *Net) thingOf(v store.Version) string {
	if v.Source.Folder() == "" {
		return ""
	}
	return n.Store.Path(v.Source.Folder(), v.Name)
}

// sweep first takes things out of the records, and then off the disk. So it may
// be killed at any point.
func (n *Net) sweep(ctx context.Context, starved bool) error {
	s := &sweeper{Net: n, erased: map[string]bool{}, erasedPaths: map[string]bool{}, space: map[string]int64{}}
	oldest := time.Now().AddDate(0, 0, -n.limits.KeepDays)
	if n.limits.KeepDays == config.Defaults().Undo.KeepDays && config.Load("").Err() != nil {
		oldest = time.Time{} // the fault may hide a longer period
	}
	if err := s.readEntries(oldest); err != nil {
		return err
	}
	if err := errors.Join(s.readInventories(oldest), ctx.Err()); err != nil {
		return err
	}
	files.Prune(n.Store.Path(store.Calls), files.OlderThan(24*time.Hour))
	s.evict(starved)

	lists, err := n.Store.RewriteJournal(n.Store.Room(store.NoLimit), s.entries)
	if disk.Full(err) { // removing things is what helps then
		lists, err = s.oldLists, nil
	}
	if err != nil {
		return err
	}
	needed := s.needed()
	for _, list := range lists {
		needed[n.Store.Path(store.Contents, list)] = true
	}
	s.removeAllBut(needed)
	return n.Store.SetMeasured(s.used(needed) - s.reprieved)
}

// readEntries loads the journal without what has expired or is to be erased.
func (s *sweeper) readEntries(oldest time.Time) error {
	journal, err := s.Store.ReadJournal()
	if err != nil {
		return err
	}
	for _, e := range slices.Backward(journal.Entries) {
		if e.List() != "" {
			s.oldLists = append(s.oldLists, e.List())
		}
		if err := s.Store.Complete(e); err != nil {
			e.Gap = err.Error()
		}
		had := len(e.Changes)
		s.erase(e)
		if !e.Time.Before(oldest) && (had == 0 || e.Count > 0) {
			s.entries = append(s.entries, e)
		}
	}
	slices.Reverse(s.entries)
	return nil
}

// readInventories drops those of projects in which no session has worked for long.
func (s *sweeper) readInventories(oldest time.Time) error {
	for _, name := range s.Store.Names(store.Inventories) {
		file := s.Store.Path(store.Inventories, name)
		st, err := disk.Lstat(file)
		if err != nil || strings.HasSuffix(name, lockEnding) {
			continue
		}
		p := &pinning{file: file, used: time.Unix(0, st.Modified)}
		inv, err := snapshot.Load(file)
		if strings.HasPrefix(name, files.TempPrefix) || p.used.Before(oldest) || errors.Is(err, snapshot.ErrDamaged) {
			s.dropInventory(p)
			continue
		}
		if err != nil {
			return err
		}
		if s.eraseIn(inv) {
			s.dropInventory(p)
			continue
		}
		inv.EachKept(func(path string, v store.Version) {
			if thing := s.thingOf(v); !s.erasedPaths[path] || !s.erased[thing] {
				p.things = append(p.things, thing)
			}
		})
		s.inventories = append(s.inventories, p)
	}
	return nil
}

func (s *sweeper) dropInventory(p *pinning) {
	for _, ending := range [...]string{"", lockEnding, catchUpLockEnding} {
		_ = os.Remove(p.file + ending) // or else the next sweep does
	}
	s.inventories = slices.DeleteFunc(s.inventories, func(other *pinning) bool { return other == p })
}

func (s *sweeper) pinned() map[string]bool {
	things := map[string]bool{}
	for _, p := range s.inventories {
		for _, thing := range p.things {
			things[thing] = true
		}
	}
	return things
}

// needed are the things that an inventory or an earlier version names.
func (s *sweeper) needed() map[string]bool {
	things := s.pinned()
	for _, e := range s.entries {
		for _, c := range e.Changes {
			things[s.thingOf(c.Before)] = true
		}
	}
	delete(things, "")
	return things
}

func (s *sweeper) removeAllBut(needed map[string]bool) {
	for _, folder := range [...]string{store.Contents, store.BigFiles, store.Mirrors} {
		for _, name := range s.Store.Names(folder) {
			thing := s.Store.Path(folder, name)
			if needed[thing] {
				continue
			}
			if s.erased[thing] && folder == store.Contents {
				overwrite(thing)
			}
			_ = os.RemoveAll(thing) // or else the next sweep does
		}
	}
	files.Prune(s.Store.Path(), func(info fs.FileInfo) bool { return strings.HasPrefix(info.Name(), files.TempPrefix) })
}

// spaceOf is the room that removing a thing would free.
func (s *sweeper) spaceOf(thing string) int64 {
	space, known := s.space[thing]
	if !known {
		space = treeSpace(thing)
		s.space[thing] = space
	}
	return space
}

func treeSpace(top string) (space int64) {
	_ = filepath.WalkDir(top, func(path string, _ fs.DirEntry, _ error) error {
		space += disk.Space(path)
		return nil
	})
	return space
}

// used is the room that the records and the needed things take. A clone of a file
// that is still there takes none, though the system does not say so.
func (s *sweeper) used(needed map[string]bool) int64 {
	used := treeSpace(s.Store.Path(store.Inventories)) + treeSpace(s.Store.Path(store.Calls)) + s.Store.JournalSize()
	pinned := s.pinned()
	for thing := range needed {
		if !pinned[thing] || filepath.Base(filepath.Dir(thing)) != store.BigFiles {
			used += s.spaceOf(thing)
		}
	}
	return used
}

// Size is the room that the store takes. Hard links to files that are still there take none.
func (n *Net) Size() int64 { return treeSpace(filepath.Dir(n.Store.Path())) }
