package net

import (
	"cmp"
	"errors"
	"fmt"

	"hookbelt/internal/sys/state"
	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/undo/snapshot"
)

// Why completes "FILE …" with the reason for which it has no copy.
func (n *Net) Why(reason snapshot.Reason) string {
	switch reason {
	case snapshot.Output:
		return "is build output or a dependency"
	case snapshot.Crowded:
		return fmt.Sprintf("holds more than %d files that git does not track", snapshot.MaxUntracked)
	case snapshot.Unreadable:
		return "cannot be read"
	case snapshot.TooBig:
		return fmt.Sprintf("is over the limit of %d MB for a copy, and cannot be linked", n.limits.MaxCommandMB)
	case snapshot.StoreFull:
		return fmt.Sprintf("does not fit in the limit of %d MB for all copies", n.limits.MaxTotalMB)
	case snapshot.DiskFull:
		return "could not be copied, as the disk is full"
	default:
		return "has not been copied yet"
	}
}

// Remedy is a sentence that says what to do about such a file.
func Remedy(reason snapshot.Reason) string {
	switch reason {
	case snapshot.Crowded:
		return "Keep what matters in another folder, or list this one under guard.disposable in your hookbelt.toml."
	case snapshot.Unreadable:
		return "Give yourself the right to read it."
	case snapshot.TooBig:
		return "Raise undo.max_command_mb in your hookbelt.toml, or keep the project on the same disk as Claude Code's config folder."
	case snapshot.StoreFull:
		return "Raise undo.max_total_mb in your hookbelt.toml."
	case snapshot.DiskFull:
		return `Free some room; "hookbelt undo --purge" removes all copies.`
	default:
		return ""
	}
}

// noteGaps says once for each project what could not be kept, and the remedy.
func (n *Net) noteGaps(l *snapshot.Look) {
	if n.unheard {
		return
	}
	once := func(key, notice string) {
		if state.Once("project "+cmp.Or(l.Root, n.Project), key) {
			n.notices = append(n.notices, "hookbelt undo: "+notice)
		}
	}
	paths := map[snapshot.Reason][]string{}
	for _, gap := range l.Gaps() {
		paths[gap.Reason] = append(paths[gap.Reason], gap.Path)
	}
	for reason := range snapshot.DiskFull + 1 {
		such := paths[reason]
		if len(such) == 0 {
			continue
		}
		notice := fmt.Sprintf("%s %s, so undo could not bring it back. ", Relative(such[0], n.Project), n.Why(reason))
		if len(such) > 1 {
			notice += fmt.Sprintf(`The same goes for %d more, which "hookbelt doctor" lists. `, len(such)-1)
		}
		// A full store or disk is one matter, whichever files it strikes.
		key := fmt.Sprint(reason)
		if reason != snapshot.StoreFull && reason != snapshot.DiskFull {
			key += such[0]
		}
		once(key, notice+Remedy(reason))
	}
	for _, problem := range l.Problems {
		if errors.Is(problem, snapshot.ErrDamaged) {
			n.notices = append(n.notices, "hookbelt undo: its list of the project's files was damaged, and has been made anew. "+
				"What changed just before that is not recorded.")
			continue
		}
		text := termtext.Cut(termtext.Line(problem.Error()), 300)
		once(text, "not all that is in git could be kept: "+text+`. "hookbelt doctor" shows what is covered.`)
	}
}
