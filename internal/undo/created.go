package undo

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/state"
)

const (
	createdFile = "created"
	// What lies past these bounds goes unrecorded, and so counts as the user's.
	maxRecorded = 20000
	recordTime  = time.Second
)

// An identity tells one file from every other, under any name. The birth time
// is part of it because a new file often gets the number of a deleted one.
type identity struct {
	device, number uint64
	// born is Unix time in nanoseconds. Where the file system keeps no birth
	// time it is the time of the last write.
	born int64
	// written is set on Windows, where a file that takes another's name within
	// seconds also takes its birth time.
	written int64
}

func (id identity) String() string { return fmt.Sprintf("%x:%x:%x", id.device, id.number, id.born) }

// identityOf is "" if nothing is at path.
func identityOf(path string) string {
	if id, ok := identify(path); ok {
		return id.String()
	}
	return ""
}

func expectFile(toolUseID string) string { return "expect-" + state.Name(toolUseID) }

// Expect notes the files and folders that a call is about to write, for Confirm.
// Of those that exist it keeps only the session's own, which stay its own when
// the call replaces them. Nothing at or below movedTo will count as created:
// these are the new names of what the call moves and the session did not make.
//
// A note that cannot be written costs one needless question, so Expect and
// Confirm report no errors.
func Expect(session, toolUseID string, paths []string, movedTo ...string) {
	if session == "" {
		return
	}
	var note []byte
	own := Created(session)
	for _, path := range paths {
		if _, err := os.Lstat(path); absent(err) || own(path) {
			note = append(note, "+"+path+"\x00"...)
		}
	}
	if note == nil {
		return
	}
	for _, path := range movedTo {
		note = append(note, "-"+path+"\x00"...)
	}
	if dir, err := state.SessionDir(session); err == nil {
		_ = files.Write(filepath.Join(dir, expectFile(toolUseID)), note)
	}
}

// Confirm records what came into being, at or below the expected paths, while
// the call ran. It is one failed system call if nothing was expected.
func Confirm(session, toolUseID string) {
	notePath := state.SessionPath(session, expectFile(toolUseID))
	info, err := os.Stat(notePath)
	if err != nil {
		return
	}
	note, _ := os.ReadFile(notePath)
	_ = os.Remove(notePath)

	// The note's own time is by the clock that stamps files, which lags time.Now.
	r := recorder{since: info.ModTime().UnixNano(), until: time.Now().Add(recordTime)}
	var roots []string
	for field := range strings.SplitSeq(string(note), "\x00") {
		if path, ok := strings.CutPrefix(field, "+"); ok {
			roots = append(roots, path)
		} else if path, ok := strings.CutPrefix(field, "-"); ok {
			r.movedTo = append(r.movedTo, path)
		}
	}
	for _, root := range roots {
		_ = filepath.WalkDir(root, r.visit)
	}
	if f, err := os.OpenFile(state.SessionPath(session, createdFile), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_, _ = f.Write(r.lines)
		_ = f.Close()
	}
}

type recorder struct {
	since   int64
	until   time.Time
	movedTo []string
	visited int
	lines   []byte
}

func (r *recorder) visit(path string, entry fs.DirEntry, err error) error {
	if r.visited++; r.visited > maxRecorded || time.Now().After(r.until) {
		return fs.SkipAll
	}
	if err != nil || r.moved(path) {
		if entry != nil && entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	}
	// What is older than the call was moved or linked here.
	if id, ok := identify(path); ok && max(id.born, id.written) >= r.since {
		r.lines = append(r.lines, id.String()+"\n"...)
	}
	return nil
}

func (r *recorder) moved(path string) bool {
	for _, dest := range r.movedTo {
		if fspath.Within(dest, fspath.Clean(path)) {
			return true
		}
	}
	return false
}

// Created returns a test for whether the very file or folder that is now at a
// path was created by the session's own calls. It says nothing of what a folder
// holds. The record is read on first use.
func Created(session string) func(path string) bool {
	record := sync.OnceValue(func() map[string]bool {
		data, _ := os.ReadFile(state.SessionPath(session, createdFile))
		lines := map[string]bool{}
		for line := range strings.FieldsSeq(string(data)) {
			lines[line] = true
		}
		return lines
	})
	return func(path string) bool {
		return len(record()) > 0 && record()[identityOf(path)]
	}
}
