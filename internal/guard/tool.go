package guard

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/programs/unix"
)

// argument is one of a tool's text arguments. Of several with one name the last
// counts, as it does for Claude Code.
func argument(input json.RawMessage, name string) (text string, ok bool) {
	gjson.ParseBytes(input).ForEach(func(key, value gjson.Result) bool {
		if key.Str == name {
			text, ok = value.Str, value.Type == gjson.String
		}
		return true
	})
	return text, ok
}

// IsShell reports whether a tool runs a command line.
func IsShell(tool string) bool { return tool == "Bash" || tool == "Monitor" || tool == "PowerShell" }

// Tool judges a call of any tool. The error is input that the tool would not take.
func (g *Guard) Tool(name string, input json.RawMessage) (Result, error) {
	if !IsShell(name) {
		return g.FileTool(name, input)
	}
	text, err := CommandOf(name, input)
	if err != nil {
		return Result{}, err
	}
	return g.Command(g.Dialect(name), text), nil
}

// FileTool is Tool for all but the shell tools. A binary that needs no more
// links no parser and no program table.
func (g *Guard) FileTool(name string, input json.RawMessage) (Result, error) {
	if strings.HasPrefix(name, "mcp__") {
		return g.analyse(func(_ *session, c *command.Call) { followMCP(c, name, input) }), nil
	}
	if name == "Grep" {
		return g.analyse(func(_ *session, c *command.Call) { followGrep(c, input) }), nil
	}
	kind, isFileTool := kindOf(name)
	path, named := argument(input, "file_path")
	if !named {
		path, _ = argument(input, "notebook_path")
	}
	switch {
	case IsShell(name):
		return Result{}, fmt.Errorf("%s is for bash-guard to judge", name)
	case !isFileTool:
		return Result{}, nil
	case path == "":
		return Result{}, fmt.Errorf("the input of %s names no file", name)
	}
	return g.analyse(func(_ *session, c *command.Call) { c.Do(kind, withHome(c, path)) }), nil
}

func kindOf(tool string) (effect.Kind, bool) {
	switch tool {
	case "Read":
		return effect.Read, true
	case "Write":
		return effect.Overwrite, true
	case "Edit", "MultiEdit", "NotebookEdit":
		return effect.Edit, true
	}
	return "", false
}

// CommandOf is the command line in a shell tool's input.
func CommandOf(tool string, input json.RawMessage) (string, error) {
	text, ok := argument(input, "command")
	if !ok && tool != "Monitor" { // which can watch a socket instead
		return "", fmt.Errorf("the input of %s has no command", tool)
	}
	return text, nil
}

// Dialect is the shell that Claude Code starts for a tool.
func (g *Guard) Dialect(tool string) command.Dialect {
	override, _ := g.Getenv("CLAUDE_CODE_SHELL")
	login, _ := g.Getenv("SHELL")
	switch {
	case tool == "PowerShell":
		return command.PowerShell
	case strings.HasSuffix(cmp.Or(override, login), "zsh"):
		return command.Zsh
	}
	return command.Bash
}

func withHome(c *command.Call, path string) command.Word {
	if home, ok := c.Var("HOME"); ok && (path == "~" || strings.HasPrefix(path, "~/") || strings.HasPrefix(path, `~\`)) {
		path = home.Text + path[1:]
	}
	return command.Lit(path)
}

// followGrep knows that the tool is ripgrep, which skips what git ignores unless
// a glob names it, and prints only file names unless it is asked for content.
func followGrep(c *command.Call, input json.RawMessage) {
	var in struct {
		Path       string `json:"path"`
		Pattern    string `json:"pattern"`
		Glob       string `json:"glob"`
		OutputMode string `json:"output_mode"`
		IgnoreCase bool   `json:"-i"`
	}
	_ = json.Unmarshal(input, &in) // a field of the wrong type leaves the others filled
	if in.OutputMode != "content" {
		return
	}
	t := c.Target(withHome(c, cmp.Or(in.Path, ".")))
	if in.Glob != "" {
		t.Query = unix.Search{Patterns: []string{in.Pattern}, IgnoreCase: in.IgnoreCase, Include: strings.Fields(in.Glob)}.Query()
	}
	c.Emit(effect.Effect{Kind: effect.Read, Target: t})
}
