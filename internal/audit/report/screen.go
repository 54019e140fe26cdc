package report

import (
	"bufio"
	"io"
	"os"
	"runtime"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"
)

// style is the parameter of an SGR sequence.
type style string

const (
	normal style = ""
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

// Screen is buffered output that knows whether it is a terminal. As with any
// bufio.Writer, the first error is kept and returned by Flush.
type Screen struct {
	*bufio.Writer

	colour bool
	width  int // 0 if lines have no limit
}

// NewScreen uses colour on a terminal alone, and there unless NO_COLOR is set.
func NewScreen(w io.Writer) *Screen {
	s := &Screen{Writer: bufio.NewWriterSize(w, 64<<10)}
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		s.width, _, _ = term.GetSize(int(f.Fd()))
		// Windows' old console would print the sequences.
		capable := runtime.GOOS != "windows" || os.Getenv("WT_SESSION")+os.Getenv("TERM_PROGRAM") != ""
		s.colour = capable && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	}
	return s
}

// put writes text that is already safe to display.
func (s *Screen) put(st style, text string) {
	if s.colour && st != normal && text != "" {
		text = "\x1b[" + string(st) + "m" + text + "\x1b[0m"
	}
	_, _ = s.WriteString(text)
}

// column is put, padded to a width and followed by a gap. It returns how many
// characters that makes.
func (s *Screen) column(st style, text string, width int) int {
	length := utf8.RuneCountInString(text)
	padding := max(width-length, 0) + 2
	s.put(st, text)
	s.put(normal, strings.Repeat(" ", padding))
	return length + padding
}
