package toolcall

import (
	"cmp"

	"github.com/tidwall/gjson"
)

// AsksQuestion reports whether the call puts a question of the model's to the user.
func (c Call) AsksQuestion() bool { return c.Tool == "AskUserQuestion" }

// Subject is what a dialog about the call would show of it.
func (c Call) Subject() string {
	question := gjson.GetBytes(c.Arguments["questions"], "0.question").Str
	return cmp.Or(question, c.Command, c.Path, c.URL, c.first("description"))
}
