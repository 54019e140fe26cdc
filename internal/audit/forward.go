package audit

import (
	"fmt"
	"strings"

	"hookbelt/internal/config"
	"hookbelt/internal/sys/detach"
)

// webhookWants reports whether a webhook is set up and webhook_events chooses
// the record.
func webhookWants(r *Record) bool {
	if config.WebhookURL.Value() == "" {
		return false
	}
	isSeparator := func(c rune) bool { return strings.ContainsRune(",| \t\r\n", c) }
	for event := range strings.FieldsFuncSeq(strings.ToLower(config.WebhookEvents.Value()), isSeparator) {
		if chooses(event, r) {
			return true
		}
	}
	return false
}

func chooses(event string, r *Record) bool {
	switch event {
	case "all", "*":
		return true
	case "stops", "stop":
		return r.Kind == KindStop
	case "config":
		return r.Kind == KindConfig
	}
	return r.HasTool(event)
}

// HasTool reports whether the record is about the named tool, in any letter
// case. A final * stands for any ending, as in mcp__github__*.
func (r *Record) HasTool(name string) bool {
	if prefix, open := strings.CutSuffix(name, "*"); open {
		return r.Tool != "" && strings.EqualFold(r.Tool[:min(len(prefix), len(r.Tool))], prefix)
	}
	return strings.EqualFold(r.Tool, name)
}

// startWebhook leaves the delivery to a process that outlives Claude Code.
func startWebhook(line []byte) error {
	path, err := detach.Sibling("webhook")
	if err == nil {
		err = detach.Start(path, nil, line)
	}
	if err != nil {
		err = fmt.Errorf("webhook: %w", err)
		WebhookFailure.Set(err.Error())
	}
	return err
}
