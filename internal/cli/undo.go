package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"hookbelt/internal/cli/undoview"
	"hookbelt/internal/host/hook"
	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/undo"
	"hookbelt/internal/undo/disk"
)

const (
	undoArgs    = "[FLAGS] [PATH... | ID [PATH...] | --turn [N] | --list [PATH | ID] | --purge]"
	undoSummary = "Bring back what a call destroyed"
	undoHelp    = `
Alone, undo restores the latest loss in this project. Run again, it goes further
back. A file that has changed since is left alone, and the exit code is then 1.
Whatever a restore replaces is saved first.

  hookbelt undo                      restore the latest loss
  hookbelt undo src/app.ts           give a file or folder its previous version
  hookbelt undo --turn               take back all that the last turn changed
  hookbelt undo --list               show what changed, newest first
  hookbelt undo --diff 7kq2xm4d      show what restoring that entry would change
  hookbelt undo 7kq2xm4d src/app.ts  restore one file or folder from it`
)

var undoCommand = Command{
	Name:    "undo",
	Args:    undoArgs,
	Summary: undoSummary,
	Help:    undoHelp,
	Setup: func(flags *flag.FlagSet) func(*Env, []string) error {
		asHook := flags.Bool("hook", false, "answer /hookbelt:undo, as a hook of Claude Code")
		u := &undoRun{program: undoview.Shell, session: hook.EnclosingSession()}
		run := u.setUp(flags)
		return func(env *Env, args []string) error {
			if *asHook {
				hook.Run("undo", true, answerSlashCommand)
				return nil
			}
			return run(env, args)
		}
	},
}

type undoRun struct {
	list, all, turn, force, dryRun, diff, json, purge bool
	limit                                             int

	program undoview.Program
	// session is the one that undo runs in, or "" in a terminal.
	session string

	*Env
	history *undo.History
	view    *undoview.View
	// result is set once there is a plan.
	result *undoview.Result
}

func (u *undoRun) setUp(flags *flag.FlagSet) func(*Env, []string) error {
	flags.BoolVar(&u.list, "list", false, "show this project's entries, one file's history, or all of one entry")
	flags.BoolVar(&u.all, "all", false, "with --list, show every entry of every project")
	flags.IntVar(&u.limit, "limit", 0, "with --list, show the last `N` entries")
	flags.BoolVar(&u.turn, "turn", false, "take back what the last turn changed, or the last N")
	flags.BoolVar(&u.force, "force", false, "also replace files that have changed since")
	flags.BoolVar(&u.dryRun, "dry-run", false, "show what would be done, and change nothing")
	flags.BoolVar(&u.diff, "diff", false, "show how the files would change, and change nothing")
	flags.BoolVar(&u.json, "json", false, "print JSON")
	flags.BoolVar(&u.purge, "purge", false, "remove every copy, of every project")
	return u.run
}

func (u *undoRun) check(args []string) error {
	switch {
	case u.list && u.purge || u.turn && (u.list || u.purge):
		return UsageError("only one of --list, --turn and --purge can be given")
	case u.purge && (len(args) > 0 || u.diff || u.json):
		return UsageError("--purge takes no ID or path, and goes with --dry-run alone")
	case u.list && (u.diff || u.force):
		return UsageError("--diff and --force do not go with --list")
	case (u.list || u.turn) && len(args) > 1:
		return UsageError("--list takes one path or ID, and --turn one number")
	case (u.all || u.limit != 0) && !u.list:
		return UsageError("--all and --limit go with --list")
	case slices.Contains(args, ""): // as from a variable that is not set
		return UsageError("an empty argument is neither a path nor an ID")
	case u.limit < 0:
		return UsageError("--limit cannot be negative")
	}
	return nil
}

func (u *undoRun) run(env *Env, args []string) (err error) {
	if err := u.check(args); err != nil {
		return err
	}
	u.Env = env
	ctx := context.Background()
	if u.history, err = undo.Open(ctx, env.Cwd); err != nil {
		return err
	}
	u.view = undoview.New(env.Stdout, u.history, u.program)
	u.view.Session = u.session
	switch {
	case u.purge:
		err = u.purgeAll(ctx)
	case u.list:
		err = u.printList(args)
	default:
		err = u.restore(ctx, args)
	}
	return errors.Join(err, u.view.Flush())
}

