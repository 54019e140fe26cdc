// Package notify tells the user when Claude Code waits for them.
//
// It decides whether an event deserves an alert, words it, and picks a route:
// the desktop, through a detached child so that a stalled daemon stalls nothing
// else, or the terminal. It does not import beeep, whose start-up cost belongs
// to the notifier binary alone; that binary passes it to Send.
package notify

import (
	"errors"
	"time"

	"hookbelt/internal/config"
	"hookbelt/internal/host/hook"
)

// Handle is the hook for UserPromptSubmit, Stop, StopFailure and Notification.
func Handle(in *hook.Input) (hook.Output, error) {
	if hook.Unattended() {
		return hook.Output{}, nil
	}
	var out hook.Output
	var errSettings, errDeliver error
	longTurn := func() time.Duration {
		settings := config.Load(in.Project())
		errSettings = settings.Err()
		return time.Duration(settings.Notify.MinTurnSeconds) * time.Second
	}

	t := loadTurn(in.SessionID)
	why, alert := t.advance(in, time.Now(), longTurn)
	errSave := t.save(in.SessionID)
	if alert {
		out.TerminalSequence, errDeliver = deliver(in.SessionID, compose(in, why))
	}
	return out, errors.Join(errDeliver, errSave, errSettings)
}
