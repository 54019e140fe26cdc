package recorder

import (
	"bytes"
	"context"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"hookbelt/internal/audit/configwatch"
	"hookbelt/internal/config"
	"hookbelt/internal/host/hook"
	"hookbelt/internal/sys/detach"
	"hookbelt/internal/sys/state"
	"hookbelt/internal/sys/termtext"
)

const (
	heldFile      = "config-alert"
	notifierLimit = 3 * time.Second
)

// alert tells the user what the changes switch off.
//
// Claude Code shows no systemMessage of a ConfigChange hook. So such an alert
// goes out as a notification at once, and is held for the next event whose
// message is shown. That event never comes if all hooks are now off.
func alert(in *hook.Input, changes []configwatch.Change) hook.Output {
	lines := strings.FieldsFunc(state.Take(in.SessionID, heldFile), func(r rune) bool { return r == '\n' })
	for _, c := range changes {
		lines = append(lines, termtext.Line("hookbelt: in "+c.File+", "+strings.Join(c.Alerts, "; ")+"."))
	}
	message := strings.Join(lines, "\n")
	if in.Event != hook.ConfigChange || message == "" {
		return hook.Output{SystemMessage: message}
	}
	_ = state.Save(in.SessionID, heldFile, []byte(message)) // the notification still goes out
	if len(changes) == 0 {
		return hook.Output{}
	}
	brief := termtext.Line(filepath.Base(changes[0].File) + ": " + strings.Join(changes[0].Alerts, "; "))
	return hook.Output{SystemMessage: lines[len(lines)-1], TerminalSequence: notify(in, brief)}
}

// notify returns what the terminal must be sent, if anything. The notifier
// knows the best route, but is too heavy to link here.
func notify(in *hook.Input, text string) (sequence string) {
	if config.Notifier.On() {
		if out, err := runNotifier(in, text); err == nil {
			return out.TerminalSequence
		}
	}
	return "\x1b]9;hookbelt: " + termtext.Cut(strings.ReplaceAll(text, ";", ","), 200) + "\a\a"
}

func runNotifier(in *hook.Input, text string) (out hook.Output, err error) {
	path, err := detach.Sibling("notifier")
	if err != nil {
		return out, err
	}
	// A session of its own leaves the notifier's timing of the turn alone.
	payload, _ := json.Marshal(hook.Input{ // strings cannot fail
		Event: hook.Notification, NotificationType: "config_alert", Message: text,
		SessionID: in.SessionID + "/" + heldFile, Cwd: in.Cwd,
	})
	ctx, cancel := context.WithTimeout(context.Background(), notifierLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, path)
	cmd.Stdin, cmd.WaitDelay = bytes.NewReader(payload), time.Second
	answer, err := cmd.Output()
	if err == nil && len(answer) > 0 {
		err = json.Unmarshal(answer, &out)
	}
	return out, err
}
