package store_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"hookbelt/internal/undo/store"
)

// testdata/undo/v2 is a store as users have it on their disks. If these tests fail,
// leave it as it is: the format needs a new version and a migration.
var fixture = store.In("testdata")

const (
	notesText = "the only copy\n"
	notesSum  = "b17819e4dc5ebeaeb4620d0dbe97029f45bfa0996dd46bc9723dfafbc86e29e6"
	commit    = "dd4f8e5c6c814d949041d8dce4cc960287d8e631"
	project   = "/home/dev/shop"
)

// fixtureEntries use every field, and every word that a field can hold.
func fixtureEntries() []*store.Entry {
	file := func(source store.Source, name string) store.Version {
		return store.Version{Kind: store.File, Source: source, Name: name, Mode: 0o4750, UID: 1000, GID: 100, Size: int64(len(notesText)), Modified: 1790000000123456789}
	}
	notes := file(store.Copied, notesSum)
	crlf := file(store.InGitAsLF, "")
	crlf.Blob = "d0fe82252177cb2caf3563f8190643a292c2caa1"
	crlf.BlobLF = "19d9cc8584ac2c7dcf57d2680375e80f099dc481"
	var many []store.Change
	for i := range 33 {
		many = append(many, store.Change{Path: fmt.Sprint(project, "/", i), After: store.Version{Kind: store.Folder}})
	}
	var entries []*store.Entry
	add := func(e store.Entry, changes ...store.Change) {
		e.ID = fmt.Sprint("7kq2xm4", len(entries)+2)
		e.Time = time.Unix(1790000060, int64(len(entries)))
		e.Project = project
		e.Family = project + "/.git"
		e.SetChanges(changes)
		entries = append(entries, &e)
	}
	add(store.Entry{Cause: store.Call, Session: "67040a83", Turn: "dm1x", CallID: "toolu_01", Command: "\"tidy\"\n\tall", Head: store.HeadCommitted},
		store.Change{Path: project + "/caf\xe9\t.txt", Before: notes, Loss: store.Deleted},
		store.Change{Path: project + "/film.mov", Before: file(store.Linked, "2a-e-18d7"), After: file(store.Nowhere, ""), Loss: store.Emptied, Minor: true},
		store.Change{Path: project + "/run.bat", GitDir: project + "/.git", Before: crlf, After: file(store.InGitLFS, notesSum), Held: true},
		store.Change{Path: project + "/latest", Before: store.Version{Kind: store.Symlink, Text: "notes.txt"}})
	add(store.Entry{Cause: store.Unreported, Head: store.HeadJumped, Gap: "the disk is full"},
		store.Change{Path: project + "/app.txt", Name: "app.txt", Before: store.Version{Kind: store.Staged, Source: store.InGit, Mode: 0o100644, Blob: crlf.Blob}, Loss: store.Reverted},
		store.Change{Path: project, Name: store.StashRef, Before: store.Version{Kind: store.Ref, Blob: commit, Text: "On main: half done"}},
		store.Change{Path: project + "/.git", Name: project, Before: store.Version{Kind: store.Repository, Source: store.Mirrored, Name: "c9whf3tz", Blob: commit}})
	add(store.Entry{Cause: store.Forecast}, store.Change{Path: project + "/old.txt", Before: notes, After: store.Version{Kind: store.Unseen}, Loss: store.Replaced})
	add(store.Entry{Cause: store.Outside}, many...)
	add(store.Entry{Cause: store.Restore, Undid: []string{"7kq2xm42", "7kq2xm43"}, Extent: store.AllButChanged}, many[0])
	add(store.Entry{Cause: store.Restore, Undid: []string{"7kq2xm44"}, Extent: store.Everything}, many[1])
	add(store.Entry{Cause: store.Erasure}, store.Change{Path: project + "/key.pem"})
	return entries
}

func TestFormatV2Opens(t *testing.T) {
	journal, err := fixture.ReadJournal()
	want := fixtureEntries()
	if err != nil || journal.Damaged > 0 || len(journal.Entries) != len(want) {
		t.Fatalf("read %+v, %v", journal, err)
	}
	for i, e := range journal.Entries {
		if err := fixture.Complete(e); err != nil || !reflect.DeepEqual(e, want[i]) {
			t.Errorf("read %+v, %v\nwant %+v", e, err, want[i])
		}
	}
	reader := store.Reader{Store: fixture}
	if text, err := reader.Bytes(context.Background(), journal.Entries[0].Changes[0].Before, ""); string(text) != notesText {
		t.Errorf("the content is %q, %v", text, err)
	}
	if got := fixture.Tally(); got.Used != 16384 || got.Swept.Unix() != 1790000000 || got.UsedThen != 4096 {
		t.Errorf("the tally is %+v", got)
	}
}

func TestFormatV2IsWhatIsWritten(t *testing.T) {
	s := store.In(t.TempDir())
	t.Setenv("CLAUDE_CONFIG_DIR", t.TempDir())
	unlock, err := s.Share(context.Background())
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	for _, e := range fixtureEntries() {
		if err := s.Append(s.Room(store.NoLimit), e); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"journal", filepath.Join(store.Contents, s.Names(store.Contents)[0])} {
		got, _ := os.ReadFile(s.Path(name))
		if want, err := os.ReadFile(fixture.Path(name)); err != nil || string(got) != string(want) {
			t.Errorf("%s is\n%s\nwant (%v)\n%s", name, got, err, want)
		}
	}
}
