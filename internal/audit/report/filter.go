// Package report shows the audit log to people: it selects records, lists
// them and charts them. Its memory grows with the log's asks alone.
package report

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookbelt/internal/audit"
	"hookbelt/internal/config"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/fspath"
)

// maxDistinct bounds every map whose keys come from the log.
const maxDistinct = 10_000

// Filter selects records. The zero value selects all.
type Filter struct {
	Project      *Project
	Since, Until time.Time
	Tools        []string
	Session      string // the start of an id
	// Stops and Failed each select their records. Together they select both.
	Stops, Failed bool
	Place         *Place
}

// rulesOut applies the filter to a record's line. Looking up a field costs far
// less than decoding the record.
func (f *Filter) rulesOut(line string, when time.Time) bool {
	field := func(name string) string { return gjson.Get(line, name).Str }
	return when.Before(f.Since) || !f.Until.IsZero() && !when.Before(f.Until) ||
		(f.Stops || f.Failed) && !f.wentWrong(field("kind"), field("outcome")) ||
		f.Session != "" && !strings.HasPrefix(field("session"), f.Session) ||
		len(f.Tools) > 0 && !slices.ContainsFunc(f.Tools, (&audit.Record{Tool: field("tool")}).HasTool) ||
		f.Project != nil && !f.Project.owns(field("project")) ||
		f.Place != nil && !f.Place.isIn(line)
}

func (f *Filter) wentWrong(kind, outcome string) bool {
	return f.Stops && kind == audit.KindStop || f.Failed && outcome == audit.Failed
}

// Place tells which records concern a file, or anything in a folder.
type Place struct {
	// Spellings are its absolute paths, with and without symlinks.
	Spellings []string
	// UndoIDs are those of the calls that changed it. A record names only some of a call's files.
	UndoIDs map[string]bool
}

func (p *Place) isIn(line string) bool {
	named := slices.Concat(gjson.Get(line, "path").Array(), gjson.Get(line, "files.#.path").Array(), gjson.Get(line, "formatted").Array())
	for _, path := range named {
		for _, place := range p.Spellings {
			if _, inside := fspath.Below(place, fspath.Clean(path.Str)); inside {
				return true
			}
		}
	}
	return p.UndoIDs[gjson.Get(line, "undo").Str]
}

// Project tells which sessions worked in a folder.
type Project struct {
	dir, home string
	// enclosed means that the folder may be a part of a session's project: it is
	// in no repository, or is a worktree that Claude Code made.
	enclosed bool
	known    map[string]bool
}

// NewProject takes the root of a work tree, or any folder outside one.
func NewProject(dir string) *Project {
	home, _ := os.UserHomeDir()
	p := &Project{dir: canonical(dir), home: canonical(home), known: map[string]bool{}}
	p.enclosed = config.Locate(dir).Family == "" || strings.Contains(p.dir, "/.claude/worktrees/")
	return p
}

func canonical(dir string) string { return fspath.Clean(files.RealPath(dir)) }

func (p *Project) owns(sessionDir string) bool {
	owned, ok := p.known[sessionDir]
	if ok {
		return owned
	}
	dir := canonical(sessionDir)
	owned = holds(p.dir, dir) || p.enclosed && holds(dir, p.dir) && !holds(dir, p.home)
	if len(p.known) == maxDistinct {
		clear(p.known)
	}
	p.known[strings.Clone(sessionDir)] = owned
	return owned
}

// holds lets the disk say whether two letter cases are one folder.
func holds(outer, inner string) bool {
	_, exact := fspath.Below(outer, inner)
	return exact || fspath.Within(outer, inner) && files.Same(outer, inner[:len(outer)])
}

// ParseTime reads an age such as 90m, 7d or 2w, "today", "yesterday", or a date
// with or without a time. For a whole day, end is the start of the next.
func ParseTime(text string, now time.Time) (start, end time.Time, err error) {
	switch strings.ToLower(text) {
	case "today":
		text = now.Format(time.DateOnly)
	case "yesterday":
		text = now.AddDate(0, 0, -1).Format(time.DateOnly)
	}
	if age, ok := parseAge(strings.ToLower(text)); ok {
		return now.Add(-age), now.Add(-age), nil
	}
	if t, err := time.ParseInLocation(time.DateOnly, text, now.Location()); err == nil {
		return t, t.AddDate(0, 0, 1), nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		if t, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), now.Location()); err == nil {
			return t, t, nil
		}
	}
	return start, end, errors.New("give an age such as 30m, 2h or 7d, today, yesterday, or a date such as 2026-05-31 or 2026-05-31T14:00")
}

func parseAge(text string) (time.Duration, bool) {
	for unit, days := range map[string]float64{"d": 1, "w": 7} {
		number, found := strings.CutSuffix(text, unit)
		if n, err := strconv.ParseFloat(number, 64); found && err == nil {
			return time.Duration(min(n*days, 100_000) * float64(24*time.Hour)), n >= 0
		}
	}
	age, err := time.ParseDuration(text)
	return age, err == nil && age >= 0
}
