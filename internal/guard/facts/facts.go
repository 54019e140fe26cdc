// Package facts answers the policy's questions about the disk and git, as they
// would stand after the earlier parts of the call. It looks only when asked,
// remembers what it saw, and changes nothing.
//
// The disk is a tree that is loaded on demand, and effects are applied to that
// tree alone. Git commands are noted in a journal, and replayed over a file's
// real status only if something later puts the file at stake.
package facts

import (
	"context"
	"fmt"
	"strings"
	"time"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/git"
)

// maxEntries bounds how much of the disk one call may list.
const maxEntries = 200_000

// Facts is the view of one call. It is not safe for concurrent use.
type Facts struct {
	// Deadline ends every git command and walk.
	Deadline time.Time
	// Disposable reports whether the user lets a path be deleted freely.
	Disposable func(path string, isDir bool) bool
	// Trace, if set, hears of each fact that is looked up.
	Trace func(fact string)

	roots   map[string]*entry
	repos   map[string]*repo
	listed  int
	journal journal
}

func (f *Facts) note(format string, args ...any) {
	if f.Trace != nil {
		f.Trace(fmt.Sprintf(format, args...))
	}
}

// spend counts entries read from the disk, and reports whether more may be.
func (f *Facts) spend(entries int) bool {
	f.listed += entries
	return f.listed < maxEntries && time.Now().Before(f.Deadline)
}

func (f *Facts) git(root string, stdin []byte, args ...string) (string, error) {
	ctx, cancel := context.WithDeadline(context.Background(), f.Deadline)
	defer cancel()
	out, err := git.RunInput(ctx, root, stdin, args...)
	f.note("ran git %s", strings.Join(args, " "))
	return string(out), err
}

// setting is a boolean of git's config: "true", "false", or "" if it is not set.
func (f *Facts) setting(r *repo, name string) string {
	out, _ := f.git(r.root, nil, "config", "--type=bool", "--get", name)
	return strings.TrimSpace(out)
}

func ran(b *effect.Branch) bool { return b.Certainty() == effect.Ran }
