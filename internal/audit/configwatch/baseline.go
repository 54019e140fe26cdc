package configwatch

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/state"
)

const (
	baselineVersion = 1
	baselineLife    = 90 * 24 * time.Hour // without a session that looks at its file
)

// baseline is what a settings file held when it was last seen. All sessions
// share it, so a change is recorded once.
type baseline struct {
	Version int               `json:"v"`
	Salt    string            `json:"salt"`
	Hashes  map[string]string `json:"hashes"`

	// The last change's alerts wait here for the other open sessions.
	Changed time.Time `json:"changed"`
	Alerts  []string  `json:"alerts,omitempty"`
}

// baselinePath is the same for every spelling of the file's folder.
func baselinePath(dir, file string) string {
	return filepath.Join(dir, state.Name(filepath.Join(files.RealPath(filepath.Dir(file)), filepath.Base(file)))+".json")
}

// loadBaseline starts an empty one if there is none that it can use.
func loadBaseline(path string) (b *baseline, known bool) {
	b = new(baseline)
	if text, err := os.ReadFile(path); err == nil && json.Unmarshal(text, b) == nil && b.Version == baselineVersion {
		_ = os.Chtimes(path, time.Time{}, time.Now()) // at worst it is pruned, and taken anew
		return b, true
	}
	return &baseline{Version: baselineVersion, Salt: strconv.FormatUint(rand.Uint64(), 36)}, false
}

func (b *baseline) hash(key, value string) string {
	sum := sha256.Sum256([]byte(b.Salt + "\x00" + key + "\x00" + value))
	return hex.EncodeToString(sum[:8])
}

func (b *baseline) held(key, value string) bool { return b.Hashes[key] == b.hash(key, value) }

func (b *baseline) save(path string, now values) error {
	b.Hashes = make(map[string]string, len(now))
	for key, value := range now {
		b.Hashes[key] = b.hash(key, value)
	}
	text, _ := json.Marshal(b) // strings and a time cannot fail
	if err := files.Write(path, text); err != nil {
		return fmt.Errorf("save the settings' baseline: %w", err)
	}
	return nil
}

func pruneBaselines(dir string) {
	isOld := files.OlderThan(baselineLife)
	files.Prune(dir, func(file fs.FileInfo) bool { return hasKeys(file.Name()) && isOld(file) }) // not the lock
}
