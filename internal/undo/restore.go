package undo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"hookbelt/internal/config"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

// Apply carries the plan out and updates its Steps. A step that fails has its
// Err set and does not hold up the others. An error means that no file was
// touched, because what they would replace could not be saved.
func (p *Plan) Apply(ctx context.Context) error {
	return locked(ctx, shared, func() error {
		r := &restorer{Plan: p, copier: newCopier()}
		refs := slices.DeleteFunc(p.Steps, func(s Step) bool { return s.Kind != Ref })
		r.restoreRefs(ctx, refs)
		// A branch that was brought forward has changed the work tree.
		p.Steps = p.judgeFiles(ctx)
		p.dropLaterWork(ctx)
		if err := r.backUp(ctx); err != nil {
			return fmt.Errorf("no file was restored, because what is there now cannot be saved first: %w", clause(err))
		}
		r.restoreFiles(ctx)
		r.restoreStaged(ctx)
		p.Steps = slices.Concat(refs, p.Steps)
		if p.guessed || len(p.items) == len(p.Entry.Items) {
			r.settle(p.Entry)
		}
		return nil
	})
}

type restorer struct {
	*Plan
	*copier
	made []string // the folders that it created, outermost first
}

// pending returns the steps of some kinds that have not failed.
func (r *restorer) pending(kinds ...Kind) []*Step {
	var steps []*Step
	for i := range r.Steps {
		if s := &r.Steps[i]; s.Err == nil && slices.Contains(kinds, s.Kind) {
			steps = append(steps, s)
		}
	}
	return steps
}

// backUp saves what the steps replace. No limit applies and nothing is swept:
// the user asked for this restore, and its own entry must outlast it.
func (r *restorer) backUp(ctx context.Context) error {
	stake := r.stake()
	req := Request{Project: r.Entry.Project, Command: "hookbelt undo " + r.Entry.ID, Stake: stake}
	s := newSaver(req, config.UndoLimits{MaxCommandMB: math.MaxInt32, MaxTotalMB: math.MaxInt32})
	if err := s.survey(ctx, stake); err != nil || stake.Empty() {
		return err
	}
	if err := s.keep(ctx); err != nil {
		return err
	}
	if s.entry.Gap != "" {
		return refusal(s.entry.Gap)
	}
	// Replacing what git has is no loss, so the next plain undo goes further back.
	if r.Backup = s.entry.ID; r.Backup != "" {
		if r.Reversible = !allCommitted(ctx, s.entry.Items); !r.Reversible {
			r.settle(s.entry)
		}
	}
	return nil
}

func (r *restorer) stake() (stake effect.Stake) {
	for _, s := range r.pending(File, Symlink, Folder) {
		if !s.Replaces {
			continue
		}
		var paths []string
		top := s.Path
		if s.obstacle != "" {
			top = s.obstacle
		}
		s.Err = filepath.Walk(top, func(path string, info fs.FileInfo, err error) error {
			if err == nil && describe(path, info).Kind == "" {
				err = inTheWay(path, "a special file")
			}
			paths = append(paths, fspath.Clean(path))
			return err
		})
		if s.Err == nil {
			stake.Files = append(stake.Files, paths...)
		}
	}
	for _, s := range r.pending(Staged) {
		if s.Replaces {
			mode := strconv.FormatUint(uint64(s.current.mode), 8)
			stake.Staged = append(stake.Staged, effect.Staged{Repo: s.Path, Path: s.Name, Blob: s.current.object, Mode: mode})
		}
	}
	return stake
}

func (r *restorer) restoreFiles(ctx context.Context) {
	cleared := map[string]bool{"": true}
	for _, s := range r.pending(File, Symlink, Folder) {
		if !cleared[s.obstacle] {
			s.Err = os.RemoveAll(s.obstacle)
			cleared[s.obstacle] = s.Err == nil
		}
		if s.Err == nil {
			s.Err = r.restoreFile(ctx, s)
		}
		s.Err = cause(s.Err)
	}
	// Folders get their modes last, as one may be read-only.
	folders := map[string]Item{}
	for _, item := range slices.Concat(r.Entry.parents, r.of(Folder)) {
		folders[item.Path] = item
	}
	for _, dir := range slices.Backward(r.made) {
		if item, ok := folders[dir]; ok {
			_ = item.stamp(dir, true) // it stays private to the user
		}
	}
}

// restoreFile renames a whole new file into place, so that it never writes
// through a symlink or a hard link, and never leaves half a file.
func (r *restorer) restoreFile(ctx context.Context, s *Step) error {
	if s.Kind == Folder {
		return r.makeFolder(s.Path)
	}
	dir := fspath.Dir(s.Path)
	if err := r.makeFolder(dir); err != nil {
		return err
	}
	temp := fspath.Child(dir, ".hookbelt-"+strconv.FormatUint(rand.Uint64(), 36))
	err := r.writeNew(ctx, temp, s.Item)
	if err == nil {
		// A file that replaces another keeps the present time, or make would miss it.
		err = s.stamp(temp, !s.Replaces)
	}
	if err == nil {
		err = os.Rename(temp, s.Path)
	}
	if err != nil {
		_ = os.Remove(temp)
	}
	return err
}

// makeFolder is os.MkdirAll, but takes no symlink for a folder. It looks afresh
// each time, since the restore itself makes symlinks.
func (r *restorer) makeFolder(dir string) error {
	if fspath.IsRoot(dir) || fspath.Dir(dir) == dir {
		return nil
	}
	if err := r.makeFolder(fspath.Dir(dir)); err != nil {
		return err
	}
	info, err := os.Lstat(dir)
	if absent(err) {
		r.made = append(r.made, dir)
		return os.Mkdir(dir, 0o700)
	}
	if err != nil {
		return err
	}
	return r.Entry.mayEnter(dir, info)
}

func (r *restorer) writeNew(ctx context.Context, path string, item Item) error {
	if item.Kind == Symlink {
		return os.Symlink(item.Text, path)
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(r.get(ctx, f, item.content), f.Close())
}

// stamp gives a new file the item's owner, mode and, if dated, its time.
func (item Item) stamp(path string, dated bool) error {
	_ = os.Lchown(path, item.uid, item.gid) // only root may give a file away
	if item.Kind == Symlink {
		return nil
	}
	if dated {
		_ = os.Chtimes(path, time.Time{}, time.Unix(0, item.modified))
	}
	return os.Chmod(path, fileMode(item.mode))
}
