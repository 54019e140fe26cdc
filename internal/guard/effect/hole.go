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

// StartsWithHole reports whether even the start of s is unknown. Such a path,
// like "$DIR/build", could lie anywhere.
func StartsWithHole(s string) bool {
	return strings.HasPrefix(s, Hole) || strings.HasPrefix(s, Downloaded)
}

// Known reports whether s has no hole.
func Known(s string) bool { return !strings.Contains(s, Hole) && !strings.Contains(s, Downloaded) }

// FillHoles replaces every hole in s.
func FillHoles(s, with string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, Hole, with), Downloaded, with)
}
