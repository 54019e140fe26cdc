package hooktest

import (
	"bytes"
	"embed"
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"

	"hookbelt/internal/host/hook"
)

// The payloads were recorded from Claude Code 2.1.358, for a user whose home
// was /home/dev.
//
//go:embed testdata/payloads
var recordings embed.FS

var recordedPath = regexp.MustCompile(`"/home/dev/[^"\\]*"`)

// SessionID is the session of every Payload, so that several make up a session.
const SessionID = "67040a83-1a67-4d0d-a914-63b6cc627cd4"

// Payload is a hook's input, as JSON.
type Payload []byte

// Payload is a recording from testdata/payloads, such as "PreToolUse-Bash",
// with its paths moved into the sandbox.
func (s *Sandbox) Payload(name string) Payload {
	s.t.Helper()
	text, err := recordings.ReadFile("testdata/payloads/" + name + ".json")
	Must(s.t, err)
	text = recordedPath.ReplaceAllFunc(text, func(quoted []byte) []byte {
		return encode(filepath.Join(s.Home, string(quoted[len(`"/home/dev/`):len(quoted)-1])))
	})
	return Payload(text).With("session_id", SessionID)
}

// With is a copy of the payload with one field replaced. A dotted key, such as
// "tool_input.command", reaches into an object, and a nil value removes the field.
func (p Payload) With(key string, value any) Payload {
	fields := map[string]json.RawMessage{}
	if len(p) > 0 {
		if err := json.Unmarshal(p, &fields); err != nil {
			panic(err)
		}
	}
	switch name, rest, nested := strings.Cut(key, "."); {
	case nested:
		fields[name] = json.RawMessage(Payload(fields[name]).With(rest, value))
	case value == nil:
		delete(fields, name)
	default:
		fields[name] = encode(value)
	}
	return encode(fields)
}

// Input decodes the payload, for tests that call a handler directly.
func (p Payload) Input() *hook.Input {
	in, err := hook.Read(bytes.NewReader(p))
	if err != nil {
		panic(err)
	}
	return in
}

// encode leaves <, > and & as they are, as Claude Code does.
func encode(value any) []byte {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(value); err != nil {
		panic(err)
	}
	return bytes.TrimSpace(buf.Bytes())
}
