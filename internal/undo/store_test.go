package undo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"hookbelt/internal/config"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/state"
)

// A desk calls the package directly, in a sandbox.
type desk struct {
	*hooktest.Sandbox
	t      *testing.T
	limits config.UndoLimits
	store  store
}

func newDesk(t *testing.T) *desk {
	s := hooktest.New(t)
	s.Enter()
	return &desk{s, t, config.Defaults().Undo, userStore()}
}

func (d *desk) request(names ...string) Request {
	req := Request{Project: d.Project, Session: "s", Command: "rm " + strings.Join(names, " ")}
	for _, name := range names {
		req.Stake.Files = append(req.Stake.Files, fspath.Clean(d.Path(name)))
	}
	return req
}

func (d *desk) save(names ...string) string {
	d.t.Helper()
	id, err := Save(d.t.Context(), d.limits, d.request(names...))
	hooktest.Must(d.t, err)
	return id
}

// ids lists the entries, oldest first, and fails unless all of them are whole.
func (d *desk) ids() (ids []string) {
	d.t.Helper()
	for _, e := range WholeEntries(d.t) {
		ids = slices.Insert(ids, 0, e.ID)
	}
	return ids
}

func (d *desk) contents() []string {
	names, _ := d.store.names("content")
	return names
}

// WholeEntries reads the store, and fails the test if any part of an entry is
// missing or damaged.
func WholeEntries(t testing.TB) []*Entry {
	t.Helper()
	h, err := Open()
	hooktest.Must(t, err)
	if len(h.Damaged) > 0 {
		t.Fatalf("entry %s is damaged", h.Damaged[0].ID)
	}
	c := newCopier()
	for _, e := range h.Entries {
		for _, item := range e.Items {
			if _, err := c.getBytes(t.Context(), item.content); item.content != "" && err != nil {
				t.Fatalf("entry %s, %s: %v", e.ID, item.Path, err)
			}
		}
	}
	return h.Entries
}

func filler(seed, size int) string { return strings.Repeat(fmt.Sprintf("%07d\n", seed), size/8) }

func TestIdenticalContentIsKeptOnce(t *testing.T) {
	d := newDesk(t)
	d.Write("a", "same")
	d.Write("b", "same")
	d.Write("c", "else")
	d.save("a", "b", "a")
	d.save("b", "c")
	if got := d.contents(); len(got) != 2 {
		t.Errorf("the store holds %q", got)
	}
}

func TestManyFilesAreSavedSideBySide(t *testing.T) {
	d := newDesk(t)
	var names []string
	for i := range maxWorkers * itemsPerWorker {
		names = append(names, d.Write(fmt.Sprint(i), filler(i/2, 80)))
	}
	id := d.save(names...)
	hooktest.Must(t, os.RemoveAll(d.Project))
	d.restore(id)
	for i, name := range names {
		if d.Read(name) != filler(i/2, 80) {
			t.Errorf("%s is %q", name, d.Read(name))
		}
	}
	if got := len(d.contents()); got != len(names)/2 {
		t.Errorf("the store holds %d files", got)
	}
}

func TestAFileThatShrinksMeanwhileMakesThePartialCopySaySo(t *testing.T) {
	d := newDesk(t)
	d.Write("a", "will shrink")
	d.Write("b", "stays")
	req := d.request("a", "b")
	req.Deletes = func(string) bool { // called once a file has been measured
		d.Write("a", "")
		return true
	}
	_, err := Save(t.Context(), d.limits, req)
	if e := WholeEntries(t)[0]; fmt.Sprint(err) != "a cannot be read (it changed while it was read)" || e.Gap == "" || len(e.Items) != 1 {
		t.Errorf("got %v and %+v", err, e)
	}
}

func TestEqualChecksumsDoNotShareContent(t *testing.T) {
	d := newDesk(t)
	// The second text is the first plus the checksum's polynomial.
	texts := []string{"\x00\x00\x00\x00\x00\x00\x00\x00\x00", "\x85\x1e\x0e\xaf\x2b\xaf\xd8\x92\x01"}
	d.Write("a", texts[0])
	d.Write("b", texts[1])
	d.save("a", "b")
	items := WholeEntries(t)[0].Items
	if items[0].content.sum() != items[1].content.sum() {
		t.Fatalf("the texts do not collide: %v", items)
	}
	for i, item := range items {
		if got, _ := newCopier().getBytes(t.Context(), item.content); string(got) != texts[i] {
			t.Errorf("%s came back as %q", item.Path, got)
		}
	}
}

