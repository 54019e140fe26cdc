// Package switches names the settings and variables by which Claude Code
// switches hooks off. It stands apart from package settings so that a hook can know
// them without linking a reader of settings.
package switches

import (
	"slices"
	"strings"
)

// The keys of a settings file.
const (
	DisableAllHooks  = "disableAllHooks"
	ManagedHooksOnly = "allowManagedHooksOnly"
)

// Variables lists those that switch off a plugin's hooks. Claude Code ignores
// them in the env of a project's settings, shared or local.
func Variables() []string { return []string{"CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"} }

// IsSet reads the value of such a variable as Claude Code does.
func IsSet(value string) bool {
	return slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(strings.TrimSpace(value)))
}
