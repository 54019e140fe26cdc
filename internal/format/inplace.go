package format

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/state"
)

// A user's tool that is told the file's path may turn out to rewrite the file.
// That would bypass every check, so it is taken back and the tool retired.
var errInPlace = errors.New("rewrites {file} itself, which was taken back; it must read standard input and print the result, " +
	"and will not run again in this session until its command is changed")

func (j *job) mayWrite() bool {
	return j.tool.Custom && slices.ContainsFunc(j.tool.Args, func(arg string) bool { return strings.Contains(arg, j.Path) })
}

// retiredMark names the session's mark for the job's command, on whatever file.
func (j *job) retiredMark() string {
	command := strings.ReplaceAll(strings.Join(slices.Concat(j.tool.Program, j.tool.Args), "\x00"), j.Path, "")
	return "in-place-" + state.Name(command)
}

func (j *job) retired() bool {
	return files.Exists(state.SessionPath(j.call.SessionID, j.retiredMark()))
}

// wroteInPlace tells the tool's own write from a second edit, during which a
// formatter still takes its input, and prints a result or fails. A faulty one
// may take none, so the file must then also have no new words.
func (j *job) wroteInPlace(out output, err error) bool {
	mute := err == nil && out.code == 0 && isBlank(out.stdout)
	if !j.mayWrite() || !out.unread && !mute || holds(j.Path, j.onDisk) {
		return false
	}
	left, _ := files.Read(j.Path, maxOutput)
	return mute || countLetters(string(left)).within(countLetters(j.onDisk))
}

// takeBack restores the file as Claude wrote it.
func (j *job) takeBack() error {
	_ = state.Save(j.call.SessionID, j.retiredMark(), nil) // or else it is caught again
	if err := os.WriteFile(j.Path, []byte(j.onDisk), j.mode); err != nil {
		return fmt.Errorf("rewrote the file itself, which could not be taken back: %w", err)
	}
	return errInPlace
}
