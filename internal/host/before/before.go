// Package before is the one process that runs before a tool call. Its steps are:
//
//  1. Judge the call. The guard has undo keep a copy of what is at stake.
//  2. Note what the call will write, for the process that runs after it.
//  3. Log the call if it is stopped, since no later event tells of a refusal.
//
// It then gives one answer. Unlike the other hooks it fails closed: it asks
// about any call that it cannot judge. A failure in a later step changes no verdict.
package before

import (
	"cmp"
	"fmt"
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

// deadline is when the process gives up and asks. Claude Code's own time-out is longer.
const deadline = 4800 * time.Millisecond

// Main is the process's main function.
func Main() {
	var once sync.Once
	finish := func(out hook.Output) {
		once.Do(func() {
			if err := out.Write(os.Stdout); err != nil {
				os.Exit(2) // the one way left to stop the call
			}
			os.Exit(0)
		})
	}
	time.AfterFunc(deadline, func() {
		finish(cannotJudge(nil, &policy.Limit, "it did not finish within the limit of 5 seconds"))
	})
	finish(answer())
}

func answer() hook.Output {
	in, err := hook.Read(os.Stdin)
	if err != nil {
		return cannotJudge(nil, &policy.Fault, err.Error())
	}
	if in.Event != hook.PreToolUse || in.ToolName == "" {
		return cannotJudge(nil, &policy.Fault, "the input is not a tool call")
	}
	call, err := in.Call()
	if err != nil {
		return cannotJudge(in, &policy.Fault, err.Error())
	}

	g := guard.New(in.Project(), in.Cwd)
	if config.Undo.On() && call.RunsCommand() {
		g.Keeper = undo.Keeper{Project: in.Project(), Session: in.SessionID, Command: call.Command, Limits: g.Settings.Undo}
	}
	r := g.Call(call)

	mayRun := r.Verdict() != effect.Deny
	out := hook.Answer(in,
		hook.Step{Name: "undo", On: mayRun && config.Undo.On(), Handle: expectFiles(r.Changes)},
		hook.Step{Name: "formatter", On: mayRun && call.RunsCommand() && config.Formatter.On(), Handle: noteEarlierText(r.Changes)},
	)
	return out.And(verdict(in, r)).And(settingsNotice(in, g.Settings, r))
}

// expectFiles tells undo which files the call is about to make.
func expectFiles(c guard.Changes) hook.Handler {
	return func(in *hook.Input) (hook.Output, error) {
		var foreign []string
		created := undo.Created(in.SessionID)
		for _, move := range c.Moved {
			if !created(move.From) {
				foreign = append(foreign, move.To)
			}
		}
		undo.Expect(in.SessionID, in.ToolUseID, c.Written, foreign...)
		return hook.Output{}, nil
	}
}

// noteEarlierText lets the formatter see later which lines the call wrote.
func noteEarlierText(c guard.Changes) hook.Handler {
	return func(in *hook.Input) (hook.Output, error) {
		pending.Note(in.SessionID, in.ToolUseID, in.Project(), c.Composed)
		return hook.Output{}, nil
	}
}

// verdict logs a stop and answers with it. A pass is no answer at all.
func verdict(in *hook.Input, r guard.Result) hook.Output {
	if r.Verdict() == effect.Pass {
		return hook.Output{}
	}
	_ = audit.Stop(in, r.Verdict().String(), r.Rule(), r.Reason()) // doctor reports a log that cannot be written
	return hook.Refusal(r.Verdict().String(), r.Reason())
}

// cannotJudge is the answer for a call that was not analysed. in is nil if not
// even the input could be read.
func cannotJudge(in *hook.Input, rule *effect.Rule, cause string) hook.Output {
	g := guard.Guard{Settings: config.Defaults(), Switches: guard.Switches(config.Option.On)}
	return verdict(cmp.Or(in, &hook.Input{}), g.Failure(rule, fmt.Sprintf("hookbelt cannot check this call: %s.", cause)))
}

// settingsNotice tells of a fault in hookbelt.toml: with every stop, and
// otherwise once a session.
func settingsNotice(in *hook.Input, s *config.Settings, r guard.Result) hook.Output {
	err := s.Err()
	if err == nil {
		return hook.Output{}
	}
	if r.Verdict() == effect.Pass && !state.Once(in.SessionID, "guard: "+err.Error()) {
		return hook.Output{}
	}
	return hook.Output{SystemMessage: "hookbelt: " + termtext.Cut(termtext.Line(err.Error()), 1000) + ". The built-in rules still apply."}
}
