package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Hooks is the "hooks" object of a settings file or a plugin.
type Hooks struct {
	Groups []Group
	// Flaws lists the entries that Claude Code cannot load.
	Flaws []Flaw
}

// Group is a matcher with its handlers.
type Group struct {
	Event    string
	Path     string // as in hooks.Stop[0]
	Matcher  string
	HasIf    bool // which Claude Code reads on a handler alone
	Handlers []Handler
}

// Handler is one hook.
type Handler struct {
	Path    string   `json:"-"`
	Type    string   `json:"type"`
	Command string   `json:"command"`
	Args    []string `json:"args"` // not nil in exec form
	Shell   string   `json:"shell"`
	Prompt  string   `json:"prompt"`
	URL     string   `json:"url"`
	If      string   `json:"if"`
	Async   bool     `json:"async"`
	Timeout *float64 `json:"timeout"` // in seconds
}

// Flaw is an entry of the wrong shape. Path and Cause make a sentence.
type Flaw struct {
	Event, Path, Cause string
}

// Fatal is the first flaw for which Claude Code drops the whole file or plugin,
// as it does when a hook that could stop a call fails to load.
func (h Hooks) Fatal() *Flaw {
	if i := slices.IndexFunc(h.Flaws, func(f Flaw) bool { return decides(f.Event) }); i >= 0 {
		return &h.Flaws[i]
	}
	return nil
}

func parseHooks(raw json.RawMessage) (h Hooks) {
	var events object
	if raw != nil && json.Unmarshal(raw, &events) != nil {
		h.Flaws = append(h.Flaws, Flaw{"", "hooks", "must be an object whose keys are events"})
	}
	for _, event := range slices.Sorted(maps.Keys(events)) {
		var groups []json.RawMessage
		if json.Unmarshal(events[event], &groups) != nil {
			h.Flaws = append(h.Flaws, Flaw{event, "hooks." + event, "must be a list"})
		}
		for i, group := range groups {
			h.addGroup(Group{Event: event, Path: fmt.Sprintf("hooks.%s[%d]", event, i)}, group)
		}
	}
	return h
}

func (h *Hooks) addGroup(g Group, raw json.RawMessage) {
	var written struct {
		Matcher string            `json:"matcher"`
		If      json.RawMessage   `json:"if"`
		Hooks   []json.RawMessage `json:"hooks"`
	}
	cause := shapeOf(json.Unmarshal(raw, &written))
	if cause == "" && written.Hooks == nil {
		cause = `has no "hooks" list`
	}
	if cause != "" {
		h.Flaws = append(h.Flaws, Flaw{g.Event, g.Path, cause})
		return
	}
	g.Matcher, g.HasIf = written.Matcher, written.If != nil
	for i, raw := range written.Hooks {
		handler := Handler{Path: fmt.Sprintf("%s.hooks[%d]", g.Path, i)}
		if cause = shapeOf(json.Unmarshal(raw, &handler)); cause == "" {
			cause = handler.lack()
		}
		if cause != "" {
			h.Flaws = append(h.Flaws, Flaw{g.Event, handler.Path, cause})
		} else {
			g.Handlers = append(g.Handlers, handler)
		}
	}
	h.Groups = append(h.Groups, g)
}

func shapeOf(err error) string {
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && e.Field != "" {
		return fmt.Sprintf("has a value of the wrong type (%s) for %q", e.Value, e.Field)
	} else if err != nil {
		return "must be an object"
	}
	return ""
}

func (h Handler) lack() string {
	switch {
	case !slices.Contains([]string{"command", "prompt", "agent", "http", "mcp_tool"}, h.Type):
		return `needs a "type" of command, prompt, agent, http or mcp_tool`
	case h.Type == "command" && h.Command == "":
		return `has no "command"`
	case (h.Type == "prompt" || h.Type == "agent") && h.Prompt == "":
		return `has no "prompt"`
	case h.Type == "http" && h.URL == "":
		return `has no "url"`
	case h.Timeout != nil && *h.Timeout <= 0:
		return `needs a "timeout" above zero`
	}
	return ""
}

// MatchesAll reports whether the group has no matcher, or one that says so.
func (g Group) MatchesAll() bool { return g.Matcher == "" || g.Matcher == "*" || g.Matcher == ".*" }

// Names returns the exact names that the matcher lists, or nil if Claude Code
// takes it as a regular expression.
func (g Group) Names() []string {
	if !regexp.MustCompile(`^[\w ,|-]+$`).MatchString(g.Matcher) {
		return nil
	}
	return strings.FieldsFunc(g.Matcher, func(r rune) bool { return strings.ContainsRune(" ,|", r) })
}

// Matches reports whether the group runs for a tool, or for whatever else its
// event matches on.
func (g Group) Matches(value string) bool {
	if names := g.Names(); names != nil {
		return slices.Contains(names, value)
	}
	matched, _ := regexp.MatchString(g.Matcher, value)
	return matched || g.MatchesAll()
}

// Argv is the command and its arguments, with a value in place of ${variable}.
func (h Handler) Argv(variable, value string) (argv []string) {
	for _, arg := range append([]string{h.Command}, h.Args...) {
		argv = append(argv, strings.ReplaceAll(arg, "${"+variable+"}", value))
	}
	return argv
}
