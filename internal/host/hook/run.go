package hook

import (
	"fmt"
	"io"
	"os"

	"hookbelt/internal/sys/state"
	"hookbelt/internal/sys/termtext"
)

// Handler does one hook's work. An Output returned beside an error is still
// delivered.
type Handler func(*Input) (Output, error)

// Run is the main function of every hook but the guards. It always exits 0,
// so that it never blocks work. An error or a panic is shown to the user once
// per session.
func Run(name string, enabled bool, handle Handler) {
	if !enabled {
		_, _ = io.Copy(io.Discard, os.Stdin) // Claude Code is still writing
		return
	}
	_ = answer(name, os.Stdin, handle).Write(os.Stdout) // nobody is left to tell
}

func answer(name string, stdin io.Reader, handle Handler) Output {
	in, err := Read(stdin)
	if err != nil {
		return Output{SystemMessage: notice(name, err)}
	}
	out, err := recovering(handle, in)
	if err != nil && state.Once(in.SessionID, notice(name, err)) {
		if out.SystemMessage != "" {
			out.SystemMessage += "\n"
		}
		out.SystemMessage += notice(name, err)
	}
	return out
}

func recovering(handle Handler, in *Input) (out Output, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			out, err = Output{}, fmt.Errorf("internal fault: %v", fault)
		}
	}()
	return handle(in)
}

func notice(name string, err error) string {
	return "hookbelt " + name + ": " + termtext.Cut(termtext.Line(err.Error()), 600)
}
