package hook

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// TestReadAgreesWithEncodingJSON holds Input's tags and its setters together.
func TestReadAgreesWithEncodingJSON(t *testing.T) {
	files, _ := filepath.Glob("../hooktest/testdata/payloads/*.json")
	if len(files) == 0 {
		t.Fatal("no recorded payloads")
	}
	for _, file := range files {
		data, _ := os.ReadFile(file)
		want := new(Input)
		if err := json.Unmarshal(data, want); err != nil {
			t.Fatal(err)
		}
		if len(want.BackgroundTasks) == 0 {
			want.BackgroundTasks = nil
		}
		if got, err := Read(strings.NewReader(string(data))); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", file, got, err)
		}
	}
}

func TestAFailureIsToldOnceASession(t *testing.T) {
	t.Setenv("CLAUDE_CONFIG_DIR", t.TempDir())
	for want, handle := range map[string]Handler{
		`hookbelt x: bad\x1b[0m`:           func(*Input) (Output, error) { return Output{}, errors.New("bad\x1b[0m") },
		"hookbelt x: internal fault: oops": func(*Input) (Output, error) { panic("oops") },
	} {
		for _, c := range [][2]string{{"a", want}, {"a", ""}, {"../b", want}} {
			payload := strings.NewReader(`{"hook_event_name": "Stop", "session_id": "` + c[0] + `"}`)
			if got := answer("x", payload, handle).SystemMessage; got != c[1] {
				t.Errorf("session %s: got %q, want %q", c[0], got, c[1])
			}
		}
	}
}
