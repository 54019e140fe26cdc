package transcript

import (
	"os"
	"path/filepath"

	"hookbelt/internal/sys/state"
)

// Find is the transcript of a session, or "" if there is none. A hook is told its
// own session's, so this is for the command line.
func Find(session string) string {
	if session != filepath.Base(session) {
		return ""
	}
	all := filepath.Join(state.ConfigDir(), "projects")
	projects, _ := os.ReadDir(all)
	for _, project := range projects {
		path := filepath.Join(all, project.Name(), session+".jsonl")
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return ""
}
