package masking

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookbelt/internal/host/hook"
)

// rewrite passes each text of a tool's response through change, with the name of its
// field. The shape stays, or Claude Code would go back to the original. The result
// is nil if nothing changed.
func rewrite(response json.RawMessage, change func(field, text string) string) (json.RawMessage, error) {
	if len(response) == 0 {
		return nil, nil
	}
	dec := json.NewDecoder(bytes.NewReader(response))
	dec.UseNumber()
	var value any
	if err := dec.Decode(&value); err != nil {
		return nil, err
	}
	r := rewriter{change: change}
	value = r.walk("", value)
	if !r.changed {
		return nil, nil
	}
	return json.Marshal(value)
}

type rewriter struct {
	change  func(field, text string) string
	changed bool
}

func (r *rewriter) walk(field string, value any) any {
	switch value := value.(type) {
	case string:
		text := r.change(field, value)
		r.changed = r.changed || text != value
		return text
	case []any:
		for i, item := range value {
			value[i] = r.walk(field, item)
		}
	case map[string]any:
		for name, item := range value {
			if !isMedia(value, name) {
				value[name] = r.walk(name, item)
			}
		}
	}
	return value
}

// isMedia reports whether an object's field holds an image or the like, in base64.
func isMedia(object map[string]any, field string) bool {
	switch field {
	case "base64": // Read
		return object["filePath"] != nil || object["type"] != nil
	case "data", "image_data": // MCP, and a notebook's cell
		return object["media_type"] != nil || object["mimeType"] != nil
	case "stdout":
		return object["isImage"] == true
	}
	return false
}

// blank is rewrite's change for withholding. It spares what may be one of a fixed set
// of words, such as "no_match" or "image/png", and what Claude Code finds things by.
func blank(field, text string) string {
	isOutput := slices.Contains([]string{"", "stdout", "stderr", "content", "text", "result", "lines"}, field)
	isWord := len(text) <= 32 && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz_/") == ""
	isHandle := strings.HasSuffix(field, "Id") || strings.HasSuffix(field, "Path")
	if text == "" || !isOutput && (isWord || isHandle) {
		return text
	}
	return "[withheld by hookbelt]"
}

// overflowFile is where Claude Code has saved an output that was too long, or "".
func overflowFile(in *hook.Input) string {
	response := gjson.ParseBytes(in.ToolResponse)
	path := response.Get("persistedOutputPath").Str
	if response.Type == gjson.String { // an MCP tool's has given way to a notice
		firstLine, _, _ := strings.Cut(response.Str, "\n")
		_, path, _ = strings.Cut(strings.TrimSuffix(firstLine, "."), "Output has been saved to ")
	}
	// A server could name any file, and masking it would destroy its secrets.
	path = filepath.Clean(path)
	folder := filepath.Dir(path)
	if filepath.Base(folder) != "tool-results" || filepath.Base(filepath.Dir(folder)) != in.SessionID {
		return ""
	}
	return path
}
