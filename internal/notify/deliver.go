package notify

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"hookbelt/internal/sys/detach"
	"hookbelt/internal/sys/state"
)

// SendCommand is the argument that makes the notifier binary call Send.
const SendCommand = "send"

// failureFile holds why the session's last desktop alert was not shown.
const failureFile = "notify-failure"

// parcel is the sending process's input.
type parcel struct {
	Alert
	Session string `json:"session,omitempty"`
}

// deliver sends an alert on its way, and returns what the terminal must be
// sent, if anything.
func deliver(session string, a Alert) (sequence string, err error) {
	route := FindRoute()
	if route.Desktop() {
		// Nobody waits for the sender, so its failure comes to light only now.
		if err = errors.Join(earlierFailure(session), startSender(parcel{a, session})); err == nil {
			return "", nil
		}
	}
	return route.terminal.sequence(a), err
}

func startSender(p parcel) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	input, _ := json.Marshal(p) // strings cannot fail
	return detach.Start(self, []string{SendCommand}, input)
}

func earlierFailure(session string) error {
	cause := state.Take(session, failureFile)
	if cause == "" {
		return nil
	}
	return fmt.Errorf("the last alert was not shown: %s; check with `hookbelt doctor --notify`", cause)
}

// Send reads one alert and gives it to show, in a form that stays text on this
// system. It gives up on a desktop that does not answer, and its caller must
// then exit.
func Send(stdin io.Reader, show func(title, body string) error) error {
	var p parcel
	if err := json.NewDecoder(stdin).Decode(&p); err != nil {
		return fmt.Errorf("read the alert: %w", err)
	}
	done := make(chan error, 1)
	go func() { done <- showAsText(p.Alert, show) }()
	var err error
	select {
	case err = <-done:
	case <-time.After(sendLimit):
		err = fmt.Errorf("the desktop did not answer within %v", sendLimit)
	}
	if err != nil && p.Session != "" {
		_ = state.Save(p.Session, failureFile, []byte(err.Error()))
	}
	return err
}

// SendTest sends a sample alert by the route that real ones take, and waits for
// the outcome. notifier is the path of the notifier binary. If the route is the
// terminal, the caller must print the sequence.
func SendTest(ctx context.Context, notifier string) (sequence string, err error) {
	a := Alert{Title: "hookbelt", Body: "Alerts from Claude Code will look like this."}
	if route := FindRoute(); !route.Desktop() {
		return route.terminal.sequence(a), nil
	}
	input, _ := json.Marshal(parcel{Alert: a}) // strings cannot fail
	cmd := exec.CommandContext(ctx, notifier, SendCommand)
	cmd.Stdin = bytes.NewReader(input)
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("send a notification: %s (%w)", strings.TrimSpace(string(output)), err)
	}
	return "", nil
}
