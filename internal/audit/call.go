package audit

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookbelt/internal/config"
	"hookbelt/internal/host/hook"
	"hookbelt/internal/secrets/outline"
	"hookbelt/internal/secrets/redact"
	"hookbelt/internal/sys/termtext"
)

// Limits on a field, in characters.
const (
	maxName    = 200
	maxText    = 1000
	maxPath    = 4096
	maxCommand = 10000
)

// Enabled reports whether records go anywhere. The log and the webhook each
// follow their own option, so a collector can be fed without a local copy.
func Enabled() bool { return config.AuditLog.On() || config.WebhookURL.Value() != "" }

// Call records the outcome of a tool call.
func Call(in *hook.Input) error {
	r := ofTool(KindCall, in)
	r.Outcome, r.DurationMS = OK, new(int(min(max(in.DurationMS, 0), 1<<31-1)))
	if in.Event == "PostToolUseFailure" {
		r.Outcome, r.ExitCode = Failed, exitCode(in.Error)
	}
	if in.IsInterrupt {
		r.Outcome = Interrupted
	}
	return Submit(r)
}

// Stop records a guard's "ask" or "deny". in is nil if the guard could not
// read its input.
func Stop(in *hook.Input, verdict, rule, reason string) error {
	if !Enabled() {
		return nil
	}
	r := ofTool(KindStop, cmp.Or(in, &hook.Input{}))
	r.Outcome, r.Rule, r.Reason = verdict, rule, Clean(reason)
	return Submit(r)
}

// New starts a record of something that happens now in the payload's session.
func New(kind string, in *hook.Input) *Record {
	return &Record{
		Version:   Version,
		ID:        newID(),
		Time:      time.Now(),
		Kind:      kind,
		Session:   termtext.Cut(in.SessionID, maxName),
		Agent:     termtext.Cut(in.AgentID, maxName),
		AgentType: termtext.Cut(in.AgentType, maxName),
		Project:   termtext.Cut(in.Project(), maxPath),
	}
}

// Submit appends the record to the log and hands it to the webhook, as far as
// the options ask for each. Neither is held back by the other's failure.
func Submit(r *Record) (err error) {
	line := r.line()
	if config.AuditLog.On() {
		if err = appendLine(r.Time, line); err != nil {
			WriteFailure.Set(err.Error())
		}
	}
	if webhookWants(r) {
		err = errors.Join(err, startWebhook(line))
	}
	return err
}

// Clean makes free text fit for a record. Secrets go first, since a cut could
// leave a part of one that is no longer recognised.
func Clean(text string) string {
	const lookAhead = 16 * maxText
	return termtext.Cut(redact.Text(termtext.Cut(text, lookAhead)), maxText)
}

// ofTool names all that is ever taken from a tool's input.
func ofTool(kind string, in *hook.Input) *Record {
	var line, path, detail string
	gjson.ParseBytes(in.ToolInput).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "command":
			line = value.Str
		case "file_path", "notebook_path", "path", "destination":
			path = cmp.Or(path, value.Str)
		case "url":
			detail = address(value.Str)
		case "subagent_type", "skill":
			detail = value.Str
		case "pattern":
			if in.ToolName == "Glob" { // what Grep looks for is often a piece of a file
				detail = value.Str
			}
		}
		return true
	})
	r := New(kind, in)
	r.Tool, r.Call = termtext.Cut(in.ToolName, maxName), termtext.Cut(in.ToolUseID, maxName)
	r.Command, r.Programs = command(in.ToolName, line)
	r.Path, r.Detail = Clean(path), Clean(detail)
	return r
}

func command(tool, line string) (text string, programs []string) {
	of := outline.Shell
	if tool == "PowerShell" {
		of = outline.PowerShell
	}
	o := of(line)
	text = termtext.Cut(redact.Text(o.Text), maxCommand)
	return text, slices.DeleteFunc(o.Programs, func(name string) bool { return !strings.Contains(text, name) })
}

// address drops the parts of a URL that carry signatures and data.
func address(url string) string {
	if strings.HasPrefix(url, "data:") {
		return "data:"
	}
	if i := strings.IndexAny(url, "?#"); i >= 0 {
		return url[:i]
	}
	return url
}

// exitCode reads the number in "Exit code 1", and none of the output after it.
func exitCode(failure string) int {
	first, _, _ := strings.Cut(failure, "\n")
	number, found := strings.CutPrefix(first, "Exit code ")
	if code, err := strconv.Atoi(strings.TrimSpace(number)); found && err == nil {
		return code
	}
	return 0
}
