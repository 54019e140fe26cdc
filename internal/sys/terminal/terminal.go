// Package terminal finds out what kind of screen a command writes to.
package terminal

import (
	"io"
	"os"

	"golang.org/x/term"

	"hookbelt/internal/sys/platform"
)

// Info describes a screen. The zero value is that of a pipe or a file.
type Info struct {
	// Attached is set for a terminal.
	Attached bool
	// Colour is set if the terminal shows colours, and the user has not set NO_COLOR.
	Colour bool
	// Width is the number of columns, or 0 if lines have no limit.
	Width int
}

// Of describes the screen behind a writer.
func Of(w io.Writer) Info {
	f, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) {
		return Info{}
	}
	width, _, _ := term.GetSize(int(f.Fd()))
	return Info{Attached: true, Colour: showsColour(), Width: width}
}

// Style is the parameter of an SGR sequence.
type Style string

// The styles.
const (
	Normal Style = ""
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

// Paint gives a text a style, if the screen has colours. The text must already be safe to display.
func (i Info) Paint(style Style, text string) string {
	if !i.Colour || style == Normal || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

func showsColour() bool {
	// Windows' old console would print the sequences.
	capable := !platform.Is(platform.Windows) || os.Getenv("WT_SESSION")+os.Getenv("TERM_PROGRAM") != ""
	wanted := os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return capable && wanted
}
