package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"hookbelt/internal/host/hook"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/undo"
	"hookbelt/internal/undo/net"
)

const (
	undoArgs    = "[--dry-run] [--force] [PATH... | ID [PATH...] | --turn [N]] | --list [--all | PATH] | --purge"
	undoSummary = "Bring back what a call destroyed"
)

var undoCommand = Command{
	Name:    "undo",
	Args:    undoArgs,
	Summary: undoSummary,
	Help: `
Alone, undo restores the latest loss in this project. Run again, it goes further
back. A file that has changed since is left alone. Whatever a restore replaces is
saved first.

  hookbelt undo                      restore the latest loss
  hookbelt undo src/app.ts           give a file or folder its previous version
  hookbelt undo --turn               take back all that the last turn changed
  hookbelt undo --list               show what changed, newest first
  hookbelt undo 7kq2xm4d src/app.ts  restore one file or folder from that entry`,
	Setup: func(flags *flag.FlagSet) func(*Env, []string) error {
		asHook := flags.Bool("hook", false, "answer /hookbelt:undo, as a hook of Claude Code")
		run := new(undoRun).setUp(flags)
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
	list, all, dryRun, purge, turn bool
	undo.Options

	*Env
	history *undo.History
}

func (u *undoRun) setUp(flags *flag.FlagSet) func(*Env, []string) error {
	flags.BoolVar(&u.list, "list", false, "show this project's entries, or with a path, that file's history")
	flags.BoolVar(&u.all, "all", false, "with --list, show those of every project")
	flags.BoolVar(&u.turn, "turn", false, "take back what the last turn changed, or the last N")
	flags.BoolVar(&u.Force, "force", false, "also replace files that have changed since")
	flags.BoolVar(&u.dryRun, "dry-run", false, "show what would be done, and change nothing")
	flags.BoolVar(&u.purge, "purge", false, "remove every copy, of every project")
	return u.run
}

func (u *undoRun) check(args []string) error {
	switch {
	case u.list && u.purge || u.turn && (u.list || u.purge):
		return UsageError("only one of --list, --turn and --purge can be given")
	case u.purge && len(args) > 0:
		return UsageError("--purge takes no ID or path")
	case (u.list || u.turn) && len(args) > 1:
		return UsageError("--list takes one path, and --turn one number")
	case u.all && !u.list:
		return UsageError("--all goes with --list")
	}
	return nil
}

func (u *undoRun) run(env *Env, args []string) (err error) {
	if err := u.check(args); err != nil {
		return err
	}
	u.Env = env
	// An interrupt lets the file in hand be finished or removed.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if u.history, err = undo.Open(ctx, env.Cwd); err != nil {
		return err
	}
	switch {
	case u.purge:
		return u.purgeAll(ctx)
	case u.list:
		return u.printList(args)
	}
	u.warnOfDamage()
	plan, err := u.choose(ctx, args)
	if plan == nil {
		return err
	}
	if !u.dryRun {
		defer func() { _ = u.history.Net.Tidy(ctx) }() // the next hook tries again
		err = plan.Apply(ctx, strings.Join(append([]string{"hookbelt undo"}, u.asTyped(plan, args)...), " "), func(int, int) {})
	}
	if errors.Is(err, undo.ErrReadOnly) {
		return fmt.Errorf("%w. Type /hookbelt:undo %s in Claude Code, or run this in a terminal", err, strings.Join(u.asTyped(plan, args), " "))
	}
	if err != nil && plan.ID == "" {
		return err
	}
	return errors.Join(u.printPlan(plan), err)
}

// asTyped is the arguments that name a plan.
func (u *undoRun) asTyped(plan *undo.Plan, args []string) []string {
	switch {
	case u.turn:
		return append([]string{"--turn"}, args...)
	case len(args) == 0:
		return []string{plan.Entries[0].ID}
	}
	return args
}

// choose makes the plan that the arguments ask for. If there is nothing to do, it
// says so and returns nil.
func (u *undoRun) choose(ctx context.Context, args []string) (*undo.Plan, error) {
	h := u.history
	switch {
	case u.turn:
		return u.chooseTurns(ctx, args)
	case len(args) == 0:
		plan := h.Latest(ctx, u.Options)
		if plan == nil {
			fmt.Fprintln(u.Stdout, "Nothing to undo. "+u.whyNothing())
		}
		return plan, nil
	}
	entry := h.Find(args[0])
	if entry == nil {
		plan, err := h.Previous(ctx, u.absolute(args), u.Options)
		if err != nil {
			return nil, fmt.Errorf(`%w, and no entry has that ID; "hookbelt undo --list" shows what there is`, err)
		}
		return plan, nil
	}
	plan, err := h.Pick(ctx, entry, u.absolute(args[1:]), u.Options)
	if err == nil && len(plan.Steps) == 0 {
		if entry.Count == 0 {
			return nil, fmt.Errorf("%s holds nothing: %s", entry.ID, entry.Gap)
		}
		fmt.Fprintf(u.Stdout, "Nothing to restore: what %s changed is as it was before.\n", entry.ID)
		return nil, nil
	}
	return plan, err
}

func (u *undoRun) chooseTurns(ctx context.Context, args []string) (*undo.Plan, error) {
	turns := 1
	if len(args) == 1 {
		var err error
		if turns, err = strconv.Atoi(args[0]); err != nil || turns < 1 {
			return nil, UsageError(fmt.Sprintf("--turn takes a number of turns, from 1, and not %q", args[0]))
		}
	}
	plan := u.history.Turns(ctx, turns, u.Options)
	if plan.Turns == 0 {
		fmt.Fprintln(u.Stdout, "Nothing to undo: no turn has changed anything that is not taken back already.")
		return nil, nil
	}
	return plan, nil
}

func (u *undoRun) whyNothing() string {
	switch {
	case len(u.history.InProject()) > 0:
		return `No call has lost anything that is still lost. "hookbelt undo --list" shows all that changed, and "hookbelt undo PATH" gives a file its previous version.`
	case len(u.history.Entries) > 0:
		return `No change is recorded for this project; "hookbelt undo --list --all" shows those of others.`
	}
	return "No change is recorded."
}

func (u *undoRun) warnOfDamage() {
	if n := u.history.Damaged; n > 0 {
		fmt.Fprintf(u.Stderr, "hookbelt undo: skipped %s of the history\n", termtext.Count(n, "damaged record"))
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
	fmt.Fprintf(u.Stdout, "%s all undo copies (%d).\n", done, len(u.history.Entries))
	return nil
}

// absolute spells paths as the store does. Symlinks are followed only on the way
// to the working folder or the project: one further on may itself be what changed, or be new.
func (u *undoRun) absolute(paths []string) (all []string) {
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			path = fspath.Join(u.history.Here, path)
		} else if rest, ok := fspath.Below(fspath.Clean(u.Project), fspath.Clean(path)); ok {
			path = fspath.Child(net.RealPath(u.Project), rest)
		}
		all = append(all, fspath.Clean(path))
	}
	return all
}
