package settings

import (
	"slices"
	"strings"
)

// The keys of a settings file that switch hooks off.
const (
	DisableAllHooks  = "disableAllHooks"
	ManagedHooksOnly = "allowManagedHooksOnly"
)

// SwitchVariables lists the variables that switch off a plugin's hooks. Claude Code ignores
// them in the env of a project's settings, shared or local.
func SwitchVariables() []string { return []string{"CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"} }

// IsSet reads the value of such a variable as Claude Code does.
func IsSet(value string) bool {
	return slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(strings.TrimSpace(value)))
}
