package toolcall

import (
	"strconv"
	"strings"
)

// ExitCode reads the exit code in the output of a command that failed. It is 0 if
// none is given.
func ExitCode(output string) int {
	firstLine, _, _ := strings.Cut(output, "\n")
	number, found := strings.CutPrefix(firstLine, "Exit code ")
	code, err := strconv.Atoi(strings.TrimSpace(number))
	if !found || err != nil {
		return 0
	}
	return code
}
