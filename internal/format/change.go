package format

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookbelt/internal/format/pending"
	"hookbelt/internal/host/hook"
)

// change is a file that a call may have written.
type change struct {
	path string
	// earlier yields the file's text before the call, given its text now. That
	// is "" for a new file, and false if it cannot be known.
	earlier func(now string) (string, bool)
}

func changesOf(in *hook.Input) ([]change, error) {
	switch in.ToolName {
	case "Bash", "PowerShell":
		return shellChanges(in), nil
	case "Edit", "MultiEdit", "Write":
		if in.Event == "PostToolUse" {
			return toolChange(in)
		}
	}
	return nil, nil
}

func shellChanges(in *hook.Input) []change {
	files := pending.Take(in.SessionID, in.ToolUseID)
	if len(files) == 0 {
		return nil
	}
	var response struct {
		Interrupted bool   `json:"interrupted"`
		Background  string `json:"backgroundTaskId"`
	}
	_ = json.Unmarshal(in.ToolResponse, &response) // a failure has none
	if in.IsInterrupt || response.Interrupted || response.Background != "" {
		return nil // the files may be half written
	}
	changes := make([]change, len(files))
	for i, f := range files {
		changes[i] = change{f.Path, func(string) (string, bool) { return f.Text, true }}
	}
	return changes
}

// replacement is one edit of the Edit or MultiEdit tool.
type replacement struct {
	Old string `json:"old_string"`
	New string `json:"new_string"`
}

func toolChange(in *hook.Input) ([]change, error) {
	path := gjson.GetBytes(in.ToolInput, "file_path").Str
	if path == "" {
		return nil, fmt.Errorf("the input of %s has no file_path", in.ToolName)
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(in.Cwd, path)
	}
	// The rest, which can be large, is decoded only if there is a formatter.
	return []change{{path, func(now string) (string, bool) { return earlierText(in, now) }}}, nil
}

func earlierText(in *hook.Input, now string) (string, bool) {
	var response struct {
		Type         string  `json:"type"`
		Original     *string `json:"originalFile"`
		MultiEditWas *string `json:"originalFileContents"`
	}
	_ = json.Unmarshal(in.ToolResponse, &response) // the input may still tell
	if text := cmp.Or(response.Original, response.MultiEditWas); text != nil {
		return *text, true
	}
	if in.ToolName == "Write" {
		return "", response.Type != "update"
	}
	var input struct {
		replacement
		Edits []replacement `json:"edits"`
	}
	if json.Unmarshal(in.ToolInput, &input) != nil {
		return "", false
	}
	if input.Edits == nil {
		input.Edits = []replacement{input.replacement}
	}
	return revert(now, input.Edits)
}

// revert takes edits back, provided that each can have landed in one place.
func revert(text string, edits []replacement) (string, bool) {
	for _, e := range slices.Backward(edits) {
		if strings.Count(text, e.New) != 1 {
			return "", false
		}
		text = strings.Replace(text, e.New, e.Old, 1)
	}
	return text, true
}
