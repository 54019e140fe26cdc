package undo_test

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"hookbelt/internal/dev/hooktest"
)

// inOwnNamespace runs the test again where it may mount a disk that no other
// process sees, and reports whether this is that run.
func inOwnNamespace(t *testing.T) bool {
	const marker = "HOOKBELT_TEST_NAMESPACE"
	if os.Getenv(marker) != "" {
		return true
	}
	if out, err := exec.Command("unshare", "--map-root-user", "--mount", "true").CombinedOutput(); err != nil {
		t.Skipf("unprivileged user namespaces are needed: %v %s", err, out)
	}
	cmd := exec.Command("unshare", "--map-root-user", "--mount", os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), marker+"=1")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
	return false
}

func TestAFullDisk(t *testing.T) {
	if !inOwnNamespace(t) {
		return
	}
	s := newProject(t)
	hooktest.Must(t, syscall.Mount("tmpfs", s.ConfigDir, "tmpfs", 0, "size=128k"))
	t.Cleanup(func() { hooktest.Must(t, syscall.Unmount(s.ConfigDir, 0)) })
	s.agent("rm notes.txt")
	s.fillFolder("new", 3, 6000)
	s.Write(s.Temp+"/dump/big", "x")

	ballast := s.ConfigDir + "/ballast"
	if err := os.WriteFile(ballast, make([]byte, 128<<10), 0o600); !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("filling the disk gave %v", err)
	}
	s.wantVerdict(`rm -rf node_modules debug.log "$TMPDIR/dump"`, "pass", "")
	s.undo()
	if s.Read("notes.txt") != "the only copy of notes.txt" {
		t.Error("the earlier copy was harmed")
	}

	// One more page each time, so that the disk fills at every point of the save.
	info, err := os.Stat(ballast)
	hooktest.Must(t, err)
	for size := info.Size(); ; size -= int64(os.Getpagesize()) {
		hooktest.Must(t, os.Truncate(ballast, size))
		verdict, reason := s.judge("rm new/0.txt new/1.txt new/2.txt")
		if verdict == "pass" && size < info.Size() && len(s.entries()) == 2 {
			return
		}
		if verdict != "ask" || !strings.Contains(reason, "the disk is full") || len(s.entries()) != 1 || s.stored() != 1 {
			t.Fatalf("got %s %q, with %d entries and %d stored files", verdict, reason, len(s.entries()), s.stored())
		}
	}
}
