//go:build linux && amd64

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/host/hook"
)

// keepScript stands in for PowerShell, and keeps the script that it was to run.
const keepScript = `#include <windows.h>
int main(int argc, char **argv) {
	return !(CopyFileA(argv[argc-1], "C:\\fake\\part", 0) && MoveFileA("C:\\fake\\part", "C:\\fake\\toast.ps1"));
}`

// Wine has no toasts, so beeep takes its fallback through PowerShell.
func TestNotifierHandsPowerShellOnlyText(t *testing.T) {
	w := newWine(t)
	source, script := w.Write(w.unix(`C:\fake\keep.c`), keepScript), w.unix(`C:\fake\toast.ps1`)
	compiler := hooktest.Tool(t, "x86_64-w64-mingw32-gcc")
	mustSucceed(t, w.Sandbox, w.Command(compiler, "-o", filepath.Join(filepath.Dir(source), "PowerShell.exe"), source))
	hooktest.Must(t, w.Command(w.program, "winecfg", "-v", "win10").Run())
	w.Setenv("WINEPATH", `C:\fake`)

	p := w.payload("StopFailure").With("last_assistant_message", "]]>$(Get-Date) `n\n\"@\nVec<String> é")
	if out := w.Answer(w.run("notifier", p)); out != (hook.Output{}) {
		t.Errorf("got %+v", out)
	}
	senderRuns := func() bool {
		commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
		for _, file := range commands {
			command, _ := os.ReadFile(file)
			cwd, _ := os.Readlink(filepath.Join(filepath.Dir(file), "cwd"))
			if strings.Contains(string(command), "notifier.exe\x00send") && cwd == w.Project {
				return true
			}
		}
		return false
	}
	for start := time.Now(); !w.Exists(script) || senderRuns(); time.Sleep(100 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("script written: %v; sender still running: %v", w.Exists(script), senderRuns())
		}
	}
	mustMention(t, w.Read(script), "<![CDATA[My Project]]>", `<![CDATA[Claude stopped on an error: ]]＞＄(Get-Date) ˋn "@ Vec<String> é]]>`)
}
