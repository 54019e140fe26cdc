package report

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"hookbelt/internal/audit"
)

// Stats counts records. The zero value is ready for use.
type Stats struct {
	Records int

	calls, failed, stops, changes int
	tools, programs, days, rules  tally
}

// Add is an audit.Visit.
func (s *Stats) Add(r *audit.Record, _ string) error {
	s.Records++
	switch r.Kind {
	case audit.KindCall:
		s.addCall(r)
	case audit.KindStop:
		s.stops++
		s.rules.add(r.Rule, r.Outcome == "deny")
	case audit.KindConfig:
		s.changes++
	}
	return nil
}

func (s *Stats) addCall(r *audit.Record) {
	failed := r.Outcome == audit.Failed
	s.calls++
	if failed {
		s.failed++
	}
	s.tools.add(r.Tool, failed)
	s.days.add(r.Time.Local().Format(time.DateOnly), failed)
	for _, name := range r.Programs {
		s.programs.add(name, failed)
	}
}

// count is how often a name occurs, and how many of those were bad: a failed
// call, or a stop that was a deny.
type count struct {
	name     string
	all, bad int
}

type tally map[string]*count

const others = "(others)"

func (t *tally) add(name string, bad bool) {
	if *t == nil {
		*t = tally{}
	}
	c := (*t)[name]
	if c == nil && len(*t) >= maxDistinct {
		name, c = others, (*t)[others]
	}
	if c == nil {
		c = &count{name: name}
		(*t)[c.name] = c
	}
	c.all++
	if bad {
		c.bad++
	}
}

func (t tally) byName() []*count {
	return slices.SortedFunc(maps.Values(t), func(a, b *count) int { return cmp.Compare(a.name, b.name) })
}

func (t tally) byCount() []*count {
	counts := t.byName()
	slices.SortStableFunc(counts, func(a, b *count) int { return cmp.Compare(b.all, a.all) })
	return counts
}

// failures is a tally of the bad ones alone.
func (t tally) failures() tally {
	bad := tally{}
	for name, c := range t {
		if c.bad > 0 {
			bad[name] = &count{name: name, all: c.bad}
		}
	}
	return bad
}
