package hook

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"hookbelt/internal/sys/termtext"
)

// Output is a hook's answer. The zero value prints nothing.
type Output struct {
	// SystemMessage is shown to the user, not to the model.
	SystemMessage    string    `json:"systemMessage,omitempty"`
	TerminalSequence string    `json:"terminalSequence,omitempty"`
	Specific         *Specific `json:"hookSpecificOutput,omitempty"`
}

// Specific is the part of an answer whose meaning depends on the event.
type Specific struct {
	Event Event `json:"hookEventName"`

	// PreToolUse. hookbelt answers "ask" or "deny", and never "allow", which
	// would skip the user's own permission rules.
	PermissionDecision string `json:"permissionDecision,omitempty"`
	Reason             string `json:"permissionDecisionReason,omitempty"`

	// AdditionalContext reaches the model, up to MaxContext characters.
	AdditionalContext string `json:"additionalContext,omitempty"`

	Decision *Decision `json:"decision,omitempty"` // PermissionRequest

	// UpdatedOutput is what the model sees in place of the tool's response, on
	// PostToolUse. Claude Code ignores it unless it has the same shape.
	UpdatedOutput *json.RawMessage `json:"updatedToolOutput,omitempty"`
}

// Decision answers a permission dialog on the user's behalf.
type Decision struct {
	Behavior     string          `json:"behavior"`
	UpdatedInput json.RawMessage `json:"updatedInput,omitempty"`
}

// MaxContext is the most AdditionalContext that Claude Code passes on whole.
const MaxContext = 10000

// Context is an answer that tells the model something.
func Context(event Event, text string) Output {
	return Output{Specific: &Specific{Event: event, AdditionalContext: text}}
}

// Refusal is an answer that stops a call. The verdict is "ask" or "deny".
func Refusal(verdict, reason string) Output {
	return Output{Specific: &Specific{Event: PreToolUse, PermissionDecision: verdict, Reason: reason}}
}

// Replacement is an answer that changes what the model sees of a call that succeeded.
func Replacement(response json.RawMessage) Output {
	return Output{Specific: &Specific{Event: PostToolUse, UpdatedOutput: &response}}
}

// And joins two answers to one event. Texts follow one another, and of two
// decisions the first stands.
func (o Output) And(next Output) Output {
	o.SystemMessage = joinLines(o.SystemMessage, next.SystemMessage)
	o.TerminalSequence += next.TerminalSequence
	if o.Specific == nil || next.Specific == nil {
		o.Specific = cmp.Or(o.Specific, next.Specific)
		return o
	}
	first, second := o.Specific, next.Specific
	o.Specific = &Specific{
		Event:              first.Event,
		PermissionDecision: cmp.Or(first.PermissionDecision, second.PermissionDecision),
		Reason:             cmp.Or(first.Reason, second.Reason),
		AdditionalContext:  termtext.Cut(joinLines(first.AdditionalContext, second.AdditionalContext), MaxContext),
		Decision:           cmp.Or(first.Decision, second.Decision),
		UpdatedOutput:      cmp.Or(first.UpdatedOutput, second.UpdatedOutput),
	}
	return o
}

func joinLines(first, second string) string { return strings.Trim(first+"\n"+second, "\n") }

// Write prints the answer in one write, since Claude Code takes cut-off JSON
// as consent.
func (o Output) Write(w io.Writer) error {
	if o == (Output{}) {
		return nil
	}
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	return enc.Encode(o)
}

// Tell is an answer with lines for both the user and the model, and lines for the user alone.
func Tell(event Event, both, user []string) Output {
	out := Output{SystemMessage: strings.Join(slices.Concat(both, user), "\n")}
	if len(both) > 0 && event != Stop { // the model has finished by then
		out.Specific = Context(event, termtext.Cut(strings.Join(both, "\n"), MaxContext)).Specific
	}
	return out
}
