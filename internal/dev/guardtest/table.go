package guardtest

import (
	"os"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
)

// ReadCases reads a file with a case on each line: its Want, " | " and its
// command, in which ⏎ is a line break. A line may also be empty or a # comment.
func ReadCases(t testing.TB, path string) []Case {
	t.Helper()
	data, err := os.ReadFile(path)
	hooktest.Must(t, err)
	var cases []Case
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			want, text, _ := strings.Cut(line, " | ")
			cases = append(cases, Case{Command: strings.ReplaceAll(text, "⏎", "\n"), Want: want})
		}
	}
	return cases
}
