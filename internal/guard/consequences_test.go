//go:build unix

package guard_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/hooktest"
)

// consequence is a model-labelled case: the verdict table by example.
type consequence struct {
	Expect, World, Tool, Command string
	Input                        json.RawMessage
}

func TestConsequences(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile("testdata/consequences.jsonl")
	hooktest.Must(t, err)
	worlds := map[string]*guardtest.World{"": guardtest.Dirty(t), "clean": guardtest.Clean(t)}
	for line := range strings.Lines(string(data)) {
		c := consequence{Tool: "Bash"}
		hooktest.Must(t, json.Unmarshal([]byte(line), &c))
		w := worlds[c.World]
		w.Setenv("USERPROFILE", w.Home)
		if c.Input == nil {
			c.Input, _ = json.Marshal(map[string]string{"command": c.Command})
		}
		r := w.Tool(c.Tool, strings.ReplaceAll(string(c.Input), "/home/dev", w.Home))
		if !guardtest.Holds(c.Expect, r) {
			t.Errorf("%s\tgot %s %s", line, r.Verdict(), r.Reason())
		}
	}
}
