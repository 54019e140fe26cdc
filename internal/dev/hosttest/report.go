package hosttest

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Report is what happened in one run of Claude Code.
type Report struct {
	Results  []ToolResult // in the order of the script's calls
	Requests []Request
	Hooks    []HookRun // under -p only
	Unused   int       // turns that were never asked for
}

// HookRun is one handler's run, as Claude Code reports it.
type HookRun struct {
	Event    string `json:"hook_event"`
	Name     string `json:"hook_name"` // the event and what matched, as in "PreToolUse:Bash"
	Stdout   string `json:"stdout"`
	Stderr   string `json:"stderr"`
	ExitCode int    `json:"exit_code"`
	Outcome  string `json:"outcome"` // "success", "error" or "cancelled"
}

// Last is the last request of the conversation proper.
func (r *Report) Last() (last Request) {
	for _, request := range r.Requests {
		if request.Kind() == Main {
			last = request
		}
	}
	return last
}

// HookOutput joins what the handlers of an event printed.
func (r *Report) HookOutput(event string) string {
	var all strings.Builder
	for _, run := range r.Hooks {
		if run.Event == event {
			all.WriteString(run.Stdout)
		}
	}
	return all.String()
}

func (r *Report) readStream(stream string) error {
	for line := range strings.Lines(stream) {
		var event struct {
			HookRun

			Subtype      string            `json:"subtype"`
			PluginErrors []json.RawMessage `json:"plugin_errors"`
		}
		if err := json.Unmarshal([]byte(line), &event); err != nil {
			return fmt.Errorf("read Claude Code's output %q: %w", line, err)
		}
		if len(event.PluginErrors) > 0 {
			return fmt.Errorf("the plugin did not load: %s", event.PluginErrors)
		}
		if event.Subtype == "hook_response" {
			r.Hooks = append(r.Hooks, event.HookRun)
		}
	}
	return nil
}
