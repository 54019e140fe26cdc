package undo

import (
	"bytes"
	"fmt"
	"hash/crc64"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/fspath"
)

// Entry is the copy that was taken before one command.
type Entry struct {
	ID      string
	Time    time.Time
	Project string
	Session string
	Command string
	// Gap says why the copy is partial, or is "" if it is whole.
	Gap   string
	Items []Item

	// parents are the folders above the items, kept for their modes.
	parents []Item
}

// Kind is what an Item is a copy of.
type Kind string

// The kinds of item.
const (
	File    Kind = "file"
	Symlink Kind = "symlink"
	Folder  Kind = "folder" // one that was itself at stake, such as an empty one
	Staged  Kind = "staged"
	Ref     Kind = "ref"
	parent  Kind = "parent"
)

// StashRef is the Name of every stash entry.
const StashRef = "refs/stash"

// Item is one thing in an Entry.
type Item struct {
	Kind Kind
	// Path is absolute. For a Staged or Ref item it is the top of the work tree.
	Path string
	// Name is a Staged item's path in the index, or a Ref's full name.
	Name string
	// Text is a Symlink's target or a stash entry's message.
	Text string

	content  content // a File's bytes, a Staged blob, or a pack with a Ref's commits
	object   string  // git's name for the blob or commit; the identity of a File that was to be deleted
	mode     uint32  // as chmod takes it; for a Staged item, as git has it
	modified int64   // Unix time in nanoseconds
	uid, gid int
}

// Location is the path in the work tree that the item belongs to.
func (item Item) Location() string {
	if item.Kind == Staged {
		return fspath.Child(item.Path, item.Name)
	}
	return item.Path
}

// Size is how many bytes the entry would give back.
func (e *Entry) Size() int64 {
	var size int64
	packs := map[content]bool{} // the refs of a repository share one
	for _, item := range e.Items {
		if item.Kind == Ref {
			if packs[item.content] {
				continue
			}
			packs[item.content] = true
		}
		size += item.content.size()
	}
	return size
}

func newEntry(req Request) *Entry {
	// Letters that cannot be mistaken for digits, and no vowels to spell words.
	const alphabet = "23456789bcdfghjkmnpqrstvwxz"
	id := make([]byte, 8)
	for i := range id {
		id[i] = alphabet[rand.IntN(len(alphabet))]
	}
	return &Entry{ID: string(id), Time: time.Now(), Project: resolve(req.Project), Session: req.Session, Command: req.Command}
}

// fileName sorts by time.
func (e *Entry) fileName() string { return fmt.Sprintf("%019d-%s", e.Time.UnixNano(), e.ID) }

// entryNamed returns an entry with its ID and Time, or nil for any other file.
func entryNamed(name string) *Entry {
	nanos, id, _ := strings.Cut(name, "-")
	n, err := strconv.ParseInt(nanos, 10, 64)
	if err != nil || id == "" || strings.Contains(id, ".") {
		return nil
	}
	return &Entry{ID: id, Time: time.Unix(0, n)}
}

// entries lists the store, newest first, without reading any entry.
func (s store) entries() ([]*Entry, error) {
	names, err := s.names("entries")
	slices.Sort(names)
	var all []*Entry
	for _, name := range slices.Backward(names) {
		if e := entryNamed(name); e != nil {
			all = append(all, e)
		}
	}
	return all, err
}

func (s store) write(e *Entry) error {
	data := e.encode()
	if err := s.charge(footprint(int64(len(data)))); err != nil {
		return err
	}
	return files.Write(s.path("entries", e.fileName()), data)
}

// read fills in an entry from the listing.
func (s store) read(e *Entry) error {
	data, err := os.ReadFile(s.path("entries", e.fileName()))
	if err != nil {
		return err
	}
	return e.decode(data)
}

// encode writes lines of tab-separated fields. Texts are quoted as in Go, since
// JSON cannot hold a file name that is not UTF-8.
func (e *Entry) encode() []byte {
	data := fmt.Appendf(nil, "hookbelt-undo\t%s\t%q\t%q\t%q\t%q\n", format, e.Project, e.Session, e.Command, e.Gap)
	for _, it := range slices.Concat(e.parents, e.Items) {
		data = fmt.Appendf(data, "%s\t%q\t%q\t%q\t%s\t%s\t%o\t%d\t%d\t%d\n",
			it.Kind, it.Path, it.Name, it.Text, it.content, it.object, it.mode, it.modified, it.uid, it.gid)
	}
	return append(data, trailer(data)...)
}

func trailer(body []byte) string {
	return fmt.Sprintf("end\t%016x\n", crc64.Checksum(body, crc64.MakeTable(crc64.ECMA)))
}

func (e *Entry) decode(data []byte) error {
	body := data[:bytes.LastIndex(data, []byte("\nend\t"))+1]
	if len(body) == 0 || string(data[len(body):]) != trailer(body) {
		return errDamaged
	}
	head, rest, _ := strings.Cut(string(body), "\n")
	f := fields(head)
	if f.word() != "hookbelt-undo" || f.word() != format {
		return errDamaged
	}
	e.Project, e.Session, e.Command, e.Gap = f.text(), f.text(), f.text(), f.text()
	for line := range strings.Lines(rest) {
		f = fields(strings.TrimSuffix(line, "\n"))
		item := Item{
			Kind: Kind(f.word()), Path: f.text(), Name: f.text(), Text: f.text(),
			content: content(f.word()), object: f.word(), mode: uint32(f.number(8)),
			modified: f.number(10), uid: int(f.number(10)), gid: int(f.number(10)),
		}
		if item.Kind == parent {
			e.parents = append(e.parents, item)
		} else {
			e.Items = append(e.Items, item)
		}
	}
	return nil
}

// fields is the rest of a line that the trailer's checksum has vouched for.
type fields string

func (f *fields) word() string {
	word, rest, _ := strings.Cut(string(*f), "\t")
	*f = fields(rest)
	return word
}

func (f *fields) text() string {
	text, _ := strconv.Unquote(f.word())
	return text
}

func (f *fields) number(base int) int64 {
	n, _ := strconv.ParseInt(f.word(), base, 64)
	return n
}

// specialBits lists Go's spellings of chmod's 01000, 02000 and 04000.
var specialBits = [...]fs.FileMode{fs.ModeSticky, fs.ModeSetgid, fs.ModeSetuid}

func chmodBits(mode fs.FileMode) uint32 {
	bits := uint32(mode.Perm())
	for i, special := range specialBits {
		if mode&special != 0 {
			bits |= 0o1000 << i
		}
	}
	return bits
}

func fileMode(bits uint32) fs.FileMode {
	mode := fs.FileMode(bits).Perm()
	for i, special := range specialBits {
		if bits&(0o1000<<i) != 0 {
			mode |= special
		}
	}
	return mode
}
