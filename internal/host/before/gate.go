// Package before is the guards as a hook. It answers PreToolUse with a verdict,
// within a deadline, and tells undo, the formatter and the audit log about the call.
//
// Unlike the other hooks it fails closed: whatever it cannot check, it asks about.
package before

import (
	"encoding/json"
	"io"
	"os"
	"sync"
	"time"

	"hookbelt/internal/audit"
	"hookbelt/internal/config"
	"hookbelt/internal/format/pending"
	"hookbelt/internal/guard"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/policy"
	"hookbelt/internal/host/hook"
	"hookbelt/internal/sys/state"
	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/undo"
)

// deadline is when a guard gives up and asks. The host's own time-out is longer.
const deadline = 4800 * time.Millisecond

// Judge is a method of guard.Guard that takes a tool's name and input.
type Judge func(*guard.Guard, string, json.RawMessage) (guard.Result, error)

// Main is the main function of both guards.
func Main(judge Judge) {
	end := time.Now().Add(deadline)
	var once sync.Once
	finish := func(out hook.Output) {
		once.Do(func() {
			if err := out.Write(os.Stdout); err != nil {
				os.Exit(2) // the one way left to stop the call
			}
			os.Exit(0)
		})
	}
	// A timer costs an ordinary command a twentieth of its time, so the watchdog
	// starts only with work that could take long.
	watch := sync.OnceFunc(func() {
		time.AfterFunc(time.Until(end), func() {
			finish(failure(nil, &policy.Limit, "it did not finish within the limit of 5 seconds"))
		})
	})
	finish(answer(judge, stdin(end, watch), end, watch))
}

func answer(judge Judge, input io.Reader, end time.Time, watch func()) hook.Output {
	in, err := hook.Read(input)
	switch {
	case err != nil:
		return failure(nil, &policy.Fault, err.Error())
	case in.Event == "PostToolUse" || in.Event == "PostToolUseFailure":
		undo.Confirm(in.SessionID, in.ToolUseID)
		return hook.Output{}
	case in.Event != "PreToolUse" || in.ToolName == "":
		return failure(nil, &policy.Fault, "the input is not a tool call")
	}
	g := guard.New(in.Project(), in.Cwd)
	g.BeforeSlowWork = watch
	keeps := config.Undo.On()
	g.Keep = keeps && guard.IsShell(in.ToolName)
	r, err := judge(g, in.ToolName, in.ToolInput)
	if err != nil {
		return failure(in, &policy.Fault, err.Error())
	}
	note := ""
	if r.Verdict() != effect.Deny && g.Keep {
		r, note = keepCopy(g, in, r, end.Add(-200*time.Millisecond))
	}
	if r.Verdict() != effect.Deny {
		announce(in, r.Changes, keeps)
	}
	out := verdict(in, r, note)
	out.SystemMessage = settingsNotice(in, g.Settings, r)
	return out
}

// announce tells the hooks that run after the call what it is about to write.
func announce(in *hook.Input, c guard.Changes, keeps bool) {
	if len(c.Written) == 0 {
		return
	}
	if keeps {
		expect(in, c)
	}
	if guard.IsShell(in.ToolName) && config.Formatter.On() {
		pending.Note(in.SessionID, in.ToolUseID, in.Project(), c.Composed)
	}
}

func verdict(in *hook.Input, r guard.Result, note string) hook.Output {
	if r.Verdict() == effect.Pass {
		return hook.Output{}
	}
	reason := r.Reason()
	if note != "" {
		reason += "\n" + note
	}
	_ = audit.Stop(in, r.Verdict().String(), r.Rule(), reason) // doctor reports a log that cannot be written
	return hook.Output{Specific: &hook.Specific{Event: "PreToolUse", PermissionDecision: r.Verdict().String(), Reason: reason}}
}

func failure(in *hook.Input, rule *effect.Rule, cause string) hook.Output {
	g := guard.Guard{Settings: config.Defaults(), Switches: guard.Switches(config.Option.On)}
	return verdict(in, g.Failure(rule, "hookbelt cannot check this call: "+cause+"."), "")
}

// settingsNotice comes with every stop, and otherwise once a session.
func settingsNotice(in *hook.Input, s *config.Settings, r guard.Result) string {
	err := s.Err()
	if err == nil || r.Verdict() == effect.Pass && !state.Once(in.SessionID, "guard: "+err.Error()) {
		return ""
	}
	return "hookbelt: " + termtext.Cut(termtext.Line(err.Error()), 1000) + ". The built-in rules still apply."
}
