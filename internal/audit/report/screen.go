package report

import (
	"bufio"
	"io"
	"strings"
	"unicode/utf8"

	"hookbelt/internal/sys/terminal"
)

type style = terminal.Style

const (
	normal = terminal.Normal
	bold   = terminal.Bold
	dim    = terminal.Dim
	red    = terminal.Red
	green  = terminal.Green
	yellow = terminal.Yellow
	cyan   = terminal.Cyan
)

// Screen is buffered output that knows whether it is a terminal. As with any
// bufio.Writer, the first error is kept and returned by Flush.
type Screen struct {
	*bufio.Writer
	terminal.Info
}

// NewScreen uses colour on a terminal alone, and there unless NO_COLOR is set.
func NewScreen(w io.Writer) *Screen {
	return &Screen{Writer: bufio.NewWriterSize(w, 64<<10), Info: terminal.Of(w)}
}

// put writes text that is already safe to display.
func (s *Screen) put(st style, text string) { _, _ = s.WriteString(s.Paint(st, text)) }

// column is put, padded to a width and followed by a gap. It returns how many
// characters that makes.
func (s *Screen) column(st style, text string, width int) int {
	length := utf8.RuneCountInString(text)
	padding := max(width-length, 0) + 2
	s.put(st, text)
	s.put(normal, strings.Repeat(" ", padding))
	return length + padding
}
