package settings

import (
	"slices"
	"strings"
)

// Events lists the events that Claude Code knows.
func Events() []string {
	return strings.Fields(`PreToolUse PostToolUse PostToolUseFailure PermissionRequest PermissionDenied
		PostToolBatch PreSkillShellCommand Notification MessageDisplay UserPromptSubmit UserPromptExpansion
		Setup SessionStart SessionEnd Stop StopFailure Interrupt SubagentStart SubagentStop TeammateIdle
		TaskCreated TaskCompleted PreCompact PostCompact PreModelSwitch PostModelSwitch Elicitation
		ElicitationResult ConfigChange WorktreeCreate WorktreeRemove InstructionsLoaded CwdChanged
		FileChanged DirectoryAdded`)
}

// AboutTool reports whether an event concerns one call of one tool.
func AboutTool(event string) bool {
	return decides(event) || event == "PostToolUse" || event == "PostToolUseFailure" || event == "PermissionDenied"
}

func decides(event string) bool { return event == "PreToolUse" || event == "PermissionRequest" }

// Tools lists Claude Code's own tools. It gains new ones, so a name that is
// missing here is a mistake only if it is close to one that is not.
func Tools() []string {
	return strings.Fields(`Bash PowerShell Monitor Read Write Edit MultiEdit NotebookEdit NotebookRead Glob Grep LS LSP
		WebFetch WebSearch Agent Task Skill ToolSearch AskUserQuestion EnterPlanMode ExitPlanMode
		EnterWorktree ExitWorktree TodoWrite TodoRead TaskCreate TaskUpdate TaskGet TaskList TaskOutput TaskStop
		CronCreate CronDelete CronList SendMessage`)
}

// Matched lists what an event's matcher is compared with, where that is known.
func Matched(event string) []string {
	switch event {
	case "SessionStart":
		return []string{"startup", "resume", "clear", "compact", "fork"}
	case "PreCompact", "PostCompact":
		return []string{"manual", "auto"}
	case "Notification":
		return []string{"permission_prompt", "idle_prompt", "auth_success", "elicitation_dialog"}
	}
	if AboutTool(event) {
		return Tools()
	}
	return nil
}

// IgnoresMatcher reports whether an event runs its hooks whatever their matcher says.
func IgnoresMatcher(event string) bool {
	return slices.Contains([]string{"UserPromptSubmit", "Stop", "PostToolBatch", "CwdChanged"}, event)
}
