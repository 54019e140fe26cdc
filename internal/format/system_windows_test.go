package format

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/format/fmttool"
)

func TestBatchFileGetsArgumentsAndNoCommands(t *testing.T) {
	dir := t.TempDir()
	batch := filepath.Join(dir, "my tool.bat")
	hooktest.Must(t, os.WriteFile(batch, []byte("@echo [%~1][%~2]\r\n"), 0o755))
	tool := &fmttool.Choice{Program: []string{batch}, Dir: dir}

	out, err := execute(t.Context(), tool, []string{"--name=a", `C:\my files\a.kt`}, "")
	if want := `[--name=a][C:\my files\a.kt]`; strings.TrimSpace(out.stdout) != want || err != nil {
		t.Errorf("got %+v, %v", out, err)
	}
	if out, err := execute(t.Context(), tool, []string{`C:\a&echo b.kt`}, ""); err == nil {
		t.Errorf("a path with & was passed on: %+v", out)
	}
}
