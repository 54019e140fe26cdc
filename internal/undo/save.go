package undo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"hookbelt/internal/config"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/secrets/redact"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/state"
	"hookbelt/internal/sys/termtext"
)

const (
	megabyte = 1 << 20
	// maxCommand is how many characters of a command an entry keeps.
	maxCommand = 2000
)

// Request is a command that is about to run.
type Request struct {
	Project, Session, Command string
	Stake                     effect.Stake
	// Deletes, if set, reports whether the command would delete a file and not
	// write to it. If that very file is still there later, the command never
	// ran, and a plain undo leaves the edits made since alone.
	Deletes func(path string) bool
}

// Save copies what is at stake and returns the new entry's ID, which is "" if
// there was nothing to copy. It writes only to the store.
//
// A nil error means a full copy. An error's text is a clause for the user, such
// as "the disk is full". If the stake has a gap or a file cannot be read, the
// rest is kept as an entry that is marked partial, and its ID is returned
// beside the error.
func Save(ctx context.Context, limits config.UndoLimits, req Request) (id string, err error) {
	req.Command = termtext.Cut(redact.Text(req.Command), maxCommand)
	s := newSaver(req, limits)
	if err := s.survey(ctx, req.Stake); err != nil {
		return "", clause(err)
	}
	if len(s.entry.Items) > 0 {
		err = locked(ctx, shared, func() error { return s.keep(ctx) })
		s.tidy(ctx, limits, err != nil, s.entry.ID)
		if err != nil {
			return "", clause(err)
		}
		id = s.entry.ID
	}
	if s.entry.Gap != "" {
		return id, errors.New(s.entry.Gap)
	}
	return id, nil
}

// A saver builds one entry: survey lists and measures, and keep copies.
type saver struct {
	store
	entry   *Entry
	limits  config.UndoLimits
	deletes func(path string) bool
	size    int64 // bytes to copy
	space   int64 // the most room that they will take

	sizes   map[string]int64  // of the files listed, by path
	folders map[string]string // each file's folder, with its symlinks resolved
	parents map[string]bool
	fromGit map[int][]byte // the content of Staged and Ref items, by index
}

func newSaver(req Request, limits config.UndoLimits) *saver {
	s := &saver{
		store: userStore(), entry: newEntry(req), limits: limits, deletes: req.Deletes,
		sizes: map[string]int64{}, folders: map[string]string{}, parents: map[string]bool{}, fromGit: map[int][]byte{},
	}
	s.entry.Gap = req.Stake.Gap
	return s
}

// A refusal is an error that is already worded for the user.
type refusal string

func (r refusal) Error() string { return string(r) }

// reserve counts bytes against the limits before they are read.
func (s *saver) reserve(size int64) error {
	s.size += size
	s.space += footprint(size)
	switch {
	case s.size > int64(s.limits.MaxCommandMB)*megabyte:
		return refusal(fmt.Sprintf("it is over the limit of %d MB per command", s.limits.MaxCommandMB))
	case s.size > int64(s.limits.MaxTotalMB)*megabyte:
		return refusal(fmt.Sprintf("it is over the limit of %d MB for all copies", s.limits.MaxTotalMB))
	}
	return nil
}

func (s *saver) survey(ctx context.Context, stake effect.Stake) error {
	own := resolve(state.Path("undo"))
	for _, path := range stake.Files {
		if err := ctx.Err(); err != nil {
			return err
		}
		if fspath.Within(own, path) {
			return refusal("the copies themselves are at stake")
		}
		if err := s.surveyFile(path); err != nil {
			return err
		}
	}
	if err := s.surveyStaged(ctx, stake.Staged); err != nil {
		return err
	}
	return s.surveyRefs(ctx, stake.Refs)
}

func (s *saver) surveyFile(path string) error {
	info, err := os.Lstat(path)
	if err != nil {
		s.miss(path, err)
		return nil
	}
	doomed := s.deletes != nil && s.deletes(path)
	path = fspath.Child(s.folder(fspath.Dir(path)), fspath.Base(path))
	if _, listed := s.sizes[path]; listed {
		return nil
	}
	item, size := describe(path, info), int64(0)
	switch item.Kind {
	case "":
		return nil
	case File:
		if size = info.Size(); doomed {
			item.object = identityOf(path)
		}
	}
	s.sizes[path] = size
	s.entry.Items = append(s.entry.Items, item)
	return s.reserve(size)
}

// folder resolves dir, and lists it and the folders above it for their modes.
func (s *saver) folder(dir string) string {
	resolved, known := s.folders[dir]
	if known {
		return resolved
	}
	resolved = resolve(dir)
	s.folders[dir] = resolved
	for dir = resolved; !s.parents[dir] && !fspath.IsRoot(dir); dir = fspath.Dir(dir) {
		s.parents[dir] = true
		if info, err := os.Lstat(dir); err == nil {
			item := describe(dir, info)
			item.Kind = parent
			s.entry.parents = append(s.entry.parents, item)
		}
	}
	return resolved
}

// describe returns an item without its content. A socket, a pipe or a device
// holds nothing and has no Kind. Windows reports as irregular both junctions,
// which are links, and OneDrive's files, which are not.
func describe(path string, info fs.FileInfo) Item {
	item := Item{Path: path, mode: chmodBits(info.Mode()), modified: info.ModTime().UnixNano()}
	item.uid, item.gid = owner(info)
	if info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		item.Text, _ = os.Readlink(path)
	}
	switch {
	case item.Text != "":
		item.Kind = Symlink
	case info.IsDir():
		item.Kind = Folder
	case info.Mode().Type()&^fs.ModeIrregular == 0:
		item.Kind = File
	}
	return item
}

// miss notes a file that cannot be copied. One that is gone cannot be lost.
func (s *saver) miss(path string, err error) {
	if !absent(err) && s.entry.Gap == "" {
		s.entry.Gap = fmt.Sprintf("%s cannot be read (%v)", termtext.Line(fspath.Base(path)), cause(err))
	}
}

// clause words an error so that it can follow "no copy was kept, because".
func clause(err error) error {
	switch _, worded := errors.AsType[refusal](err); {
	case worded:
		return err
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return refusal("copying it takes too long")
	case diskFull(err):
		return refusal("the disk is full")
	}
	return fmt.Errorf("the undo store cannot be written (%w)", cause(err))
}

// cause drops the operation and the path from a system call's error.
func cause(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return err
}

func absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// resolve follows the symlinks in a path, if it exists.
func resolve(path string) string { return fspath.Clean(files.RealPath(path)) }
