package release

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

const hooksPath = "hooks/hooks.json"

// guardTimeout is the seconds that Claude Code gives a released guard, twice the
// guard's own deadline. From source a guard may have to wait for the build.
const guardTimeout = 10

type hooksFile struct {
	Hooks map[string][]group `json:"hooks"`
}

type group struct {
	Matcher string    `json:"matcher,omitempty"`
	Hooks   []handler `json:"hooks"`
}

type handler struct {
	Type      string   `json:"type"`
	Command   string   `json:"command"`
	Args      []string `json:"args,omitzero"` // even an empty list selects exec form
	Timeout   int      `json:"timeout,omitempty"`
	OnFailure string   `json:"onFailure,omitempty"`
}

// nativeHooks derives a release's hooks.json from the source's. It keeps the
// handlers of the given binaries, and has each start without a shell.
func nativeHooks(source []byte, t Target, binaries []string) ([]byte, error) {
	var in hooksFile
	dec := json.NewDecoder(bytes.NewReader(source))
	dec.DisallowUnknownFields() // which a release would otherwise lose
	if err := dec.Decode(&in); err != nil {
		return nil, fmt.Errorf("read %s: %w", hooksPath, err)
	}
	out := hooksFile{Hooks: map[string][]group{}}
	for event, groups := range in.Hooks {
		for _, g := range groups {
			native := group{Matcher: g.Matcher}
			for _, h := range g.Hooks {
				argv, err := h.argv()
				if err != nil {
					return nil, err
				}
				if slices.Contains(binaries, argv[0]) {
					native.Hooks = append(native.Hooks, h.execForm(t.BinaryPath(argv[0]), argv[1:]))
				}
			}
			if len(native.Hooks) > 0 {
				out.Hooks[event] = append(out.Hooks[event], native)
			}
		}
	}
	text, err := json.MarshalIndent(out, "", "  ")
	return append(text, '\n'), err
}

func (h handler) argv() ([]string, error) {
	words, starts := strings.CutPrefix(h.Command, `set -- "${CLAUDE_PLUGIN_ROOT}" `)
	words, ends := strings.CutSuffix(words, `; . "$1/hooks/launch.sh"`)
	if !starts || !ends {
		return nil, fmt.Errorf("read %s: %q does not go through the launcher", hooksPath, h.Command)
	}
	return strings.Split(words, " "), nil
}

func (h handler) execForm(path string, args []string) handler {
	h.Command, h.Args = "${CLAUDE_PLUGIN_ROOT}/"+path, args
	if h.OnFailure == "block" {
		h.Timeout = guardTimeout
	}
	return h
}
