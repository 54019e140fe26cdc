package cli

import (
	"cmp"
	"flag"
	"fmt"
	"time"

	"hookbelt/internal/audit/report"
)

const (
	recentRecords = 50
	followEvery   = 200 * time.Millisecond
)

var logCommand = Command{
	Name:    "log",
	Args:    "[FLAGS] [PATH]",
	Summary: "Show this project's recent tool calls, stops and config changes",
	Help: `
Each call comes with the files that it changed and its undo ID, and each ask with
your answer. A PATH selects the records that concern that file or folder.
It shows the last 50 records, or with --all, --since or --session every one.
A TIME is an age (30m, 2h, 7d), today, yesterday, 2026-05-31 or 2026-05-31T14:00.
On a terminal, long calls are cut to its width; a pipe gets them whole.

  hookbelt log src/app.ts
  hookbelt log --stops --since 7d
  hookbelt log --tool Edit,Write --follow
  hookbelt log --all --json | jq -r .command
`,
	Setup: func(flags *flag.FlagSet) func(*Env, []string) error {
		l := new(logRun)
		l.declare(flags)
		flags.BoolVar(&l.Stops, "stops", false, "only what the guards stopped")
		flags.BoolVar(&l.Failed, "failed", false, "only the calls that failed")
		flags.BoolVar(&l.Live, "follow", false, "go on printing records as they arrive")
		flags.BoolVar(&l.Raw, "json", false, "print each record as one line of JSON")
		flags.IntVar(&l.limit, "limit", 0, "only the last `N` records")
		return l.run
	},
}

type logRun struct {
	logSelection

	limit int
}

func (l *logRun) run(env *Env, args []string) error {
	if l.limit < 0 {
		return UsageError("--limit cannot be negative")
	}
	if len(args) > 0 {
		l.Place = placeOf(env, args[0])
		args = args[1:]
	}
	if err := l.prepare(env, args); err != nil {
		return err
	}
	list := &report.List{Screen: report.NewScreen(env.Stdout), JSON: l.Raw, Projects: l.all}
	err := l.printPast(env, list)
	for err == nil && l.Live {
		time.Sleep(followEvery)
		err = cmp.Or(l.Each(list.Print), list.Flush())
		l.reportDamage(env)
	}
	return err
}

func (l *logRun) printPast(env *Env, list *report.List) (err error) {
	more := false
	switch {
	case l.limit > 0:
		_, err = l.Last(l.limit, list.Print)
	case l.all || !l.Since.IsZero() || l.Session != "":
		err = l.Each(list.Print)
	default:
		more, err = l.Last(recentRecords, list.Print)
	}
	err = cmp.Or(err, list.Flush()) // what was read before an error is printed too
	if err != nil {
		return err
	}
	l.reportDamage(env)
	switch {
	case l.Live:
	case more:
		fmt.Fprintf(env.Stderr, "These are the last %d records. --since, --limit or --all shows more.\n", recentRecords)
	case list.Count == 0 && !l.Raw:
		_, err = fmt.Fprintln(env.Stdout, l.nothing(env))
	}
	return err
}
