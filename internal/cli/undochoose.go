package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"hookbelt/internal/cli/undoview"
	"hookbelt/internal/config"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/undo"
	"hookbelt/internal/undo/store"
)

// choice is what the arguments of undo come to.
type choice struct {
	undoview.Result
	// nothing, if set, says why the plan is empty.
	nothing string
	// elsewhere is a loss that plain undo does not pick, and the user may be looking for.
	elsewhere *undo.Plan
	// alsoLost is an earlier loss of the same turn, which the plan does not restore.
	alsoLost *undo.Plan
}

func (u *undoRun) choose(ctx context.Context, args []string) (c *choice, err error) {
	c = new(choice)
	options := undo.Options{Force: u.force}
	switch {
	case u.turn:
		c.Args = []string{"--turn"}
		options.Session = u.session
		err = u.chooseTurns(ctx, c, args, options)
	case len(args) == 0:
		if u.program == undoview.Slash {
			options.Session = u.session
		}
		u.chooseLatest(ctx, c, options)
	default:
		err = u.chooseNamed(ctx, c, args, options)
	}
	for _, arg := range args {
		if strings.HasPrefix(arg, "-") { // it came after "--"
			arg = "./" + arg
		}
		c.Args = append(c.Args, arg)
	}
	if u.force {
		c.Args = append(c.Args, "--force")
	}
	return c, err
}

func (u *undoRun) chooseTurns(ctx context.Context, c *choice, args []string, options undo.Options) error {
	turns := 1
	if len(args) == 1 {
		var err error
		if turns, err = strconv.Atoi(args[0]); err != nil || turns < 1 {
			return UsageError(fmt.Sprintf("--turn takes a number of turns, from 1, and not %q", args[0]))
		}
	}
	c.Plan = u.history.Turns(ctx, turns, options)
	switch {
	case c.Turns > 0:
	case options.Session != "":
		c.nothing = "Nothing to undo: no turn of this session has changed anything that is not taken back already."
	default:
		c.nothing = "Nothing to undo: no turn has changed anything that is not taken back already."
	}
	return nil
}

func (u *undoRun) chooseLatest(ctx context.Context, c *choice, options undo.Options) {
	h := u.history
	c.Plan = h.Latest(ctx, options)
	if options.Session != "" {
		if latest := h.Latest(ctx, undo.Options{}); latest != nil && latest.Entries[0].Session != options.Session {
			c.elsewhere = latest
		}
	}
	if c.Plan != nil {
		c.alsoLost = h.AlsoLost(ctx, c.Plan, nil)
		return
	}

	c.Plan = new(undo.Plan)
	switch {
	case len(h.InProject()) == 0:
		c.nothing = "Nothing to undo: no change is recorded for this project."
		c.elsewhere = h.LatestAnywhere(ctx)
	case options.Session != "":
		c.nothing = "Nothing to undo: no call of this session has lost anything, apart from what undo has dealt with."
	default:
		c.nothing = "Nothing to undo: no call has lost anything, apart from what undo has dealt with."
	}
	if c.elsewhere == nil {
		c.elsewhere = h.LatestOutside(ctx)
	}
}

// chooseNamed takes the first argument for an ID if an entry has it, and else for a path.
func (u *undoRun) chooseNamed(ctx context.Context, c *choice, args []string, options undo.Options) (err error) {
	entry := u.history.Find(args[0])
	if entry == nil {
		c.ByPath = true
		c.Paths = u.absolute(args)
		if c.Plan, err = u.history.Previous(ctx, c.Paths, options); err != nil {
			return u.withSuggestion(err, args, c.Paths)
		}
		c.alsoLost = u.history.AlsoLost(ctx, c.Plan, c.Paths)
		return nil
	}

	c.Paths = u.absolute(args[1:])
	if c.Plan, err = u.history.Pick(ctx, entry, c.Paths, options); err != nil {
		return fmt.Errorf("%w. To see what it holds: %s", err, u.program.Command("--list", entry.ID))
	}
	switch {
	case len(c.Steps) > 0:
	case entry.Count == 0:
		return fmt.Errorf("%s holds nothing: %s", entry.ID, entry.Gap)
	case slices.ContainsFunc(entry.Changes, func(c store.Change) bool { return c.Before.Kind != store.Missing }):
		c.nothing = "Nothing to restore: the disk already matches " + termtext.Line(entry.ID) + "."
	default:
		c.nothing = "Nothing to restore: " + termtext.Line(entry.ID) + " only created files, and only --turn removes any."
	}
	return nil
}

// withSuggestion adds to the error about an unknown path what the user may have meant.
// paths are the arguments, made absolute.
func (u *undoRun) withSuggestion(err error, args, paths []string) error {
	if unknown, ok := errors.AsType[*undo.NoVersionError](err); ok {
		entry, found := u.history.Resembling(args[slices.Index(paths, unknown.Path)])
		if entry != nil && !slices.Contains(found, unknown.Path) {
			return fmt.Errorf("%w. %s", err, u.view.Suggestion(entry, found))
		}
	}
	return fmt.Errorf("%w, and no entry has that ID. To see what there is: %s", err, u.program.Command("--list"))
}

// absolute spells paths as the store does. Symlinks are followed only on the way
// to the working folder or the project: one further on may itself be what changed, or be new.
func (u *undoRun) absolute(paths []string) (all []string) {
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			path = fspath.Join(u.history.Here, path)
		} else if rest, ok := fspath.Below(fspath.Clean(u.Project), fspath.Clean(path)); ok {
			path = fspath.Child(config.RealPath(u.Project), rest)
		}
		all = append(all, fspath.Clean(path))
	}
	return all
}
