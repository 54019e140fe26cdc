package direnv

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"hookbelt/internal/direnv/loaded"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/state"
)

// resultLife bounds how long values, which may be secrets or expire, are kept.
const resultLife = time.Hour

// result is the outcome of one evaluation.
type result struct {
	loaded.Result
	Marks   marks  `json:"marks"`
	Blocked bool   `json:"blocked,omitempty"`
	Notice  string `json:"notice,omitempty"`
}

func (r result) id() string { return strconv.FormatInt(r.Time.UnixNano(), 36) }

func (r result) current() bool {
	return time.Since(r.Time).Abs() < resultLife && r.Marks.hold()
}

// cache is one session's private folder. Each file's name starts with the
// version of the .envrc that it concerns.
type cache struct{ dir string }

// openCache moves to the temporary folder if dir cannot be written, as in
// Claude Code's sandbox.
func openCache(dir string) (cache, error) {
	err := makeWritable(dir)
	if err == nil {
		return cache{dir}, nil
	}
	c := cache{loaded.SpareDir(dir)}
	spare := filepath.Dir(c.dir)
	_ = os.Mkdir(spare, 0o700)
	if info, errSpare := os.Lstat(spare); errSpare != nil || !isPrivate(info) || makeWritable(c.dir) != nil {
		return cache{}, fmt.Errorf("there is no private folder for its values: %w", err)
	}
	return c, nil
}

func makeWritable(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return touch(dir)
}

func touch(path string) error {
	now := time.Now()
	return os.Chtimes(path, now, now)
}

func (c cache) path(name string) string { return filepath.Join(c.dir, name) }

func (c cache) read(name string) (r result, ok bool) {
	ok = loaded.Read(c.path(name), &r)
	return r, ok
}

func (c cache) write(name string, r result) error {
	text, _ := json.Marshal(r) // strings and a time cannot fail
	return files.Write(c.path(name), text)
}

func toldPrefix(rc envrc) string { return rc.Version + "told-" }

// firstTelling reports whether this notice is new since rc last loaded cleanly.
func (c cache) firstTelling(rc envrc, notice string) bool {
	return !errors.Is(files.Claim(c.path(toldPrefix(rc)+state.Name(notice))), fs.ErrExist)
}

func (c cache) forgetNotices(rc envrc) {
	files.Prune(c.dir, func(file fs.FileInfo) bool { return strings.HasPrefix(file.Name(), toldPrefix(rc)) })
}

// prune deletes what has expired in every session's cache, since a session that
// crashed had no SessionEnd.
func prune(all string) {
	expired := files.OlderThan(resultLife)
	files.Prune(all, expired)
	sessions, _ := os.ReadDir(all)
	for _, session := range sessions {
		files.Prune(filepath.Join(all, session.Name()), expired)
	}
}
