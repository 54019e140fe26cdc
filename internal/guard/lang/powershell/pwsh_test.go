//go:build unix

package powershell_test

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/guard/command"
)

// The files that the guard expects to go are those that pwsh names in a dry run.
func TestDeletesAgreeWithPwsh(t *testing.T) {
	pwsh, w := hooktest.Tool(t, "pwsh"), guardtest.Empty(t)
	for name := range strings.SplitSeq("a.txt|B.TXT|c.md|it's $5.md|[x].md|x.md|.hidden|docs/a.txt|docs/d.md|docs/old/e.txt|old/f.md", "|") {
		w.Write(name, "text")
	}
	scripts := []string{
		`Remove-Item docs\old, old -Recurse`,
		`Remove-Item *.txt`,
		`Remove-Item [x].md`,
		`Remove-Item -LiteralPath [x].md`,
		"Remove-Item '`[x`].md'",
		"Remove-Item 'it''s $5.md'",
		"Remove-Item \"it's `$5.md\"",
		`Remove-Item ?.md, docs/*.md`,
		`Remove-Item * -Exclude *.md, docs, old -Force`,
		`Remove-Item docs -Include *.txt -Recurse`,
		`Get-ChildItem -File | Remove-Item`,
		`Get-ChildItem -File -Force | Remove-Item -Force`,
		`Get-ChildItem -Directory | Remove-Item -Recurse`,
		`Get-ChildItem a.txt -Recurse | Remove-Item`,
		`Get-ChildItem docs *.txt -Recurse | Remove-Item`,
		`Get-ChildItem -Depth 1 -File -Filter *.md | Remove-Item`,
		`Get-ChildItem -Recurse -File -Exclude *.md | Remove-Item`,
		`gci -r | ? { $_.BaseName -in 'a', 'd' -and $_.FullName -notmatch 'docs' } | ri`,
		`gci -r | ? Name -eq old | % { ri $_.FullName -r }`,
		`gci -Directory | % { ri "$($_.FullName)/*.md" }`,
		`Set-Location docs; $n = 'a', 'old/e'; foreach ($i in $n) { ri "$i.txt" }`,
		`$p = @{ Path = Join-Path docs old; Recurse = $true }; ri @p`,
		`function f($Name, $Type = 'md') { ri ('{0}.{1}' -f $Name, $Type) }; f c; f -T txt a`,
	}
	const next = "next script"
	dryRun := "$WhatIfPreference = $true"
	for _, script := range scripts {
		dryRun += "\nPush-Location; " + script + "; Pop-Location; Write-Host '" + next + "'"
	}
	cmd := w.Command(pwsh, "-NoProfile", "-NonInteractive", "-Command", dryRun)
	cmd.Stderr = t.Output()
	cmd.Env = append(cmd.Env, "POWERSHELL_TELEMETRY_OPTOUT=1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1")
	out, err := cmd.Output()
	hooktest.Must(t, err)

	reports := strings.Split(string(out), next)
	for i, script := range scripts {
		got, want := w.Guard().Command(command.PowerShell, script).Stake.Files, filesNamed(t, reports[i])
		if slices.Sort(got); len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s\n\tguard %q\n\tpwsh  %q", script, got, want)
		}
	}
}

func filesNamed(t *testing.T, report string) (files []string) {
	t.Helper()
	for line := range strings.Lines(report) {
		if _, target, ok := strings.Cut(strings.TrimSpace(line), `on target "`); ok {
			hooktest.Must(t, filepath.WalkDir(strings.TrimSuffix(target, `".`), func(path string, d fs.DirEntry, err error) error {
				if err == nil && !d.IsDir() {
					files = append(files, path)
				}
				return err
			}))
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}
