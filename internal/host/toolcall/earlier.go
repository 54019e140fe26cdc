package toolcall

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// replacement is one edit of the Edit or MultiEdit tool.
type replacement struct {
	Old string `json:"old_string"`
	New string `json:"new_string"`
}

// EarlierText is what the file of a Write or an Edit held before the call, given
// the tool's response and the file's text now. That is "" for a new file, and
// false if it cannot be known.
func (c Call) EarlierText(response json.RawMessage, now string) (string, bool) {
	var told struct {
		Type         string  `json:"type"`
		Original     *string `json:"originalFile"`
		MultiEditWas *string `json:"originalFileContents"`
	}
	_ = json.Unmarshal(response, &told) // the input may still tell
	if text := cmp.Or(told.Original, told.MultiEditWas); text != nil {
		return *text, true
	}
	if c.Kind == Write {
		return "", told.Type != "update"
	}
	edits := []replacement{{Old: c.first("old_string"), New: c.first("new_string")}}
	if several, ok := c.Arguments["edits"]; ok && json.Unmarshal(several, &edits) != nil {
		return "", false
	}
	return revert(now, edits)
}

// revert takes edits back, provided that each can have landed in only one place.
func revert(text string, edits []replacement) (string, bool) {
	for _, e := range slices.Backward(edits) {
		if strings.Count(text, e.New) != 1 {
			return "", false
		}
		text = strings.Replace(text, e.New, e.Old, 1)
	}
	return text, true
}