func TestDamagedContentIsNeitherSharedNorRestored(t *testing.T) {
	d := newDesk(t)
	d.Write("a", "precious")
	first := d.save("a")
	d.Write(d.store.path("content", d.contents()[0]), "previous")
	second := d.save("a")
	hooktest.Must(t, os.Remove(d.Path("a")))

	if err := d.restore(first).Steps[0].Err; !errors.Is(err, errDamaged) {
		t.Errorf("restoring the damaged copy gave %v", err)
	}
	if left, _ := os.ReadDir(d.Project); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
	if d.restore(second); d.Read("a") != "precious" {
		t.Errorf("a is %q", d.Read("a"))
	}
}

func (d *desk) restore(id string) *Plan {
	d.t.Helper()
	h, err := Open()
	hooktest.Must(d.t, err)
	e, err := h.Find(id)
	hooktest.Must(d.t, err)
	p, err := h.Pick(d.t.Context(), e)
	hooktest.Must(d.t, err)
	hooktest.Must(d.t, p.Apply(d.t.Context()))
	return p
}

func TestLimitsAreRefusedBeforeAnythingIsCopied(t *testing.T) {
	d := newDesk(t)
	d.Write("a", filler(1, megabyte))
	d.Write("b", "one byte too many")
	for want, limits := range map[string]config.UndoLimits{
		"it is over the limit of 1 MB per command":    {MaxCommandMB: 1, MaxTotalMB: 9, KeepDays: 1},
		"it is over the limit of 1 MB for all copies": {MaxCommandMB: 9, MaxTotalMB: 1, KeepDays: 1},
	} {
		if id, err := Save(t.Context(), limits, d.request("a", "b")); id != "" || fmt.Sprint(err) != want || d.contents() != nil {
			t.Errorf("got %q, %v and the content %q, want %q", id, err, d.contents(), want)
		}
	}
	d.limits.MaxCommandMB = 1
	d.save("a")
}

func TestAGapMakesAPartialCopy(t *testing.T) {
	d := newDesk(t)
	d.InitRepo(nil)
	d.Write("a", "text")
	unknown, missing := d.request("a"), d.request("a")
	unknown.Stake.Gap = "a target is unknown"
	missing.Stake.Staged = []effect.Staged{{Repo: d.Project, Path: "b", Blob: strings.Repeat("1", 40), Mode: "100644"}}
	for want, req := range map[string]Request{"a target is unknown": unknown, "git does not have the staged version of b": missing} {
		id, err := Save(t.Context(), d.limits, req)
		if e := WholeEntries(t)[0]; fmt.Sprint(err) != want || e.ID != id || e.Gap != want || len(e.Items) != 1 {
			t.Errorf("got %v and %+v, want %q", err, e, want)
		}
	}
}

func TestNothingToCopyMakesNoEntry(t *testing.T) {
	d := newDesk(t)
	if id := d.save("gone"); id != "" || d.Exists(string(d.store)) {
		t.Errorf("got the entry %q", id)
	}
}

func TestTheStoreCannotHoldItself(t *testing.T) {
	d := newDesk(t)
	d.Write("a", "text")
	d.save("a")
	if _, err := Save(t.Context(), d.limits, d.request(d.store.path("tally"))); fmt.Sprint(err) != "the copies themselves are at stake" {
		t.Errorf("got %v", err)
	}
}

func TestTheCommandIsRedacted(t *testing.T) {
	d := newDesk(t)
	d.Write("a", "text")
	req := d.request("a")
	req.Command = "API_TOKEN=hunter2hunter2 ./deploy > a"
	_, err := Save(t.Context(), d.limits, req)
	hooktest.Must(t, err)
	if got := WholeEntries(t)[0].Command; strings.Contains(got, "hunter2") || !strings.Contains(got, "./deploy > a") {
		t.Errorf("the command is stored as %q", got)
	}
}

func TestTheOldestGoFirstAndSharedContentStays(t *testing.T) {
	d := newDesk(t)
	d.limits.MaxTotalMB = 1
	d.Write("shared", filler(99, 200<<10))
	var saved []string
	for i := range 6 {
		d.Write("own", filler(i, 300<<10))
		saved = append(saved, d.save("shared", "own"))
		if got, want := d.ids(), saved[max(0, i-1):]; !slices.Equal(got, want) || len(d.contents()) != len(want)+1 {
			t.Fatalf("the store has %q and %q, want %q", got, d.contents(), want)
		}
	}
}

