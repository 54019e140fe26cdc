//go:build unix

package before

import (
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// stdin is standard input with a deadline, for which the kernel does the waiting.
func stdin(end time.Time, _ func()) io.Reader { return timedStdin{end} }

type timedStdin struct{ end time.Time }

func (s timedStdin) Read(p []byte) (int, error) {
	for {
		ready, err := unix.Poll([]unix.PollFd{{Fd: 0, Events: unix.POLLIN}}, max(int(time.Until(s.end).Milliseconds()), 0))
		switch {
		case err == nil && ready == 0:
			return 0, errors.New("it did not end within the limit of 5 seconds")
		case err == nil || !errors.Is(err, unix.EINTR):
			return os.Stdin.Read(p)
		}
	}
}
