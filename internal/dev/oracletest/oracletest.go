// Package oracletest holds the guard's reading of a command to what the real
// programs do with it.
package oracletest

import (
	"os"
	"path"
	"slices"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/hooktest"
)

// Agree really runs harmless commands, and holds the guard to foreseeing
// exactly the files that they write under log/.
func Agree(t *testing.T, w *guardtest.World, lines ...string) {
	t.Helper()
	for _, line := range lines {
		hooktest.Must(t, os.RemoveAll(w.Path("log")))
		hooktest.Must(t, os.Mkdir(w.Path("log"), 0o700))
		var foreseen, written []string
		for _, file := range w.Judge(line).Stake.New {
			foreseen = append(foreseen, path.Base(path.Dir(file))+"/"+path.Base(file))
		}
		result := w.Exec(w.Command("sh", "-c", line))
		entries, err := os.ReadDir(w.Path("log"))
		hooktest.Must(t, err)
		for _, entry := range entries {
			written = append(written, "log/"+entry.Name())
		}
		if slices.Sort(foreseen); len(written) == 0 || !slices.Equal(slices.Compact(foreseen), written) {
			t.Errorf("%s\n\tforeseen %s\n\twritten  %s\n%s", line, foreseen, written, result)
		}
	}
}
