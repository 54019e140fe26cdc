package after

import (
	"context"
	"errors"
	"io"
	"time"

	"hookbelt/internal/host/hook"
	"hookbelt/internal/host/masking"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/undo/store"
)

// budget is the time for all the steps. It is below the handler's timeout, at which
// Claude Code gives the model the output as it is, even with "onFailure": "block".
const budget = 58 * time.Second

// masked runs the steps so that none of them can keep the output from being masked.
type masked struct {
	work []hook.Step
	// changes tells what the work has seen.
	changes func() []masking.Change
	mask    func(in *hook.Input, changes []masking.Change, earlier hook.Output) hook.Output
	log     hook.Step
}

func (m masked) answer(stdin io.Reader) hook.Output {
	start := time.Now()
	in, err := hook.Read(stdin)
	if oversized, is := errors.AsType[*hook.Oversized](err); is {
		return masking.Withhold(oversized.Input(), hook.Output{}, err)
	}
	if err != nil {
		return hook.Output{SystemMessage: "hookbelt masker: " + err.Error()}
	}

	said, worked := by(start.Add(budget*7/8), func() hook.Output { return hook.Answer(in, m.work...) })
	var changes []masking.Change
	if worked {
		changes = m.changes()
	} else {
		said.SystemMessage = "hookbelt: undo and the formatter took too long, so this call is not formatted or logged."
	}
	out, done := by(start.Add(budget*19/20), func() hook.Output { return m.mask(in, changes, said) })
	if !done {
		out = masking.Withhold(in, said, errors.New("masking took too long"))
	}
	if !worked {
		return out // what the log would tell of is still being written
	}
	logged, _ := by(start.Add(budget), func() hook.Output { return hook.Answer(in, m.log) })
	return out.And(logged)
}

// changes lists the files that the look has seen change.
func (p *pipeline) changes() (changes []masking.Change) {
	const largestSecretFile = 1 << 20
	if p.call == nil {
		return nil
	}
	for _, c := range p.call.Changes {
		change := masking.Change{Path: c.Path}
		if c.Before.Kind == store.File && c.Before.Size <= largestSecretFile {
			change.Earlier = func() string {
				reader := &store.Reader{Store: p.net.Store}
				defer reader.Close()
				data, _ := reader.Bytes(context.Background(), c.Before, c.GitDir) // with undo off, there may be no copy
				return files.Text(data)
			}
		}
		changes = append(changes, change)
	}
	return changes
}

// by waits for a step's answer until a deadline. A step that is late ends with the process.
func by(deadline time.Time, step func() hook.Output) (out hook.Output, done bool) {
	answered := make(chan hook.Output, 1)
	go func() { answered <- step() }()
	select {
	case out = <-answered:
		return out, true
	case <-time.After(time.Until(deadline)):
		return out, false
	}
}
