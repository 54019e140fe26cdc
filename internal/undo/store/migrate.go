package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc64"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/git"
	"hookbelt/internal/undo/disk"
)

// Format v1 had a file for each entry, and named content by its CRC-64 and size.
// docs/formats.md describes it.

func (s Store) v1(elem ...string) string {
	return filepath.Join(s.home, "undo", "v1", filepath.Join(elem...))
}

// HasV1 reports whether there are copies in format v1.
func (s Store) HasV1() bool { return files.Exists(s.v1()) }

// MigrateV1 moves every copy of format v1 into the store, under its own ID. The old
// folder goes last, so a migration that is killed is simply done again. The caller
// holds the lock alone.
func (s Store) MigrateV1(ctx context.Context) error {
	journal, err := s.ReadJournal()
	if err != nil {
		return err
	}
	old, err := os.ReadDir(s.v1("entries"))
	if err != nil && !disk.Absent(err) {
		return err
	}
	m := migration{Store: s, room: s.Room(NoLimit), versions: map[string]Version{}}
	defer m.room.Close()
	entries := journal.Entries
	for _, file := range old { // their names sort by time, and a mark follows its entry
		name, isMark := strings.CutSuffix(file.Name(), ".settled")
		nanos, id, _ := strings.Cut(name, "-")
		taken, err := strconv.ParseInt(nanos, 10, 64)
		if err != nil || id == "" || strings.Contains(id, ".") {
			continue
		}
		place := slices.IndexFunc(entries, func(e *Entry) bool { return e.ID == id })
		switch {
		case isMark && place >= 0:
			entries = markRestored(entries, place)
		case !isMark && place < 0:
			e := &Entry{ID: id, Time: time.Unix(0, taken), Cause: Forecast}
			if err := m.read(ctx, e, s.v1("entries", name)); err != nil {
				return err
			}
			entries = insertByTime(entries, e)
		}
	}
	if _, err := s.RewriteJournal(m.room, entries); err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(s.v1("entries")), os.RemoveAll(s.v1()))
}

// insertByTime is needed because a session that was started before the upgrade
// goes on writing format v1.
func insertByTime(entries []*Entry, e *Entry) []*Entry {
	place := len(entries)
	for place > 0 && entries[place-1].Time.After(e.Time) {
		place--
	}
	return slices.Insert(entries, place, e)
}

// markRestored adds a restore of the entry at a place, unless there is one.
func markRestored(entries []*Entry, place int) []*Entry {
	e := entries[place]
	if slices.ContainsFunc(entries, func(other *Entry) bool { return slices.Contains(other.Undid, e.ID) }) {
		return entries
	}
	restore := &Entry{ID: NewID(), Time: e.Time, Cause: Restore, Project: e.Project, Undid: []string{e.ID}, Extent: Everything}
	return slices.Insert(entries, place+1, restore)
}

type migration struct {
	Store
	room     *Room
	scanner  Scanner
	versions map[string]Version // by the old name of their content
}

// read fills in an entry from its v1 file. One that is damaged stays without
// changes, and keeps what is left of its first line so that it can be listed.
func (m *migration) read(ctx context.Context, e *Entry, path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	head, _, _ := strings.Cut(string(data), "\n")
	if rest, ours := strings.CutPrefix(head, "hookbelt-undo\tv1\t"); ours {
		f := &Fields{rest}
		e.Project = f.Text()
		e.Session = f.Text()
		e.Command = f.Text()
		e.Gap = f.Text()
	}
	// The project was the session's folder, which may lie anywhere in its repository.
	if root := git.Root(e.Project); root != "" && e.Project != "" {
		e.Family = fspath.Clean(files.RealPath(git.CommonDir(root)))
	}
	if e.Session == "" && strings.HasPrefix(e.Command, "hookbelt undo ") {
		e.Cause = Restore
	}
	body := data[:bytes.LastIndex(data, []byte("\nend\t"))+1]
	if len(body) == 0 || string(data[len(body):]) != fmt.Sprintf("end\t%016x\n", crc64.Checksum(body, crc64.MakeTable(crc64.ECMA))) {
		e.Gap = "it is damaged"
		return nil
	}

	var changes, parents []Change
	for line := range strings.Lines(string(body[len(head)+1:])) {
		c, err := m.item(ctx, &Fields{strings.TrimSuffix(line, "\n")})
		if err != nil {
			return err
		}
		if !c.Before.Kept() && e.Gap == "" {
			e.Gap = "the copy of " + fspath.Base(c.Path) + " is damaged"
		}
		if strings.HasPrefix(line, "parent\t") {
			parents = append(parents, c)
		} else {
			changes = append(changes, c)
		}
	}
	e.SetChanges(append(changes, lostFolders(parents)...))
	return nil
}

