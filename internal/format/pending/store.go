package pending

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/state"
)

// A call that the user declines is followed by no hook, so its note stays
// until it is crowded out or too old.
const (
	maxNotes = 16
	noteLife = time.Hour
)

const folder = "pending"

// put stores a note under a key, where only the user can read it.
func put(session, key string, earlier []File) {
	if len(earlier) == 0 {
		return
	}
	dir, err := state.SessionDir(session)
	if err != nil {
		return
	}
	dir = filepath.Join(dir, folder)
	note, err := json.Marshal(earlier)
	if err != nil || os.MkdirAll(dir, 0o700) != nil {
		return
	}
	prune(dir)
	_ = files.Write(filepath.Join(dir, state.Name(key)), note) // the files stay unformatted
}

// Take returns the note under a key, or nil, and removes it.
func Take(session, key string) []File {
	path := state.SessionPath(session, filepath.Join(folder, state.Name(key)))
	note, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	_ = os.Remove(path) // or else pruned later
	var files []File
	if json.Unmarshal(note, &files) != nil {
		return nil
	}
	return files
}

// prune makes room for one more note.
func prune(dir string) {
	var times []time.Time
	files.Prune(dir, func(note fs.FileInfo) bool {
		times = append(times, note.ModTime())
		return files.OlderThan(noteLife)(note)
	})
	if slices.SortFunc(times, time.Time.Compare); len(times) >= maxNotes {
		files.Prune(dir, func(note fs.FileInfo) bool { return !note.ModTime().After(times[len(times)-maxNotes]) })
	}
}