func TestOldEntriesExpire(t *testing.T) {
	d := newDesk(t)
	age := func(days int) string {
		d.Write("a", filler(days, 8))
		d.save("a")
		e := WholeEntries(t)[0]
		name := e.fileName()
		e.Time = e.Time.AddDate(0, 0, -days)
		hooktest.Must(t, os.Rename(d.store.path("entries", name), d.store.path("entries", e.fileName())))
		d.store.settle(e)
		return e.ID
	}
	anHourPasses := func() {
		d.Write(d.store.path("tally"), fmt.Sprintf("%d\t0\n", time.Now().Add(-2*sweepEvery).Unix()))
	}
	age(15)
	for _, c := range []struct {
		settings string
		left     int
	}{{"[undo]\nkeep_days = 90", 1}, {"[undo\nkeep_days = 90", 1}, {"", 0}} {
		d.Write(d.ConfigDir+"/hookbelt.toml", c.settings)
		anHourPasses()
		if Expire(t.Context()); len(d.ids()) != c.left {
			t.Fatalf("with %q and no later save, the store has %q", c.settings, d.ids())
		}
	}
	age(15)
	young := age(13)
	anHourPasses()
	newest := d.save("a")
	files, _ := d.store.names("entries")
	if got := d.ids(); !slices.Equal(got, []string{young, newest}) || len(d.contents()) != 1 || len(files) != 3 {
		t.Errorf("the store has %q and %q", files, d.contents())
	}
}

// A fuse is a context that ends once it has been consulted a number of times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestRunningOutOfTimeAtAnyPointHarmsNothing(t *testing.T) {
	d := newDesk(t)
	d.Write("a", filler(1, 300<<10))
	earlier := d.save("a")
	d.Write("b", filler(2, 300<<10))
	for n := 0; ; n++ {
		_, err := Save(&fuse{context.WithoutCancel(t.Context()), n}, d.limits, d.request("a", "b"))
		if err == nil {
			if n < 10 || len(d.ids()) != 2 {
				t.Fatalf("after %d checks the store has %q", n, d.ids())
			}
			return
		}
		if got := d.ids(); err.Error() != "copying it takes too long" || !slices.Equal(got, []string{earlier}) {
			t.Fatalf("check %d: got %v and the entries %q", n, err, got)
		}
	}
}

func TestASaveDoesNotWaitPastItsDeadlineForTheLock(t *testing.T) {
	d := newDesk(t)
	d.Write("a", "text")
	d.save("a")
	err := locked(t.Context(), exclusive, func() error {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		_, err := Save(ctx, d.limits, d.request("a"))
		return err
	})
	if fmt.Sprint(err) != "copying it takes too long" {
		t.Errorf("got %v", err)
	}
	hooktest.Must(t, Purge(t.Context())) // the abandoned wait has let go
}

func TestSweepsAndPurgesNeverTakeContentFromASave(t *testing.T) {
	d := newDesk(t)
	d.limits.MaxTotalMB = 1
	for i := range 8 {
		d.Write(fmt.Sprint(i), filler(i, 200<<10))
	}
	var wg sync.WaitGroup
	for i := range 8 {
		wg.Go(func() {
			for round := range 6 {
				_, err := Save(t.Context(), d.limits, d.request(fmt.Sprint(i), fmt.Sprint(round)))
				if i == round {
					err = errors.Join(err, Purge(t.Context()))
				}
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	for range 20 {
		hooktest.Must(t, locked(t.Context(), shared, func() error { d.ids(); return nil }))
	}
	wg.Wait()
	d.ids()
}

func TestAnEntryThatIsCutOrAlteredIsDamaged(t *testing.T) {
	e := &Entry{Project: "/p", Command: "rm 'a\nend\tb'", Items: []Item{{Kind: File, Path: "/p/\xff\t\n", content: "0-1", mode: 0o4755, uid: -1}}}
	data, got := e.encode(), &Entry{}
	if err := got.decode(data); err != nil || !reflect.DeepEqual(got, e) {
		t.Fatalf("got %+v, %v", got, err)
	}
	for i := range data {
		altered := slices.Clone(data)
		altered[i] ^= 1
		if new(Entry).decode(data[:i]) == nil || new(Entry).decode(altered) == nil {
			t.Fatalf("damage at byte %d went unnoticed", i)
		}
	}
}

// testdata/v1 is a store as users have it. It must never be regenerated.
func TestFormatOneStillOpens(t *testing.T) {
	newDesk(t)
	hooktest.Must(t, os.CopyFS(state.Path("undo", "v1"), os.DirFS(filepath.Join("testdata", "v1"))))
	e := WholeEntries(t)[0]
	want := Item{Kind: File, Path: "/home/dev/project/notes.txt", content: e.Items[0].content, mode: 0o640, modified: 1790000000000000000, uid: 1000, gid: 1000}
	text, _ := newCopier().getBytes(t.Context(), want.content)
	if e.ID != "7kq2xm4d" || e.Command != "rm notes.txt latest" || e.Items[0] != want || e.Items[1].Text != "notes.txt" || string(text) != "Buy milk.\n" {
		t.Errorf("got %+v with the text %q", e, text)
	}
}
