package direnv

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"hookbelt/internal/sys/termtext"
)

// update is what a shell must do to match its folder. A nil update is nothing.
type update struct {
	changes changes
	// loaded names the result that the shell then holds. The shell hands it back,
	// so that a cd within one .envrc's folders leaves its own exports alone.
	loaded string
}

// plan works out the update for the calling shell, whose folder and environment
// this process shares. It cannot fail: a fault is a notice, and the command runs.
// loaded and origin are empty as the shell starts.
func plan(cacheDir, loaded, origin string, notices *os.File) *update {
	foreign := loaded == "" // anything loaded came from the terminal that started Claude Code
	dir, err := os.Getwd()
	rc, found := findEnvrc(dir)
	if !found || err != nil { // a deleted folder has no .envrc
		return &update{changes: unload(foreign)}
	}
	c, err := openCache(cacheDir)
	if err != nil {
		say(notices, fmt.Sprintf("%s is not loaded: %v.", rc.Path, err))
		return &update{changes: unload(foreign)}
	}
	here := os.Getenv("DIRENV_FILE") == rc.Path
	if here && c.stillHolds(rc, loaded) {
		return nil
	}
	inherited := here && foreign && watchesHold(os.Getenv("DIRENV_WATCHES"))

	u := &update{changes: unload(foreign)}
	name := rc.resultName(exportsSince(origin))
	r := c.obtain(rc, name)
	if r.Changes == nil && inherited && !r.Blocked {
		return nil // what direnv loaded in the user's terminal beats nothing at all
	}
	if r.Notice != "" && !isDiscarded(notices) && c.firstTelling(rc, r.Notice) {
		say(notices, r.Notice)
	}
	if r.Changes != nil {
		maps.Copy(u.changes, r.Changes)
		u.loaded = name + "." + r.id()
	}
	return u
}

// stillHolds reports whether the result that a shell has loaded is up to date.
func (c cache) stillHolds(rc envrc, loaded string) bool {
	name, id, _ := strings.Cut(filepath.Base(loaded), ".")
	if !strings.HasPrefix(name, rc.Version) {
		return false
	}
	r, ok := c.read(name)
	return ok && r.id() == id && r.current()
}

// isDiscarded keeps "cd dir 2>/dev/null" from using up the one notice.
func isDiscarded(f *os.File) bool {
	info, errFile := f.Stat()
	null, errNull := os.Stat(os.DevNull)
	return errFile == nil && errNull == nil && os.SameFile(info, null)
}

func say(w io.Writer, notice string) {
	_, _ = fmt.Fprintln(w, "hookbelt direnv:", termtext.Line(notice))
}
