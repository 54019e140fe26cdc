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
	"strconv"
	"strings"
	"time"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/undo/disk"
)

// Format v1 had a file for each entry, and named content by its CRC-64 and size.
// docs/formats.md describes it.

func (s Store) v1(elem ...string) string {
	return filepath.Join(s.home, "undo", "v1", filepath.Join(elem...))
}

// HasV1 reports whether there are copies in format v1.
func (s Store) HasV1() bool { return disk.Exists(s.v1()) }

// MigrateV1 moves every copy of format v1 into the store, under its own ID. The old
// folder goes last, so a migration that is killed is simply done again. The caller
// holds the lock alone.
func (s Store) MigrateV1(ctx context.Context) error {
	journal, err := s.ReadJournal()
	if err != nil {
		return err
	}
	known := map[string]bool{}
	for _, e := range journal.Entries {
		known[e.ID] = true
	}
	old, err := os.ReadDir(s.v1("entries"))
	if err != nil && !disk.Absent(err) {
		return err
	}
	m := migration{Store: s, room: s.Room(NoLimit), versions: map[string]Version{}}
	defer m.room.Close()
	var entries []*Entry
	for _, file := range old { // their names sort by time
		nanos, id, _ := strings.Cut(file.Name(), "-")
		taken, err := strconv.ParseInt(nanos, 10, 64)
		if err != nil || id == "" || strings.Contains(id, ".") || known[id] {
			continue
		}
		e := &Entry{ID: id, Time: time.Unix(0, taken), Cause: Forecast}
		if err := m.read(ctx, e, s.v1("entries", file.Name())); err != nil {
			return err
		}
		entries = append(entries, e)
		if disk.Exists(s.v1("entries", file.Name()+".settled")) {
			entries = append(entries, &Entry{ID: NewID(), Time: e.Time, Cause: Restore, Project: e.Project, Undid: []string{id}, Extent: Everything})
		}
	}
	if _, err := s.RewriteJournal(m.room, append(entries, journal.Entries...)); err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(s.v1("entries")), os.RemoveAll(s.v1()))
}

type migration struct {
	Store
	room     *Room
	scanner  Scanner
	versions map[string]Version // by the old name of their content
}

// read fills in an entry from its v1 file. One that is damaged stays without changes.
func (m *migration) read(ctx context.Context, e *Entry, path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	body := data[:bytes.LastIndex(data, []byte("\nend\t"))+1]
	if len(body) == 0 || string(data[len(body):]) != fmt.Sprintf("end\t%016x\n", crc64.Checksum(body, crc64.MakeTable(crc64.ECMA))) {
		e.Gap = "it is damaged"
		return nil
	}
	head, items, _ := strings.Cut(string(body), "\n")
	f := &Fields{strings.TrimPrefix(head, "hookbelt-undo\tv1\t")}
	for _, field := range [...]*string{&e.Project, &e.Session, &e.Command, &e.Gap} {
		*field = f.Text()
	}
	if e.Session == "" && strings.HasPrefix(e.Command, "hookbelt undo ") {
		e.Cause = Restore
	}
	var changes []Change
	for line := range strings.Lines(items) {
		c, err := m.item(ctx, &Fields{strings.TrimSuffix(line, "\n")})
		if err != nil {
			return err
		}
		if !c.Before.Kept() && e.Gap == "" {
			e.Gap = "the copy of " + fspath.Base(c.Path) + " is damaged"
		}
		changes = append(changes, c)
	}
	e.SetChanges(changes)
	return nil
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
		c.Loss = NoLoss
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
	if !m.Holds(b) && os.Link(path, m.Path(Contents, b.Sum())) != nil {
		err = m.Put(ctx, m.room, b)
	}
	m.versions[name] = Version{Source: Copied, Name: b.Sum(), Size: size, Blob: b.Blob}
	return m.versions[name], err
}
