package cli

import (
	"context"
	"flag"
	"fmt"
	"path/filepath"

	"hookbelt/internal/host/hook"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/undo"
)

const (
	undoArgs    = "[--dry-run] [ID [PATH...]] | --list [--all] | --purge"
	undoSummary = "Bring back what a shell command destroyed"
)

var undoCommand = Command{
	Name:    "undo",
	Args:    undoArgs,
	Summary: undoSummary,
	Help: `
Without an ID, undo restores the latest loss in this project. A command that was
declined or never ran is skipped. Whatever a restore overwrites is saved first.

  hookbelt undo                      restore the latest loss
  hookbelt undo --list               show the copies, newest first
  hookbelt undo --dry-run 7kq2xm4d   show what this copy would restore
  hookbelt undo 7kq2xm4d src/app.ts  restore one file or folder from it`,
	Setup: func(flags *flag.FlagSet) func(*Env, []string) error {
		asHook := flags.Bool("hook", false, "answer /hookbelt:undo, as a hook of Claude Code")
		run := setUpUndo(flags)
		return func(env *Env, args []string) error {
			if *asHook {
				hook.Run("undo", true, answerSlashCommand)
				return nil
			}
			return run(env, args)
		}
	},
}

func setUpUndo(flags *flag.FlagSet) func(*Env, []string) error {
	u := new(undoRun)
	flags.BoolVar(&u.list, "list", false, "show this project's copies")
	flags.BoolVar(&u.all, "all", false, "with --list, show those of every project")
	flags.BoolVar(&u.dryRun, "dry-run", false, "show what would be done, and change nothing")
	flags.BoolVar(&u.purge, "purge", false, "remove every copy, of every project")
	return u.run
}

type undoRun struct {
	list, all, dryRun, purge bool

	*Env
	history *undo.History
	here    string // Cwd, with its symlinks resolved as in the store
}

func (u *undoRun) run(env *Env, args []string) (err error) {
	switch {
	case u.list && u.purge:
		return UsageError("--list and --purge cannot be combined")
	case (u.list || u.purge) && len(args) > 0:
		return UsageError("--list and --purge take no ID or path")
	case u.all && !u.list:
		return UsageError("--all goes with --list")
	}
	u.Env, u.here = env, realPath(env.Cwd)
	ctx := context.Background()
	if !u.dryRun {
		undo.Expire(ctx)
	}
	if u.history, err = undo.Open(); err != nil {
		return err
	}
	switch {
	case u.purge:
		return u.purgeAll(ctx)
	case u.list:
		return u.printList()
	case len(args) == 0:
		return u.restoreLatest(ctx)
	default:
		return u.restorePicked(ctx, args[0], args[1:])
	}
}

func (u *undoRun) purgeAll(ctx context.Context) error {
	done := "Would remove"
	if !u.dryRun {
		if err := undo.Purge(ctx); err != nil {
			return err
		}
		done = "Removed"
	}
	fmt.Fprintf(u.Stdout, "%s all undo copies (%d).\n", done, len(u.history.Entries)+len(u.history.Damaged))
	return nil
}

func (u *undoRun) restoreLatest(ctx context.Context) error {
	u.warnOfDamage()
	entries := u.history.In(u.here)
	if plan := u.history.Latest(ctx, entries); plan != nil {
		return u.restore(ctx, plan)
	}
	if len(entries) == 0 {
		fmt.Fprintln(u.Stdout, "Nothing to undo. "+u.noCopies())
	} else {
		fmt.Fprintln(u.Stdout, `Nothing to undo: no copy of this project holds anything that is lost. "hookbelt undo --list" shows them.`)
	}
	return nil
}

func (u *undoRun) noCopies() string {
	if len(u.history.Entries) > 0 {
		return `This project has no copies; "hookbelt undo --list --all" shows those of others.`
	}
	return "There are no copies."
}

func (u *undoRun) restorePicked(ctx context.Context, id string, paths []string) error {
	entry, err := u.history.Find(id)
	if err != nil {
		return err
	}
	for i, path := range paths {
		paths[i] = u.absolute(path)
	}
	plan, err := u.history.Pick(ctx, entry, paths...)
	if err != nil {
		return err
	}
	if len(plan.Steps) == 0 {
		fmt.Fprintf(u.Stdout, "Nothing to restore: the disk already matches the copy %s.\n", entry.ID)
		return nil
	}
	return u.restore(ctx, plan)
}

func (u *undoRun) restore(ctx context.Context, plan *undo.Plan) error {
	if !u.dryRun {
		if err := plan.Apply(ctx); err != nil {
			return err
		}
	}
	return u.printPlan(plan)
}

// absolute spells a path as the store does. Symlinks are followed only on the
// way to the project: one inside it may itself be what was saved, or be new.
func (u *undoRun) absolute(path string) string {
	if !filepath.IsAbs(path) {
		return fspath.Join(u.here, path)
	}
	path = fspath.Clean(path)
	if rest, ok := fspath.Below(fspath.Clean(u.Project), path); ok {
		return fspath.Child(realPath(u.Project), rest)
	}
	return path
}

func realPath(path string) string { return fspath.Clean(files.RealPath(path)) }
