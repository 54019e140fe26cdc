//go:build unix

package hosttest

import (
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
)

func compactions(r *Report) int {
	return len(slices.DeleteFunc(slices.Clone(r.Requests), func(r Request) bool { return r.Kind() != Compact }))
}

func TestScriptDrivesToolsAndSubagents(t *testing.T) {
	h := Bare(t, hooktest.New(t))
	h.Setenv("GREETING", "hello")
	r := h.Prompt("go", Bash("echo $GREETING"), Agent("help"), Write(h.Path("a.txt"), "one\n"), Say("helped"), Bash("exit 3"))
	if len(r.Results) != 4 || r.Results[0].Text != "hello" || !strings.Contains(r.Results[1].Text, "helped") || !r.Results[3].IsError {
		t.Errorf("results: %+v", r.Results)
	}
	if got := h.Read("a.txt"); got != "one\n" {
		t.Errorf("the subagent wrote %q", got)
	}
	if r = h.Prompt("fail", Turn{Status: 400}); !strings.Contains(r.Last().News(), "fail") || r.Unused != 1 {
		t.Errorf("after an API error: %+v", r)
	}
}

func TestSessionResumesAndCompacts(t *testing.T) {
	h := Bare(t, hooktest.New(t))
	h.Prompt("first words", Bash("true"), Bash("true"))
	if r := h.Resume("/compact"); compactions(r) != 1 {
		t.Errorf("/compact compacted %d times", compactions(r))
	}
	full := Bash("true")
	full.InputTokens = FullContext
	r := h.Resume("more", Bash("true"), full, Bash("true"))
	if text := r.Last().Text(); compactions(r) != 1 || !strings.Contains(text, "Scripted summary.") || strings.Contains(text, "first words") {
		t.Errorf("after %d compactions the model read:\n%s", compactions(r), text)
	}
}

func TestTerminalShowsAndAnswersDialogs(t *testing.T) {
	h := Bare(t, hooktest.New(t))
	h.Mode = "plan"
	term := h.Interactive("plan it", Write(PlanFile, "# Paint the shed\n"), Use("ExitPlanMode", nil), Say("first answer"), Say("second answer"))
	term.Choose("Would you like to proceed?", "Enter")
	term.WaitFor("first answer")
	term.Submit("and again")
	term.WaitFor("second answer")
	if r := term.Report(); len(r.Results) != 2 || !strings.Contains(r.Results[1].Text, "Paint the shed") || !strings.Contains(term.Raw(), "\x1b[") {
		t.Errorf("results: %+v", r.Results)
	}
}
