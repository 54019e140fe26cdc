package effect

import "strings"

// A hole stands in a text for a part that cannot be worked out. Holes are
// Unicode noncharacters, so they pass through any parser as ordinary letters:
// the script of `sh -c "cd $X && make"` can still be read.
const (
	Hole = "\ufdd0"
	// Downloaded is a hole whose text comes from the network.
	Downloaded = "\ufdd1"
	// TempVariable is $TMPDIR or the like, where it is not known to be set.
	TempVariable = Hole + "$TMPDIR"
	// Revisions is unknown text that names commits or branches, and no files.
	Revisions = Hole + "^0"
)

// HoleIndex is the index of the first hole in s, or -1.
func HoleIndex(s string) int {
	const prefix = "\xef\xb7" // of both holes
	for from := 0; ; {
		i := strings.Index(s[from:], prefix)
		if i < 0 {
			return -1
		}
		from += i
		if strings.HasPrefix(s[from:], Hole) || strings.HasPrefix(s[from:], Downloaded) {
			return from
		}
		from += len(prefix)
	}
}

// Known reports whether s has no hole.
func Known(s string) bool { return HoleIndex(s) < 0 }

// FillHoles replaces every hole in s.
func FillHoles(s, with string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, Hole, with), Downloaded, with)
}
