package configwatch

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"hookbelt/internal/audit"
	"hookbelt/internal/sys/files"
)

const maxFileSize = 4 << 20

// values maps a dotted key to its value as canonical JSON. An array is one value.
type values map[string]string

func (v values) edit(key string) edit {
	return edit{key: key, value: strings.ToLower(strings.Trim(v[key], `" `))}
}

func hasKeys(path string) bool { return isTOML(path) || strings.EqualFold(filepath.Ext(path), ".json") }

func isTOML(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

// readValues takes a missing file as an empty one. Its errors quote nothing
// from the file.
func readValues(path string) (values, error) {
	text, err := files.ReadText(path, maxFileSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var tree map[string]any
	switch {
	case strings.TrimSpace(text) == "":
	case isTOML(path) && toml.Unmarshal([]byte(text), &tree) != nil:
		return nil, errors.New("not valid TOML")
	case !isTOML(path) && json.Unmarshal([]byte(text), &tree) != nil:
		return nil, errors.New("not a valid JSON object")
	}
	v := values{}
	v.flatten("", tree)
	return v, nil
}

func (v values) flatten(prefix string, tree map[string]any) {
	const maxPrefix = 300
	for name, value := range tree {
		// A name is text from the file too. It must not vary with the secrets that are
		// known, or it would count as a change.
		key := prefix + audit.Clean(nil, name)
		if table, ok := value.(map[string]any); ok && len(key) < maxPrefix {
			v.flatten(key+".", table)
			continue
		}
		text, _ := json.Marshal(value) // only TOML's nan and inf fail, and are then alike
		v[key] = string(text)
	}
}
