package hosttest

// Turn is one scripted reply of the model. When a script runs out, the model
// says "done".
type Turn struct {
	Calls []Call // several run in parallel
	Text  string // ends the turn, if there are no calls

	// Status makes this and every later request fail with an HTTP status.
	Status int
	// InputTokens is the context size to report. One close to the model's
	// window, as FullContext is, makes Claude Code compact.
	InputTokens int
	// Before runs when the request has arrived and before the reply, so it can
	// change a file or look at one in mid-session. It is not on the test's
	// goroutine.
	Before func()
	// From, if set, makes the reply out of the request that it answers, as a model
	// does that follows what a hook has told it.
	From func(Request) Turn
}

// FullContext is the InputTokens that provokes an automatic compaction.
const FullContext = 990_000

// PlanFile stands, anywhere in a call's input, for the path that Claude Code
// chose for the plan.
const PlanFile = "{plan_file}"

// Call is a use of a tool.
type Call struct {
	Tool  string
	Input Input
}

// Input is a tool's arguments, whose shape the tool decides.
type Input map[string]any

// Say ends the turn with a message.
func Say(text string) Turn { return Turn{Text: text} }

// Use calls any tool.
func Use(tool string, input Input) Turn { return Turn{Calls: []Call{{tool, input}}} }

// Bash really runs a command, so it must be able to reach only the sandbox.
func Bash(command string) Turn { return Use("Bash", Input{"command": command}) }

// Read reads a file.
func Read(path string) Turn { return Use("Read", Input{"file_path": path}) }

// Write writes a file. Claude Code wants one that exists to be read first.
func Write(path, content string) Turn {
	return Use("Write", Input{"file_path": path, "content": content})
}

// Edit replaces text in a file that was read.
func Edit(path, old, replacement string) Turn {
	return Use("Edit", Input{"file_path": path, "old_string": old, "new_string": replacement})
}

// Agent starts a subagent, which takes the following turns up to a Say.
func Agent(prompt string) Turn {
	return Use("Agent", Input{
		"description": "Scripted work", "prompt": prompt, "subagent_type": "general-purpose", "run_in_background": false,
	})
}
