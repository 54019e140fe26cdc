package hook

// The Sources of a SessionStart, and of a ConfigChange.
const (
	Startup    = "startup"
	Compaction = "compact"

	UserSettings    = "user_settings"
	ProjectSettings = "project_settings"
	LocalSettings   = "local_settings"
)
