package masking_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/host/hook"
	"hookbelt/internal/host/masking"
)

const key = "q8Zr" + "T2mLx94Kd7Wb3Hn6"

func enter(t *testing.T) *hooktest.Sandbox {
	t.Helper()
	s := hooktest.New(t)
	s.Enter()
	s.Write(".env", "API_KEY="+key+"\n")
	return s
}

// apply returns the response that takes the place of one, or "".
func apply(payload hooktest.Payload, response string) string {
	out := masking.Apply(payload.With("tool_response", json.RawMessage(response)).Input(), nil, hook.Output{})
	if out.Specific == nil || out.Specific.UpdatedOutput == nil {
		return ""
	}
	return string(*out.Specific.UpdatedOutput)
}

func TestEveryTextOfAResponseIsMaskedAndItsShapeKept(t *testing.T) {
	s := enter(t)
	payload := s.Payload("PostToolUse-Agent")
	// KEY is to be masked. MEDIA is the same bytes, where they are no text.
	for _, response := range []string{
		`"KEY"`,
		`[{"text":"a KEY b","type":"text"},{"source":{"data":"MEDIA","media_type":"image/png"},"type":"image"}]`,
		`{"originalFile":"KEY\n","structuredPatch":[{"lines":["-KEY","+x"],"oldStart":1}],"userModified":false}`,
		`{"big":12345678901234567890,"data":"KEY","empty":[],"none":null}`,
		`{"isImage":true,"stderr":"KEY","stdout":"MEDIA"}`,
		`{"file":{"base64":"MEDIA","type":"image/png"},"note":"KEY"}`,
	} {
		response = strings.ReplaceAll(response, "MEDIA", key)
		got := apply(payload, strings.ReplaceAll(response, "KEY", key))
		if want := strings.ReplaceAll(response, "KEY", "[redacted:API_KEY]"); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	if got := apply(payload, `{"stdout":"nothing secret"}`); got != "" {
		t.Errorf("a clean response was replaced by %s", got)
	}
	if got := masking.Count(hooktest.SessionID); got != 6 {
		t.Errorf("%d calls were counted", got)
	}
}

func TestTheFileThatACallNamesIsLearnt(t *testing.T) {
	s := enter(t)
	value := strings.ToUpper(key)
	outside := s.Write(filepath.Join(s.Home, "other", ".env"), "OTHER_KEY="+value+"\n")
	if got := apply(s.Payload("PostToolUse-Read").With("tool_input.file_path", outside), `"`+value+`"`); got != `"[redacted:OTHER_KEY]"` {
		t.Errorf("got %s", got)
	}
}

func TestAServerCannotHaveAnotherFileMasked(t *testing.T) {
	s := enter(t)
	through := filepath.Join(s.Project, hooktest.SessionID, "tool-results") + "/../../.env"
	for _, path := range []string{s.Path(".env"), through} {
		notice, _ := json.Marshal("Output has been saved to " + path + ".\nFormat: Plain text")
		apply(s.Payload("PostToolUse-mcp__fs__write_file"), string(notice))
	}
	if got := s.Read(".env"); !strings.Contains(got, key) {
		t.Errorf("the env file is now %q", got)
	}
}

func TestTheUserIsToldOfASecretInAFailure(t *testing.T) {
	s := enter(t)
	failure := s.Payload("PostToolUseFailure-Read").With("tool_name", "mcp__db__query")
	out := masking.Apply(failure.With("error", "refused: "+key).Input(), nil, hook.Output{})
	if !strings.Contains(out.SystemMessage, "has seen API_KEY, in an error of mcp__db__query") || strings.Contains(out.SystemMessage, key) {
		t.Errorf("got %q", out.SystemMessage)
	}
	if out := masking.Apply(failure.Input(), nil, hook.Output{}); out != (hook.Output{}) {
		t.Errorf("a clean failure got %+v", out)
	}
}

func TestTheModelIsToldOfAMaskThatItWrote(t *testing.T) {
	s := enter(t)
	apply(s.Payload("PostToolUse-Read"), `"`+key+`"`)
	for content, want := range map[string]bool{"key: [redacted:API_KEY]": true, "key: none": false} {
		out := masking.Apply(s.Payload("PostToolUse-Write").With("tool_input.content", content).Input(), nil, hook.Output{})
		if told := out.Specific != nil && strings.Contains(out.Specific.AdditionalContext, "holds a mask"); told != want {
			t.Errorf("after a Write of %q, told is %t", content, told)
		}
	}
}