func (u *undoRun) printList(args []string) error {
	u.warn()
	selection := undoview.Selection{All: u.all, Limit: u.limit}
	if len(args) > 0 {
		selection.Entry = u.history.Find(args[0])
		selection.Path = u.absolute(args)[0]
	}
	if u.json {
		return u.view.ListJSON(selection)
	}
	u.view.List(selection)
	return nil
}

// restore carries out the plan that the arguments ask for, or only shows it.
func (u *undoRun) restore(ctx context.Context, args []string) error {
	u.warn()
	c, err := u.choose(ctx, args)
	if err != nil {
		return err
	}
	r := &c.Result
	r.DryRun = u.dryRun || u.diff
	var unrecorded error
	if !r.DryRun && c.nothing == "" {
		unrecorded = u.apply(ctx, r)
		if r.ID == "" {
			return u.whyNotBegun(r, unrecorded)
		}
		defer u.tidy(ctx)
	}
	r.StillStaged = r.Turns > 0 && r.LeavesStaged(ctx)
	u.result = r
	if err := u.print(ctx, c); err != nil {
		return err
	}
	switch {
	case unrecorded != nil && !r.Interrupted:
		return unrecorded
	case !r.Complete() && !u.diff:
		return ErrReported
	}
	return nil
}

func (u *undoRun) print(ctx context.Context, c *choice) error {
	switch {
	case u.json:
		return u.view.PlanJSON(ctx, &c.Result, u.diff)
	case c.nothing != "":
		u.view.Say(c.nothing)
	case u.diff:
		u.view.Diff(ctx, &c.Result)
	default:
		u.view.Plan(&c.Result)
	}
	if c.alsoLost != nil && !u.diff {
		u.view.AlsoLost(c.alsoLost)
	}
	switch {
	case c.elsewhere != nil:
		u.view.PointTo(c.elsewhere)
	case c.nothing != "" && len(c.Entries) == 0:
		u.view.WaysToLook()
	}
	return nil
}

func (u *undoRun) apply(ctx context.Context, r *undoview.Result) error {
	// An interrupt lets the file in hand be finished or removed.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	progress := undoview.StartProgress(u.Stderr)
	defer progress.Stop()
	err := r.Apply(ctx, u.program.Command(exactly(r)...), progress.Count)
	r.Interrupted = err != nil && ctx.Err() != nil
	return err
}

// exactly is the arguments that ask for the same plan in any session.
func exactly(r *undoview.Result) []string {
	named := r.Turns > 0 || r.ByPath || slices.Contains(r.Args, r.Entries[0].ID)
	if named {
		return r.Args
	}
	return append([]string{r.Entries[0].ID}, r.Args...)
}

func (u *undoRun) whyNotBegun(r *undoview.Result, err error) error {
	switch {
	case r.Interrupted:
		return errors.New("interrupted before anything was restored; run it again")
	case errors.Is(err, undo.ErrReadOnly) && u.program == undoview.Shell:
		return fmt.Errorf("nothing was restored: %w. Outside Claude Code's sandbox it works. The user can type: %s",
			err, undoview.Slash.Command(exactly(r)...))
	}
	return err
}

// tidy lets old copies expire, once the user has the result.
func (u *undoRun) tidy(ctx context.Context) {
	_ = u.view.Flush()          // the error is kept for the next flush
	_ = u.history.Net.Tidy(ctx) // the next hook tries again
}

// warn says what the history lacks.
func (u *undoRun) warn() {
	if n := u.history.Damaged; n > 0 {
		fmt.Fprintf(u.Stderr, "hookbelt undo: skipped %s of the history\n", termtext.Count(n, "damaged record"))
	}
	// In a session's sandbox the store is always read-only, and the hooks outside keep it up to date.
	sandboxed := u.session != "" && u.program == undoview.Shell && disk.ReadOnly(u.history.Stale)
	if u.history.Stale != nil && !sandboxed {
		fmt.Fprintf(u.Stderr, "hookbelt undo: the latest changes may be missing, because %s\n", termtext.Line(u.history.Stale.Error()))
	}
}

func (u *undoRun) purgeAll(ctx context.Context) error {
	done := "Would remove"
	if !u.dryRun {
		if err := u.history.Net.Store.Purge(ctx); err != nil {
			return err
		}
		done = "Removed"
	}
	u.view.Say(fmt.Sprintf("%s all undo copies (%d).", done, len(u.history.Entries)))
	return nil
}
