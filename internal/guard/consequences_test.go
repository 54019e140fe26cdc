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
	data, err := os.ReadFile("testdata/consequences.jsonl")
	hooktest.Must(t, err)
	worlds := map[string]*guardtest.World{"": guardtest.Dirty(t), "clean": guardtest.Clean(t)}
	for line := range strings.Lines(string(data)) {
		c := consequence{Tool: "Bash"}
		hooktest.Must(t, json.Unmarshal([]byte(line), &c))
		w := worlds[c.World]
		w.Setenv("USERPROFILE", w.Home)
		w.LearnSecrets()
		if c.Input == nil {
			c.Input, _ = json.Marshal(map[string]string{"command": c.Command})
		}
		input := strings.ReplaceAll(string(c.Input), "/home/dev", w.Home)
		r := w.Tool(c.Tool, input)
		if c.Expect == "masked" { // it passes, and only because of that
			w.Masking = false
			if unmasked := w.Tool(c.Tool, input); !guardtest.Holds("ask secret.read", unmasked) {
				t.Errorf("%s\tgot %s without masking", line, unmasked.Verdict())
			}
			c.Expect = "pass"
		}
		if !guardtest.Holds(c.Expect, r) {
			t.Errorf("%s\tgot %s %s", line, r.Verdict(), r.Reason())
		}
	}
}
