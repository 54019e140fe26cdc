package files

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Prune removes the entries of dir that have expired, with all that is in them.
// What cannot be removed waits for the next time.
func Prune(dir string, expired func(fs.FileInfo) bool) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && expired(info) {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

// OlderThan is Prune's test for entries that have not been written for so long.
func OlderThan(life time.Duration) func(fs.FileInfo) bool {
	return func(info fs.FileInfo) bool { return time.Since(info.ModTime()) > life }
}