// lostFolders picks those that are gone from the folders above an entry's items,
// all of which v1 listed for their modes. One that has become a symlink was moved
// on purpose, and must not be put back in the link's place.
func lostFolders(parents []Change) (lost []Change) {
	for _, c := range parents {
		c.Loss = NoLoss
		switch st, err := disk.Lstat(c.Path); {
		case disk.Absent(err):
			c.After.Kind = Missing
			lost = append(lost, c)
		case err == nil && st.Type == disk.File:
			lost = append(lost, c)
		}
	}
	return lost
}

func (m *migration) item(ctx context.Context, f *Fields) (c Change, err error) {
	kind := f.Text()
	c.Path = f.Text()
	c.Name = f.Text()
	text := f.Text()
	if content := f.Text(); content != "" {
		c.Before, err = m.content(ctx, content)
	}
	object := f.Text()
	mode, _ := strconv.ParseUint(f.Text(), 8, 32)
	v := &c.Before
	v.Mode = uint32(mode)
	v.Modified = f.Number()
	v.UID = uint32(f.Number())
	v.GID = uint32(f.Number())
	v.Text = text
	c.After.Kind = Unseen
	c.Loss = Deleted
	switch kind {
	case "file":
		v.Kind = File
		if object == "" { // else the file was to be deleted
			c.Loss = Replaced
		}
	case "symlink":
		v.Kind = Symlink
	case "staged":
		v.Kind, v.Blob = Staged, object
		c.Path = fspath.Child(c.Path, c.Name)
	case "ref":
		v.Kind, v.Blob = Ref, object
	default: // a folder that was at stake, or one above an item
		v.Kind = Folder
	}
	return c, err
}

// content links old content into the store. What is missing or damaged gives a
// version that is kept nowhere.
func (m *migration) content(ctx context.Context, name string) (Version, error) {
	if v, done := m.versions[name]; done {
		return v, nil
	}
	path := m.v1("content", name)
	sum := crc64.New(crc64.MakeTable(crc64.ECMA))
	var size int64
	f, err := os.Open(path)
	if err == nil {
		size, err = io.Copy(sum, f)
		err = errors.Join(err, f.Close())
	}
	if err != nil && !disk.Absent(err) {
		return Version{}, err
	}
	if promised, _, _ := strings.Cut(name, "."); err != nil || promised != fmt.Sprintf("%016x-%d", sum.Sum64(), size) {
		return Version{}, nil
	}
	b, err := m.scanner.Scan(ctx, path, size, false)
	if err != nil {
		return Version{}, err
	}
	if !m.Holds(b) {
		err = m.take(ctx, path, b)
	}
	m.versions[name] = Version{Source: Copied, Name: b.Sum(), Size: size, Blob: b.Blob}
	return m.versions[name], err
}

// take needs no room for a second copy where the disk has hard links.
func (m *migration) take(ctx context.Context, path string, b *Bytes) error {
	m.room.Owe(Footprint(b.size))
	if os.Link(path, m.Path(Contents, b.Sum())) == nil {
		return nil
	}
	m.room.Owe(-Footprint(b.size))
	return m.Put(ctx, m.room, b)
}
