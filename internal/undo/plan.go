package undo

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/parallel"
	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/snapshot"
	"hookbelt/internal/undo/store"
)

// Plan is what a restore would do, or what it did.
type Plan struct {
	// Entries are those that it takes versions from, newest first.
	Entries []*store.Entry
	// Turns is the number of turns that it takes back, if it is such a plan.
	Turns int
	// Steps are the things that differ from the disk, sorted by their paths.
	Steps []*Step
	// ID is the restore's own, once it is applied.
	ID string

	history *History
	options Options
	// guessed is set if the user did not say what to restore.
	guessed bool
	// partial is set if it takes only some paths of its entries.
	partial bool
	// removes is set if it also takes away what its entries created.
	removes bool
}

// Step gives one thing its earlier version. That is the change's Before, and
// After is what should be there now.
type Step struct {
	store.Change
	Entry *store.Entry
	Now   store.Version

	// Left says why the thing is left alone, or is "".
	Left Reason
	// Shared is set if someone else changed the file between two of the turns'
	// calls. The step then goes back only to that version.
	Shared bool
	// Branch is the branch made for commits whose own branch has moved on.
	Branch string
	// Err is why the step cannot be taken, or failed.
	Err error

	// hasIndex is set for a database beside which lies the index of a journal.
	hasIndex bool
}

// Reason is why a step is not taken without --force. It follows the thing's name.
type Reason string

// The reasons.
const (
	ChangedSince Reason = "has changed since"
	MaybeUsers   Reason = "may be your own change, as the call never reported back"
	HoldsMore    Reason = "is now a folder with other files in it"
	BroughtIn    Reason = "is older than the turn, and may be nowhere else"
	WithDatabase Reason = "belongs to a database that has changed since"
)

// Due reports whether the step is to be taken, or was.
func (s *Step) Due() bool { return s.Left == "" && s.Err == nil }

// Removes reports whether the step takes something away.
func (s *Step) Removes() bool { return s.Before.Kind == store.Missing }

func (h *History) plan(o Options, entries ...*store.Entry) *Plan {
	return &Plan{Entries: entries, history: h, options: o}
}

func (p *Plan) add(e *store.Entry, changes []store.Change) {
	for _, c := range changes {
		p.Steps = append(p.Steps, &Step{Change: c, Entry: e})
	}
}

// judge compares the steps with the disk, and keeps those that differ.
func (p *Plan) judge(ctx context.Context) {
	var files, others []*Step
	seen := map[store.Subject]bool{}
	for _, s := range p.Steps {
		switch {
		case seen[s.Subject()]:
		case s.Kind().InWorkTree() || s.Kind() == store.Missing:
			files = append(files, s)
		default:
			others = append(others, s)
		}
		seen[s.Subject()] = true
	}
	files = p.judgeFiles(ctx, files)
	p.Steps = slices.Concat(files, p.judgeGit(ctx, others, files))
	slices.SortStableFunc(p.Steps, func(a, b *Step) int { return strings.Compare(a.Path, b.Path) })
}

func (p *Plan) judgeFiles(ctx context.Context, steps []*Step) []*Step {
	readNow(ctx, steps)
	removals := append(newerJournals(steps), p.inTheWay(steps)...)
	readNow(ctx, removals)
	steps = append(steps, removals...)

	// What a call created stays, unless it is in the way or a turn is taken back.
	restored := map[string]store.Kind{}
	for _, s := range steps {
		restored[s.Path] = s.Before.Kind
	}
	mustGo := func(s *Step) bool {
		database := snapshot.DatabaseOf(s.Path)
		return p.removes || database != s.Path && restored[database] == store.File || p.blocker(s.Path, restored) != ""
	}
	steps = slices.DeleteFunc(steps, func(s *Step) bool { return s.Removes() && !mustGo(s) })

	for _, s := range steps {
		if !p.options.Force {
			s.keepLaterMode()
		}
		if !p.options.Force && !s.Now.Same(s.Before) {
			s.Left = p.reasonToLeave(s)
		}
		if !s.Before.Kept() {
			s.Err = store.ErrNotKept
		}
	}
	p.leaveTogether(steps, restored)
	return slices.DeleteFunc(steps, func(s *Step) bool { return s.Now.Same(s.Before) })
}

// blocker is the path above this one at which a file or a link is to be restored, or "".
func (p *Plan) blocker(path string, restored map[string]store.Kind) string {
	for dir := fspath.Dir(path); dir != path; path, dir = dir, fspath.Dir(dir) {
		if kind := restored[dir]; kind == store.File || kind == store.Symlink {
			return dir
		}
	}
	return ""
}

// newerJournals lists, as removals, the journals that a restored database did not
// have. It also notes which databases have an index of a journal beside them.
func newerJournals(steps []*Step) (removals []*Step) {
	listed := map[string]*Step{}
	folders := map[string]bool{}
	for _, s := range steps {
		listed[s.Path] = s
		folders[fspath.Dir(s.Path)] = true
	}
	for dir := range folders {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			path := fspath.Child(dir, entry.Name())
			database, isIndex := strings.CutSuffix(snapshot.DatabaseOf(path), snapshot.SharedMemoryEnding)
			switch s := listed[database]; {
			case s == nil || s.Before.Kind != store.File || listed[path] != nil:
			case isIndex:
				s.hasIndex = true
			default:
				removals = append(removals, &Step{Change: store.Change{Path: path}, Entry: s.Entry})
			}
		}
	}
	return removals
}

