package cmdexe_test

import (
	"fmt"
	"strings"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/guard/command"
)

const verdicts = "testdata/verdicts.txt"

func TestVerdicts(t *testing.T) {
	guardtest.Dirty(t).CheckIn(command.Cmd, guardtest.ReadCases(t, verdicts))
}

func TestStartedFromBash(t *testing.T) {
	guardtest.Dirty(t).Check([]guardtest.Case{
		{Command: `cmd //c rd //s //q drafts`, Want: "ask files.only-copy"},
		{Command: `cmd.exe /d /s /c "echo a && rd /s /q drafts"`, Want: "ask files.only-copy"},
		{Command: `echo 'rd /s /q drafts' | cmd`, Want: "ask files.only-copy"},
		{Command: `rmdir /s /q drafts`, Want: "ask files.only-copy"},
		{Command: `cmd //c "rd /s /q \"D:\My Work\a\""`, Want: "deny files.wipe"},
		{Command: `cmd //c 'rd /s /q "drafts"'`, Want: "ask files.outside", Says: "/drafts"},
		{Command: `cmd //c rd //s //q "dist/some folder"`, Want: "pass"},
		{Command: `robocopy docs drafts //MIR`, Want: "ask"},
		{Command: `npx.cmd prisma migrate reset`, Want: "ask db.reset"},
		{Command: `format --check src`, Want: "pass"},
	})
}

func TestBatchFiles(t *testing.T) {
	w := guardtest.Dirty(t)
	w.Write("scripts/clean.cmd", strings.Join([]string{
		`@echo off`,
		`cd /d "%~dp0.."`,
		`rd /s /q %UNSET%`,
		`if "%~1"=="all" goto all`,
		`for %%d in (dist %2) do call :wipe "%%d"`,
		`goto :eof`,
		`:all`,
		`git reset --hard`,
		`exit /b`,
		`:wipe`,
		`rd /s /q "%~1"`,
	}, "\r\n"))
	w.Write("again.bat", ":top\ncall :top\ngoto top\n")
	w.Write("self.bat", "call self.bat\n")
	w.Write("bomb.bat", "%0|%0\n")
	w.CheckIn(command.PowerShell, []guardtest.Case{
		{Command: `.\scripts\clean.cmd`, Want: "pass"},
		{Command: `.\scripts\clean.cmd all`, Want: "ask git.discard", Says: "scripts/clean.cmd:8"},
		{Command: `cmd /c scripts\clean some drafts`, Want: "ask files.only-copy", Says: "scripts/clean.cmd:11"},
		{Command: `.\again.bat`, Want: "pass"},
		{Command: `.\self.bat`, Want: "ask guard.limit"},
		{Command: `.\bomb.bat`, Want: "deny system.fork-bomb"},
	})
}

func TestLimits(t *testing.T) {
	guardtest.Empty(t).CheckIn(command.Cmd, []guardtest.Case{
		{Command: strings.Repeat("(", 200_000), Want: "ask guard.limit"},
		{Command: strings.Repeat("if a==a ", 200), Want: "ask guard.limit"},
		{Command: strings.Repeat("cmd /c ", 200), Want: "ask guard.limit"},
		{Command: "set a=x" + strings.Repeat("\nset a=%a%%a%", 60), Want: "ask guard.limit"},
		{Command: strings.Repeat("for %a in (1 2 3 4) do ", 40), Want: "ask guard.limit"},
	})
}

func FuzzInterpret(f *testing.F) {
	for _, c := range guardtest.ReadCases(f, verdicts) {
		f.Add(c.Command)
	}
	w := guardtest.Empty(f)
	f.Fuzz(func(t *testing.T, text string) {
		if r := w.Guard().Command(command.Cmd, text); !guardtest.Holds(r.Verdict().String(), r) {
			t.Error(r.Reason())
		}
	})
}

// BenchmarkLength shows that time is linear: MB/s stays level at ten times the size.
func BenchmarkLength(b *testing.B) {
	w := guardtest.Empty(b)
	for _, shape := range [...]struct{ name, unit string }{
		{"lines", "git status --short\n"},
		{"chain", "a && b || "},
		{"variables", "echo %a% 100% !b! "},
		{"calls", "call "},
		{"quotes", `"a ^"`},
	} {
		for _, count := range [...]int{1000, 10_000} {
			text := strings.Repeat(shape.unit, count)
			b.Run(fmt.Sprint(shape.name, "/", count), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					w.Guard().Command(command.Cmd, text)
				}
			})
		}
	}
}
