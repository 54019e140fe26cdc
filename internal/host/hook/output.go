package hook

import (
	"encoding/json"
	"io"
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
	Event string `json:"hookEventName"`

	// PreToolUse. hookbelt answers "ask" or "deny", and never "allow", which
	// would skip the user's own permission rules.
	PermissionDecision string `json:"permissionDecision,omitempty"`
	Reason             string `json:"permissionDecisionReason,omitempty"`

	// AdditionalContext reaches the model, up to MaxContext characters.
	AdditionalContext string `json:"additionalContext,omitempty"`

	Decision *Decision `json:"decision,omitempty"` // PermissionRequest
}

// Decision answers a permission dialog on the user's behalf.
type Decision struct {
	Behavior     string          `json:"behavior"`
	UpdatedInput json.RawMessage `json:"updatedInput,omitempty"`
}

// MaxContext is the most AdditionalContext that Claude Code passes on whole.
const MaxContext = 10000

// Context is an answer that tells the model something.
func Context(event, text string) Output {
	return Output{Specific: &Specific{Event: event, AdditionalContext: text}}
}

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