// inTheWay lists, as removals, what is in a folder that stands where a file was.
func (p *Plan) inTheWay(steps []*Step) (removals []*Step) {
	listed := map[string]bool{}
	for _, s := range steps {
		listed[s.Path] = true
	}
	for _, s := range steps {
		if s.Now.Kind != store.Folder || s.Before.Kind != store.File && s.Before.Kind != store.Symlink {
			continue
		}
		_ = filepath.WalkDir(s.Path, func(path string, _ fs.DirEntry, _ error) error {
			if path = fspath.Clean(path); !listed[path] {
				// The plan may hold only a part of the entry.
				made := slices.DeleteFunc(p.history.At(s.Entry, path), func(c store.Change) bool { return c.Path != path || !c.Kind().InWorkTree() })
				removal := &Step{Change: store.Change{Path: path}, Entry: s.Entry}
				if len(made) > 0 {
					removal.After = made[0].After
				}
				removals = append(removals, removal)
			}
			return nil
		})
	}
	return removals
}

func readNow(ctx context.Context, steps []*Step) {
	// What a new symlink above a path leads to is another file, and the path itself holds nothing.
	ways := ways{}
	steps = slices.DeleteFunc(slices.Clone(steps), func(s *Step) bool { return ways.check(fspath.Dir(s.Path)) != nil })
	parallel.With(len(steps), func(i int, scanner *store.Scanner) { steps[i].readNow(ctx, scanner) })
}

// readNow finds what is at the step's path. It reads a file only if that can tell
// it from one of the step's versions.
func (s *Step) readNow(ctx context.Context, scanner *store.Scanner) {
	st, err := disk.Lstat(s.Path)
	if err != nil {
		if !disk.Absent(err) {
			s.Err = disk.Cause(err)
		}
		return
	}
	s.Now = store.Version{Mode: st.Mode, Size: st.Size, Modified: st.Modified}
	switch st.Type {
	case disk.Folder:
		s.Now.Kind = store.Folder
	case disk.Symlink:
		s.Now.Kind = store.Symlink
		s.Now.Text, _ = os.Readlink(s.Path)
	case disk.Special:
		s.Now.Kind = store.Unseen
		s.Err = errors.New("a pipe, a socket or a device is there now; move it away and try again")
	case disk.File:
		s.Now.Kind = store.File
		for _, v := range [...]store.Version{s.Before, s.After} {
			if v.Size != st.Size || v.Blob == "" || s.Now.Blob != "" {
				continue
			}
			if b, err := scanner.Scan(ctx, s.Path, st.Size, store.IsLongID(v.Blob)); err == nil {
				s.Now.Blob = b.Blob
			}
		}
	}
}

// keepLaterMode lets a chmod after the call stand. It is no reason to leave the text lost.
func (s *Step) keepLaterMode() {
	allFiles := s.Before.Kind == store.File && s.After.Kind == store.File && s.Now.Kind == store.File
	if allFiles && s.Now.Mode != s.After.Mode {
		s.Before.Mode = s.Now.Mode
	}
}

// reasonToLeave is why a step would overwrite something that the user may want, or "".
func (p *Plan) reasonToLeave(s *Step) Reason {
	switch {
	case s.Now.Kind == store.Missing:
		return ""
	case s.After.Kind == store.Unseen:
		if p.guessed && !p.worthless(s) && !s.asCommandLeftIt() {
			return ChangedSince
		}
	case !s.Now.SameContent(s.After):
		return ChangedSince
	case s.Entry.Cause == store.Unreported && (p.guessed || p.removes) && !s.After.Worthless() && s.Now.Kind != store.Folder:
		return MaybeUsers
	}
	return ""
}

// asCommandLeftIt reports whether a file that a command was to overwrite, with nobody
// looking afterwards, has not been written to since that command's time.
func (s *Step) asCommandLeftIt() bool {
	const commandTime = time.Minute
	return s.Loss == store.Replaced && s.Now.Kind == store.File && s.Now.Modified < s.Entry.Time.Add(commandTime).UnixNano()
}

// worthless reports whether what is at a step's path now is empty, or as git has it.
func (p *Plan) worthless(s *Step) bool {
	return s.Now.Worthless() || isCommitted(s.Path, s.Now.Size)
}

// leaveTogether leaves a database alone with any of its journals, and a file that
// cannot take a folder's place with all that is in that.
func (p *Plan) leaveTogether(steps []*Step, restored map[string]store.Kind) {
	group := func(s *Step) string { return cmp.Or(p.blocker(s.Path, restored), snapshot.DatabaseOf(s.Path)) }
	why := map[string]Reason{}
	for _, s := range steps {
		switch {
		case s.Due() || s.Now.Same(s.Before):
		case p.blocker(s.Path, restored) != "":
			why[group(s)] = HoldsMore
		default:
			why[group(s)] = WithDatabase
		}
	}
	for _, s := range steps {
		if s.Due() {
			s.Left = why[group(s)]
		}
	}
}
