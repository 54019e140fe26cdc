package toolcall

import (
	"strings"

	"github.com/tidwall/gjson"
)

// Replacement is one change of text by an Edit.
type Replacement struct {
	Old, New string
	All      bool
}

// Content is the text that a Write gives its file.
func (c Call) Content() string { return c.first("content") }

// Replacements are the changes that an Edit makes, in order.
func (c Call) Replacements() (all []Replacement) {
	if old, single := c.text("old_string"); single {
		return []Replacement{{old, c.first("new_string"), string(c.Arguments["replace_all"]) == "true"}}
	}
	for _, edit := range gjson.ParseBytes(c.Arguments["edits"]).Array() {
		all = append(all, Replacement{edit.Get("old_string").Str, edit.Get("new_string").Str, edit.Get("replace_all").Bool()})
	}
	return all
}

// Uploads are the local files that an Upload sends.
func (c Call) Uploads() (paths []string) {
	for _, name := range [...]string{"files", "file_path", "file_paths", "attachments", "local_path"} {
		paths = texts(paths, gjson.ParseBytes(c.Arguments[name]))
	}
	return paths
}

// Typed is all the text that the call could write into a file.
func (c Call) Typed() string {
	if c.Kind == EditCell && c.first("edit_mode") == "insert" { // which replaces nothing
		return ""
	}
	var all []string
	for _, argument := range c.Arguments {
		all = texts(all, gjson.ParseBytes(argument))
	}
	return strings.Join(all, "\n")
}

// texts appends the strings in a value, at any depth.
func texts(all []string, value gjson.Result) []string {
	switch value.Type {
	case gjson.String:
		all = append(all, value.Str)
	case gjson.JSON:
		for _, item := range value.ForEach {
			all = texts(all, item)
		}
	default:
	}
	return all
}
