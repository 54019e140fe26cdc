package facts

import (
	"os"
	"path/filepath"
	"strings"

	"hookbelt/internal/sys/platform"
)

// spellings indexes the names of a real folder, so that it is listed only once.
type spellings struct {
	exact  map[string]bool
	folded map[string]string // by the result of fold
}

func readSpellings(dir string) *spellings {
	entries, _ := os.ReadDir(dir)
	s := &spellings{exact: make(map[string]bool, len(entries)), folded: make(map[string]string, len(entries))}
	for _, e := range entries {
		s.exact[e.Name()] = true
		s.folded[fold(e.Name())] = e.Name()
	}
	return s
}

// fold gives one text for all names that differ only in case. Upper case comes
// first since some letters, like the Greek sigma, have two lower forms.
func fold(name string) string { return strings.ToLower(strings.ToUpper(name)) }

// spelling is an existing name in a folder as the disk spells it, which is how git will.
func (n *node) spelling(name string) string {
	if platform.Is(platform.Linux) {
		return name
	}
	if n.spellings == nil {
		n.spellings = readSpellings(n.origin)
	}
	if n.spellings.exact[name] {
		return name
	}
	if spelled, ok := n.spellings.folded[fold(name)]; ok {
		return spelled
	}
	if strings.Contains(name, "~") { // Windows' short form, as PROGRA~1
		if long, err := filepath.EvalSymlinks(filepath.Join(n.origin, name)); err == nil {
			return filepath.Base(long)
		}
	}
	return name
}
