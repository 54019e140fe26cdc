package git

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os/exec"
	"strconv"
	"strings"
)

// ErrNoObject means that a repository lacks an object, or cannot be read.
var ErrNoObject = errors.New("git has no such object")

// Blobs reads many objects through one git process. No filter is applied to them.
type Blobs struct {
	cmd       *exec.Cmd // nil if git could not start
	questions io.WriteCloser
	answers   *bufio.Reader
}

// OpenBlobs starts reading from a git folder, which needs no work tree.
func OpenBlobs(ctx context.Context, gitDir string) *Blobs {
	// A submodule's config names a work tree, which may be gone.
	cmd := Command(ctx, gitDir, "--git-dir=.", "--work-tree=.", "cat-file", "--batch=%(objectsize)")
	questions, errIn := cmd.StdinPipe()
	answers, errOut := cmd.StdoutPipe()
	if errIn != nil || errOut != nil || cmd.Start() != nil {
		return &Blobs{}
	}
	return &Blobs{cmd, questions, bufio.NewReaderSize(answers, 64<<10)}
}

// WriteTo writes the object with an id to w.
func (b *Blobs) WriteTo(w io.Writer, id string) error {
	if b.cmd == nil {
		return ErrNoObject
	}
	_, _ = io.WriteString(b.questions, id+"\n") // if git has ended, there is no answer either
	return b.Next(w)
}

// Ask asks for many objects at once, so that git need not wait for the reader. Call
// Next for each in turn, or else end the context before Close.
func (b *Blobs) Ask(ids []string) {
	if b.cmd != nil {
		go func() { _, _ = io.WriteString(b.questions, strings.Join(ids, "\n")+"\n") }()
	}
}

// Next writes the next object that was asked for to w.
func (b *Blobs) Next(w io.Writer) error {
	if b.cmd == nil {
		return ErrNoObject
	}
	head, _ := b.answers.ReadString('\n')
	size, err := strconv.ParseInt(strings.TrimSpace(head), 10, 64)
	if err != nil {
		return ErrNoObject
	}
	object := &io.LimitedReader{R: b.answers, N: size}
	_, err = io.Copy(w, object)
	// The object is followed by a line end. What w refused must be read past too.
	_, errRest := b.answers.Discard(int(object.N) + 1)
	return errors.Join(err, errRest)
}

// Close ends the process.
func (b *Blobs) Close() {
	if b.cmd != nil {
		_ = b.questions.Close()
		_ = b.cmd.Wait()
	}
}
