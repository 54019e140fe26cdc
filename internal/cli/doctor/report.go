package doctor

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"hookbelt/internal/sys/termtext"
)

// Level is how a finding stands.
type Level string

// The levels. Only a fault fails the run.
const (
	OK      Level = "ok"
	Off     Level = "off"  // by the user's choice, or by default
	Note    Level = "note" // neither good nor bad
	Warning Level = "warning"
	Fault   Level = "fault"
)

// Finding is the outcome of one check. Its texts are safe to display.
type Finding struct {
	Level   Level  `json:"level"`
	Subject string `json:"subject"`
	Text    string `json:"text"`
	Remedy  string `json:"remedy,omitempty"` // every warning and fault has one
}

// Section is the findings on one topic.
type Section struct {
	Title    string    `json:"title"`
	Findings []Finding `json:"findings"`
}

// Report is all that was found.
type Report struct {
	Project  string    `json:"project"`
	Sections []Section `json:"sections"`
	// Unrecorded is true if the copy that was tried is not one that Claude Code
	// is known to load.
	Unrecorded bool `json:"unrecorded,omitempty"`
}

// Count is the number of findings of a level.
func (r *Report) Count(level Level) (n int) {
	for _, s := range r.Sections {
		for _, f := range s.Findings {
			if f.Level == level {
				n++
			}
		}
	}
	return n
}

const (
	levelWidth   = len(Warning)
	subjectWidth = len("context-injector")
)

func (r *Report) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "Checked for %s\n", termtext.Line(r.Project))
	for _, s := range r.Sections {
		fmt.Fprintf(&b, "\n%s\n", s.Title)
		for _, f := range s.Findings {
			fmt.Fprintf(&b, "  %-*s  %-*s  %s\n", levelWidth, f.Level, subjectWidth, f.Subject, f.Text)
			if f.Remedy != "" {
				indent := levelWidth + max(subjectWidth, utf8.RuneCountInString(f.Subject)) + 6
				fmt.Fprintf(&b, "%*sRemedy: %s\n", indent, "", f.Remedy)
			}
		}
	}
	fmt.Fprintf(&b, "\n%s\n", r.verdict())
	return b.String()
}

func (r *Report) verdict() string {
	faults, warnings := r.Count(Fault), r.Count(Warning)
	switch {
	case faults > 0:
		return "Found " + termtext.Count(faults, "fault") + " and " + termtext.Count(warnings, "warning") + "."
	case r.Unrecorded:
		return "This copy works, but it guards only sessions that are started with --plugin-dir."
	case warnings > 0:
		return "hookbelt is working, with " + termtext.Count(warnings, "warning") + "."
	}
	return "hookbelt is working."
}
