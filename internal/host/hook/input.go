// Package hook owns the protocol between Claude Code and a hook: one JSON
// object on standard input, and at most one JSON object on standard output.
package hook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/tidwall/gjson"
)

// MaxInput is the largest payload that a hook reads.
const MaxInput = 64 << 20

// Input is a hook payload. Each event fills the fields that concern it.
// Unknown fields are ignored, because Claude Code keeps adding them.
type Input struct {
	Event          string `json:"hook_event_name"`
	SessionID      string `json:"session_id"`
	TranscriptPath string `json:"transcript_path"`
	Cwd            string `json:"cwd"`
	PromptID       string `json:"prompt_id"`
	AgentID        string `json:"agent_id"`
	AgentType      string `json:"agent_type"`

	// The shapes of ToolInput and ToolResponse depend on ToolName.
	ToolName     string          `json:"tool_name"`
	ToolUseID    string          `json:"tool_use_id"`
	ToolInput    json.RawMessage `json:"tool_input"`
	ToolResponse json.RawMessage `json:"tool_response"`
	DurationMS   float64         `json:"duration_ms"`
	IsInterrupt  bool            `json:"is_interrupt"`
	Error        string          `json:"error"` // PostToolUseFailure, StopFailure

	Source   string `json:"source"`    // SessionStart, ConfigChange
	FilePath string `json:"file_path"` // ConfigChange

	Prompt               string            `json:"prompt"`
	Message              string            `json:"message"`
	NotificationType     string            `json:"notification_type"`
	LastAssistantMessage string            `json:"last_assistant_message"`
	BackgroundTasks      []json.RawMessage `json:"background_tasks"`
}

// Read decodes one payload of at most MaxInput bytes.
func Read(r io.Reader) (*Input, error) {
	var buf bytes.Buffer
	buf.Grow(2048)
	if _, err := buf.ReadFrom(io.LimitReader(r, MaxInput+1)); err != nil {
		return nil, fmt.Errorf("read hook input: %w", err)
	}
	data := buf.Bytes()
	switch {
	case buf.Len() > MaxInput:
		return nil, fmt.Errorf("hook input is over the limit of %d MB", MaxInput>>20)
	case len(bytes.TrimSpace(data)) == 0:
		return nil, errors.New("hook input is empty")
	}
	// gjson starts faster, but has no limit on depth.
	if short := len(data) < 1<<16; short && !gjson.ValidBytes(data) || !short && !json.Valid(data) {
		return nil, fmt.Errorf("hook input is not valid JSON: %w", json.Unmarshal(data, new(struct{})))
	}
	in := new(Input)
	gjson.ParseBytes(data).ForEach(func(key, value gjson.Result) bool {
		in.set(key.Str, value)
		return true
	})
	if in.Event == "" {
		return nil, errors.New("hook input has no hook_event_name")
	}
	return in, nil
}

// set fills one field. encoding/json would spend a seventh of a hook's whole run
// on learning Input's shape.
func (in *Input) set(key string, value gjson.Result) {
	switch key {
	case "tool_input":
		in.ToolInput = json.RawMessage(value.Raw)
	case "tool_response":
		in.ToolResponse = json.RawMessage(value.Raw)
	case "duration_ms":
		in.DurationMS = value.Num
	case "is_interrupt":
		in.IsInterrupt = value.Bool()
	case "background_tasks":
		for _, task := range value.Array() {
			in.BackgroundTasks = append(in.BackgroundTasks, json.RawMessage(task.Raw))
		}
	default:
		if field := in.text(key); field != nil {
			*field = value.Str
		}
	}
}

func (in *Input) text(key string) *string {
	switch key {
	case "hook_event_name":
		return &in.Event
	case "session_id":
		return &in.SessionID
	case "transcript_path":
		return &in.TranscriptPath
	case "cwd":
		return &in.Cwd
	case "prompt_id":
		return &in.PromptID
	case "agent_id":
		return &in.AgentID
	case "agent_type":
		return &in.AgentType
	case "tool_name":
		return &in.ToolName
	case "tool_use_id":
		return &in.ToolUseID
	case "error":
		return &in.Error
	case "source":
		return &in.Source
	case "file_path":
		return &in.FilePath
	case "prompt":
		return &in.Prompt
	case "message":
		return &in.Message
	case "notification_type":
		return &in.NotificationType
	case "last_assistant_message":
		return &in.LastAssistantMessage
	}
	return nil
}

// Project is the folder that the session started in. Unlike Cwd, it does not
// follow the shell's cd.
func (in *Input) Project() string {
	if dir := os.Getenv("CLAUDE_PROJECT_DIR"); dir != "" {
		return dir
	}
	return in.Cwd
}
