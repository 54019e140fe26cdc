package transcript

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookbelt/internal/host/toolcall"
	"hookbelt/internal/sys/wordlist"
)

// Outcome is how a call ended.
type Outcome uint8

// The outcomes.
const (
	// Unanswered is a call whose result was never written.
	Unanswered Outcome = iota
	Succeeded
	Failed
	// Stopped is a call that was refused, declined or interrupted.
	Stopped
)

// Call is a tool call with its result. It is visited where its result stands.
type Call struct {
	toolcall.Call

	Cwd      string
	Subagent bool
	Outcome  Outcome

	id            string
	block, result gjson.Result
	denied        bool // it never ran
}

// Output is the text that the model was given.
func (c Call) Output() string {
	content := c.block.Get("content")
	if content.IsArray() {
		return content.Get("0.text").Str
	}
	return content.Str
}

// NewTaskID is the id of the task that the call added, or "" if none is told.
func (c Call) NewTaskID() string { return c.result.Get("task.id").Str }

// start notes a call, to wait for its result.
func (r *reader) start(id string, block gjson.Result, row *row) {
	const mostAtOnce = 256
	if r.waiting(id) >= 0 || len(r.turn.Waiting) >= mostAtOnce {
		r.giveUpWaiting()
	}
	arguments := map[string]json.RawMessage{}
	for name, value := range block.Get("input").ForEach {
		arguments[name.Str] = json.RawMessage(value.Raw)
	}
	call, _ := toolcall.Of(block.Get("name").Str, arguments) // an unfit call fails
	r.turn.Waiting = append(r.turn.Waiting, Call{Call: call, Cwd: row.cwd, Subagent: row.subagent, id: id})
}

// waiting is the index of the waiting call with an id, or -1.
func (r *reader) waiting(id string) int {
	return slices.IndexFunc(r.turn.Waiting, func(c Call) bool { return c.id == id })
}

// giveUpWaiting visits the waiting calls as Unanswered.
func (r *reader) giveUpWaiting() {
	for _, call := range r.turn.Waiting {
		r.visit(call)
	}
	r.turn.Waiting = nil
}

// finish visits the call that a result is for, and what the user said in its dialog.
func (r *reader) finish(id string, block gjson.Result, row *row) {
	if row.feedback != "" {
		r.visit(Reply{Text: strings.Clone(row.feedback)})
	}
	i := r.waiting(id)
	if i < 0 {
		return
	}
	call := r.turn.Waiting[i]
	r.turn.Waiting = slices.Delete(r.turn.Waiting, i, i+1)
	call.block, call.result = block, row.result
	call.denied = row.denied
	call.Outcome = call.outcome()
	r.visit(call)
	if call.AsksQuestion() {
		for question, answer := range row.result.Get("answers").ForEach {
			r.visit(Reply{Question: question.Str, Text: answer.Str})
		}
	}
}

func (c Call) outcome() Outcome {
	isError := c.block.Get("is_error").Bool()
	switch {
	case c.denied || isError && wasStopped(c.Output()):
		return Stopped
	case isError || c.result.Get("success").Raw == "false":
		return Failed
	}
	return Succeeded
}

// wasStopped tells a call that never ran to its end from one that failed, in
// transcripts that have no field for it.
func wasStopped(output string) bool {
	return wordlist.HasAnyPrefix(output, "<tool_use_error>", "The user doesn't", "[Request interrupted", "PreToolUse", "Permission to use")
}
