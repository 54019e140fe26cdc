//go:build unix

package e2e

import (
	"strings"
	"testing"

	"hookbelt/internal/dev/hosttest"
)

func TestPowerShellToolIsGuarded(t *testing.T) {
	h := hosttest.New(t, "bash-guard")
	h.UseTool("pwsh")
	h.Setenv("CLAUDE_CODE_USE_POWERSHELL_TOOL", "1")
	h.Setenv("POWERSHELL_TELEMETRY_OPTOUT", "1")
	h.Setenv("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
	h.InitRepo(map[string]string{".gitignore": "dist/\n"})
	h.Write("drafts/idea.md", "the only copy\n")
	h.Write("dist/app.js", "built\n")

	powerShell := func(command string) hosttest.Turn {
		return hosttest.Use("PowerShell", hosttest.Input{"command": command})
	}
	report := h.Prompt("tidy up", powerShell("gci drafts | ri"), powerShell("gci -Directory -Filter dist | ri -r"))
	if len(report.Results) != 2 {
		t.Fatalf("results: %+v", report.Results)
	}
	if stopped := report.Results[0]; !stopped.IsError || !strings.Contains(stopped.Text, "drafts/idea.md") || !h.Exists("drafts/idea.md") {
		t.Errorf("the only copy was not kept: %+v", stopped)
	}
	if h.Exists("dist") {
		t.Errorf("build output was not deleted: %+v", report.Results[1])
	}
}
