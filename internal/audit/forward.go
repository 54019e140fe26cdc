package audit

import (
	"fmt"
	"slices"
	"strings"

	"hookbelt/internal/config"
	"hookbelt/internal/sys/detach"
)

// webhookWants reports whether a webhook is set up and webhook_events chooses
// the record.
func webhookWants(r *Record) bool {
	return config.WebhookURL.Value() != "" && slices.ContainsFunc(Events(config.WebhookEvents.Value()), r.chosenBy)
}

// Events splits the value of webhook_events.
func Events(list string) []string {
	return strings.FieldsFunc(list, func(c rune) bool { return strings.ContainsRune(",| \t\r\n", c) })
}

func (r *Record) chosenBy(event string) bool {
	switch strings.ToLower(event) {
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
