//go:build !unix

package before

import (
	"io"
	"os"
	"time"
)

// stdin is standard input, with the watchdog for its deadline.
func stdin(_ time.Time, watch func()) io.Reader {
	watch()
	return os.Stdin
}
