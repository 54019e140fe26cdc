//go:build unix

package detach

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestTheChildGetsItsInputAndASessionOfItsOwn(t *testing.T) {
	dir := t.TempDir()
	input := strings.Repeat("more than a pipe holds\n", 10_000)
	// The child lives until the test's folder goes, so Start cannot have waited.
	const script = `cd "$0" && cat >input && echo $$ >tmp && mv tmp pid && while [ -e pid ]; do sleep 0.1; done`
	if err := Start("/bin/sh", []string{"-c", script, dir}, []byte(input)); err != nil {
		t.Fatal(err)
	}
	var pid int
	for start := time.Now(); pid == 0 && time.Since(start) < time.Minute; time.Sleep(10 * time.Millisecond) {
		text, _ := os.ReadFile(filepath.Join(dir, "pid"))
		pid, _ = strconv.Atoi(strings.TrimSpace(string(text)))
	}
	if session, err := unix.Getsid(pid); err != nil || session != pid {
		t.Errorf("process %d is in session %d, %v", pid, session, err)
	}
	if got, _ := os.ReadFile(filepath.Join(dir, "input")); string(got) != input {
		t.Errorf("%d of %d bytes arrived", len(got), len(input))
	}
}

func TestAMissingProgramIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "absent")
	if err := Start(path, nil, nil); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v", err)
	}
}
