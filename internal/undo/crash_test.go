//go:build unix

package undo_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"hookbelt/internal/dev/hooktest"
)

// fillFolder writes n files that differ from each other and from other folders'.
func (s *session) fillFolder(dir string, n, size int) {
	for i := range n {
		line := fmt.Sprintf("%s %d\n", dir, i)
		s.Write(fmt.Sprintf("%s/%d.txt", dir, i), strings.Repeat(line, size/len(line)+1)[:size])
	}
}

func (s *session) guard(command string) *exec.Cmd {
	cmd := s.Command(hooktest.Binary(s.t, "bash-guard"))
	cmd.Stdin = bytes.NewReader(s.pre(command))
	return cmd
}

func (s *session) stored() int {
	files, _ := os.ReadDir(s.ConfigDir + "/hookbelt/undo/v1/content")
	return len(files)
}

// killAt kills a guard once the store holds a number of files, if it gets there.
func (s *session) killAt(cmd *exec.Cmd, stored int) {
	hooktest.Must(s.t, cmd.Start())
	done := make(chan bool, 1)
	go func() { done <- cmd.Wait() == nil }()
	for len(done) == 0 && s.stored() < stored {
		time.Sleep(50 * time.Microsecond)
	}
	_ = cmd.Process.Kill()
	<-done
}

func TestAKilledGuardLeavesAWholeEntryOrNone(t *testing.T) {
	const files = 40
	s := newProject(t)
	s.agent("rm notes.txt")
	for stop := range files + 1 {
		dir := fmt.Sprint("round", stop)
		s.fillFolder(dir, files, 4000)
		s.killAt(s.guard("rm -r "+dir), s.stored()+stop)
	}
	entries := s.entries()
	for _, e := range entries[:len(entries)-1] {
		if len(e.Items) != files {
			t.Errorf("%s has %d of %d files", e.Command, len(e.Items), files)
		}
	}
	if len(entries) > files+1 {
		t.Error("no guard was killed in time")
	}

	want := snapshot(t, s.Path("round20"))
	s.agent("rm -r round20")
	s.undo()
	s.undo()
	if !maps.Equal(snapshot(t, s.Path("round20")), want) || s.Read("notes.txt") != "the only copy of notes.txt" {
		t.Error("the files did not come back")
	}
}

// together runs commands at the same time and joins what they print.
func (s *session) together(cmds []*exec.Cmd) (printed string) {
	for _, cmd := range cmds {
		cmd.Stdout = new(strings.Builder)
		hooktest.Must(s.t, cmd.Start())
	}
	for _, cmd := range cmds {
		hooktest.Must(s.t, cmd.Wait())
		printed += fmt.Sprint(cmd.Stdout)
	}
	return printed
}

func TestSixteenGuardsAtOnce(t *testing.T) {
	const guards, files = 16, 5
	// With 1 MB, the guards also sweep while others save.
	for total, keepsAll := range map[int]bool{100: true, 1: false} {
		s := newProject(t)
		s.configure(fmt.Sprintf("[undo]\nmax_command_mb = 1\nmax_total_mb = %d\n", total))
		s.fillFolder("shared", files, 20_000)
		var cmds []*exec.Cmd
		for i := range guards {
			s.fillFolder(fmt.Sprint("own", i), files, 20_000)
			cmds = append(cmds, s.guard(fmt.Sprint("rm -r shared own", i)))
		}
		// On a crowded machine a guard may run out of time, and then says so.
		promised := strings.Count(s.together(cmds), "A full copy was kept")
		entries := s.entries()
		if len(entries) == 0 || keepsAll && len(entries) < promised ||
			promised == guards && (keepsAll != (len(entries) == guards) || s.stored() != (len(entries)+1)*files) {
			t.Errorf("with %d MB, %d copies left %d entries and %d stored files", total, promised, len(entries), s.stored())
		}
		for _, e := range entries {
			own := s.Path(strings.TrimPrefix(e.Command, "rm -r shared "))
			want := snapshot(t, own)
			s.user(e.Command)
			if s.undo(e.ID); !maps.Equal(snapshot(t, own), want) || len(snapshot(t, s.Path("shared"))) != files+1 {
				t.Errorf("%s was not undone", e.Command)
			}
		}
	}
}
