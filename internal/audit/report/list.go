package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"hookbelt/internal/audit"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/termtext"
)

// List prints records, one to a line.
type List struct {
	*Screen

	JSON     bool
	Projects bool // name each record's project
	Count    int  // of the records printed

	answers answers
}

// Print is an audit.Visit.
func (l *List) Print(r *audit.Record, line string) error {
	l.Count++
	answer := ""
	if isAsk(line) {
		answer = l.answers.to(line, r.Time)
	}
	switch {
	case !l.JSON:
		l.printText(r, answer)
	case answer != "":
		l.printJSON([]byte(strings.TrimSuffix(line, "}") + `,"answer":"` + answer + `"}`))
	default:
		l.printJSON([]byte(line))
	}
	return l.WriteByte('\n')
}

// printJSON passes on the stored line, with any fields of a later release.
func (l *List) printJSON(line []byte) {
	var compact bytes.Buffer
	if bytes.ContainsAny(line, "\r\t") && json.Compact(&compact, line) == nil {
		line = compact.Bytes()
	}
	_, _ = l.Write(audit.Printable(line))
}

func (l *List) printText(r *audit.Record, answer string) {
	const sessionWidth = 8
	used := l.column(dim, r.Time.Local().Format(time.DateTime), 0)
	used += l.column(dim, termtext.Line(r.Session[:min(len(r.Session), sessionWidth)]), sessionWidth)
	if l.Projects {
		used += l.column(cyan, termtext.Line(r.Project[strings.LastIndexAny(r.Project, `/\`)+1:]), 14)
	}
	word, colour := outcome(r)
	used += l.column(colour, termtext.Line(word), 7)
	used += l.column(dim, duration(r.DurationMS), 6)
	used += l.column(bold, termtext.Line(cmp.Or(r.Tool, r.Kind)), 6)
	if r.Agent != "" {
		used += l.column(cyan, "("+termtext.Line(cmp.Or(r.AgentType, "subagent"))+")", 0)
	}
	if r.Rule != "" {
		used += l.column(colour, "["+termtext.Line(r.Rule)+"]", 0)
	}
	text := termtext.Line(subject(r))
	if l.Width > 0 && r.Kind == audit.KindCall {
		text = termtext.Cut(text, max(l.Width-used, 40))
	}
	l.put(normal, text)

	// What came of it follows on the same line, unless the terminal is too narrow for that.
	sequel := termtext.Line(cmp.Or(answer, effects(r)))
	switch {
	case sequel == "":
	case l.Width > 0 && used+utf8.RuneCountInString(text+"  "+sequel) > l.Width:
		l.put(cyan, "\n    "+sequel)
	default:
		l.put(cyan, "  "+sequel)
	}
}

func outcome(r *audit.Record) (string, style) {
	switch {
	case len(r.Alerts) > 0:
		return "alert", red
	case r.Kind == audit.KindConfig:
		return "changed", cyan
	case r.Outcome == audit.OK:
		return r.Outcome, green
	case r.Outcome == audit.Failed || r.Outcome == "deny":
		return r.Outcome, red
	}
	return r.Outcome, yellow
}

func duration(ms *int) string {
	switch {
	case ms == nil:
		return ""
	case *ms < 1000:
		return strconv.Itoa(*ms) + "ms"
	case *ms < 60_000:
		return strconv.FormatFloat(float64(*ms)/1000, 'f', 1, 64) + "s"
	}
	return (time.Duration(*ms) * time.Millisecond).Round(time.Second).String()
}

func subject(r *audit.Record) string {
	text := cmp.Or(r.Command, relative(r.Project, r.Path))
	add := func(label, more string) {
		if more != "" {
			text = strings.TrimPrefix(text+"  "+label+more, "  ")
		}
	}
	add("", r.Detail)
	add("added: ", strings.Join(r.Added, ", "))
	add("changed: ", strings.Join(r.Changed, ", "))
	add("removed: ", strings.Join(r.Removed, ", "))
	add("alert: ", strings.Join(r.Alerts, "; "))
	if r.ExitCode != 0 {
		add("exit ", strconv.Itoa(r.ExitCode))
	}
	return cmp.Or(text, r.Reason)
}

func relative(project, path string) string {
	if fspath.HasDrive(project) {
		project, path = strings.ReplaceAll(project, `\`, "/"), strings.ReplaceAll(path, `\`, "/")
	}
	if rel, inside := fspath.Below(project, path); inside {
		return cmp.Or(rel, ".")
	}
	return path
}
