package cli

import (
	"flag"
	"fmt"
	"strings"
	"time"

	"hookbelt/internal/audit"
	"hookbelt/internal/audit/report"
	"hookbelt/internal/config"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/undo"
)

// logSelection is the flags that log and stats share, and the query they make.
type logSelection struct {
	report.Query

	all bool
}

func (s *logSelection) declare(flags *flag.FlagSet) {
	flags.BoolVar(&s.all, "all", false, "every record of every project")
	flags.StringVar(&s.Session, "session", "", "only the session whose `id` starts like this")
	flags.Func("since", "only from this `time` on", func(text string) (err error) {
		s.Since, _, err = report.ParseTime(text, time.Now())
		return err
	})
	flags.Func("until", "only up to this `time`", func(text string) (err error) {
		_, s.Until, err = report.ParseTime(text, time.Now())
		return err
	})
	flags.Func("tool", "only these `names`, such as Edit,Write or 'mcp__*'", func(text string) error {
		s.Tools = append(s.Tools, strings.Fields(strings.ReplaceAll(text, ",", " "))...)
		return nil
	})
}

func (s *logSelection) prepare(env *Env, args []string) error {
	switch {
	case len(args) > 0:
		return UsageError(fmt.Sprintf("unexpected argument %q; --help lists the flags", args[0]))
	case !s.Until.IsZero() && s.Until.Before(s.Since):
		return UsageError("--since is later than --until")
	case !s.all:
		s.Project = report.NewProject(env.Project)
	}
	return nil
}

// placeOf finds what selects the records about a path, which need not exist any more.
func placeOf(env *Env, path string) *report.Place {
	path = fspath.Join(fspath.Clean(env.Cwd), path)
	// The path itself may be a link that a call has changed, or a link to the file that it changed.
	inRealFolder := fspath.Child(config.RealPath(fspath.Dir(path)), fspath.Base(path))
	spellings := []string{path, inRealFolder, config.RealPath(path)}
	return &report.Place{Spellings: spellings, UndoIDs: undo.Touching(spellings, audit.MaxFiles)}
}

func (s *logSelection) reportDamage(env *Env) {
	if s.Damaged > 0 {
		fmt.Fprintf(env.Stderr, "Skipped %s of the audit log.\n", termtext.Count(s.Damaged, "damaged line"))
		s.Damaged = 0
	}
}

func (s *logSelection) nothing(env *Env) string {
	if s.all {
		return `No records match. "hookbelt doctor" checks that the audit log is on.`
	}
	return "No records match in " + termtext.Line(env.Project) + ". --all covers every project."
}
