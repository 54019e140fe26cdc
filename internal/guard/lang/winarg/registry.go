package winarg

import (
	"strings"

	"hookbelt/internal/guard/command"
)

// DeleteFromRegistry reports the removal of a registry key, or of one value in
// it. A single value of the user's own is routine.
func DeleteFromRegistry(c *command.Call, key string, oneValue bool) {
	upper := strings.TrimPrefix(strings.ToUpper(key), "REGISTRY::")
	if !oneValue {
		c.Hazard(&command.SystemChange, "delete the registry key "+key)
	} else if !strings.HasPrefix(upper, "HKCU") && !strings.HasPrefix(upper, "HKEY_CURRENT_USER") {
		c.Hazard(&command.SystemChange, "delete a value of the registry key "+key)
	}
}
