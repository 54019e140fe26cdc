// Package state owns hookbelt's private folder, which holds the audit log,
// undo copies and per-session notes.
//
// It lies in Claude Code's config folder and not in CLAUDE_PLUGIN_DATA, which
// an uninstall deletes.
package state

import (
	"errors"
	"os"
	"path/filepath"
)

// ConfigDir is Claude Code's config folder, or "" if there is no home folder.
func ConfigDir() string {
	if dir := os.Getenv("CLAUDE_CONFIG_DIR"); dir != "" {
		return dir
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, ".claude")
}

// Path names something in the state folder without creating it. It is "" if
// there is no config folder, so that nothing lands in the working directory.
func Path(elem ...string) string {
	dir := ConfigDir()
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, "hookbelt", filepath.Join(elem...))
}

// Dir is Path for a folder, which it creates for the user alone.
func Dir(elem ...string) (string, error) {
	dir := Path(elem...)
	if dir == "" {
		return "", errors.New("no state folder: neither CLAUDE_CONFIG_DIR nor a home folder is set")
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return dir, err
	}
	// The folder holds copies of secrets, and many people keep the config folder in git.
	if info, err := os.Lstat(Path(".gitignore")); err != nil || info.Size() == 0 {
		_ = os.WriteFile(Path(".gitignore"), []byte("*\n"), 0o600) // the next call tries again
	}
	return dir, nil
}
