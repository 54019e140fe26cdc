package doctor

import (
	"strconv"
	"strings"
)

// correct is the remedy for an unknown name: the known one that was meant, or
// else the given advice.
func correct(name string, known []string, otherwise string) string {
	if meant := nearest(name, known); meant != "" {
		return "Write " + strconv.Quote(meant) + "."
	}
	return otherwise
}

// nearest is the known name that differs from name in style alone or else by
// one slip of the hand. It is "" if there is none.
func nearest(name string, known []string) (near string) {
	for _, k := range known {
		if fold(k) == fold(name) {
			return k
		} else if near == "" && oneSlip(fold(k), fold(name)) {
			near = k
		}
	}
	return near
}

func fold(name string) string {
	return strings.NewReplacer("_", "", "-", "").Replace(strings.ToLower(name))
}

// oneSlip reports whether a letter was added, dropped, changed or swapped with the next.
func oneSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
