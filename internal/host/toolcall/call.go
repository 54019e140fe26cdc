// Package toolcall reads a call of one of Claude Code's tools into plain values.
// It is the one place that knows the tools' names and the names of their arguments.
package toolcall

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Kind is what a tool does, as far as any hook cares.
type Kind uint8

// The kinds of tool.
const (
	// Other is a tool that works on no local file, such as WebFetch.
	Other Kind = iota
	// Shell runs a command line in the user's bash or zsh.
	Shell
	// PowerShell runs a command line in PowerShell.
	PowerShell
	// Read shows a file.
	Read
	// Write replaces a file, or creates it.
	Write
	// Edit changes a part of a file.
	Edit
	// EditCell changes a cell of a notebook.
	EditCell
	// Search looks through the content of files.
	Search
	// Worktree leaves a git worktree, and may remove it.
	Worktree
	// Upload sends local files off the machine.
	Upload
	// MCP is a tool of an MCP server, which may do anything.
	MCP
)

// The tools that hookbelt names.
const (
	BashTool       = "Bash"
	MonitorTool    = "Monitor"
	PowerShellTool = "PowerShell"
	ReadTool       = "Read"
	WriteTool      = "Write"
	EditTool       = "Edit"
	// PlanTool asks the user to approve a plan.
	PlanTool = "ExitPlanMode"
)

// Call is a tool's name and its arguments. A field that the call lacks is empty.
type Call struct {
	Tool string
	Kind Kind

	// Command is the command line that the call runs.
	Command string
	// Path is the file or folder that the call names, which may be relative.
	Path string
	// URL is the address that the call fetches.
	URL string
	// Topic is a pattern of file names, a subagent's type or a skill's name.
	Topic string

	// Query is what a Search looks for.
	Query Query
	// Arguments are all of the arguments. An MCP server names them as it likes.
	Arguments map[string]json.RawMessage
}

// Query is what a search of files' content looks for.
type Query struct {
	Pattern    string
	IgnoreCase bool
	// Globs limit the search to files with such names.
	Globs []string
	// ShowsLines is false for a search that gives only names or counts.
	ShowsLines bool
	// Context is set if it shows the lines around a match too.
	Context bool
	// OnlyMatches is set if it shows just the part of a line that matches.
	OnlyMatches bool
}

// Parse reads a tool's input. The error names an argument that the tool needs and
// the input lacks; the rest of the call is still filled in.
func Parse(tool string, input json.RawMessage) (Call, error) {
	// A map matches names exactly, as Claude Code does. A struct would also take
	// "Command" for "command". Input that is no object leaves the map empty.
	var arguments map[string]json.RawMessage
	_ = json.Unmarshal(input, &arguments)
	return Of(tool, arguments)
}

// Of is Parse for an input that is already split into its arguments.
func Of(tool string, arguments map[string]json.RawMessage) (Call, error) {
	c := Call{Tool: tool, Kind: KindOf(tool), Arguments: arguments}
	command, hasCommand := c.text("command")
	c.Command = command
	c.Path = c.first("file_path", "notebook_path", "path", "destination")
	c.URL = c.first("url")
	c.Topic = c.first("subagent_type", "skill")
	if tool == "Glob" {
		c.Topic = c.first("pattern")
	}

	switch c.Kind {
	case Shell, PowerShell:
		if !hasCommand && tool != MonitorTool { // which can watch a socket instead
			return c, fmt.Errorf("the input of %s has no command", tool)
		}
	case Read, Write, Edit, EditCell:
		if c.Path == "" {
			return c, fmt.Errorf("the input of %s names no file", tool)
		}
	case Search:
		c.Query = Query{
			Pattern:     c.first("pattern"),
			IgnoreCase:  string(c.Arguments["-i"]) == "true",
			Globs:       splitGlobs(c.first("glob")),
			ShowsLines:  c.first("output_mode") == "content",
			Context:     c.hasAny("-A", "-B", "-C", "context"),
			OnlyMatches: string(c.Arguments["-o"]) == "true",
		}
	case Worktree, Upload, MCP, Other:
	}
	return c, nil
}

// splitGlobs splits as Claude Code does: at spaces, and at commas in a part without braces.
func splitGlobs(text string) (globs []string) {
	for part := range strings.FieldsSeq(text) {
		if strings.Contains(part, "{") && strings.Contains(part, "}") {
			globs = append(globs, part)
		} else {
			globs = append(globs, strings.Fields(strings.ReplaceAll(part, ",", " "))...)
		}
	}
	return globs
}

// KindOf is the kind of the tool with a name.
func KindOf(tool string) Kind {
	switch tool {
	case BashTool, MonitorTool:
		return Shell
	case PowerShellTool:
		return PowerShell
	case ReadTool:
		return Read
	case WriteTool:
		return Write
	case EditTool, "MultiEdit":
		return Edit
	case "NotebookEdit":
		return EditCell
	case "ExitWorktree":
		return Worktree
	case "Grep":
		return Search
	case "SendUserFile", "SendUserMessage", "SendFile", "Artifact", "Projects":
		return Upload
	}
	if strings.HasPrefix(tool, "mcp__") || tool == "ReadMcpResourceTool" {
		return MCP
	}
	return Other
}

// RunsCommand reports whether the tool runs a command line, in any shell.
func (c Call) RunsCommand() bool { return c.Kind == Shell || c.Kind == PowerShell }

// OnlyReads reports whether the tool changes no file, whatever it is given.
func (c Call) OnlyReads() bool { return c.Kind == Read || c.Kind == Search || c.Kind == Upload }

// Action is an MCP tool's own name, without its server's.
func (c Call) Action() string {
	parts := strings.Split(c.Tool, "__")
	return parts[len(parts)-1]
}

func (c Call) hasAny(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return c.Arguments[name] != nil })
}

// text is an argument that is a string.
func (c Call) text(name string) (string, bool) {
	raw := c.Arguments[name]
	if !bytes.HasPrefix(raw, []byte(`"`)) {
		return "", false
	}
	var text string
	err := json.Unmarshal(raw, &text)
	return text, err == nil
}

// first is the first of the named arguments that is a string and not empty.
func (c Call) first(names ...string) string {
	found := ""
	for _, name := range names {
		text, _ := c.text(name)
		found = cmp.Or(found, text)
	}
	return found
}
