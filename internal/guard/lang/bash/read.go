package bash

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// read runs the builtins that fill variables from the input or the arguments.
func (in *interp) read(c *command.Call) status {
	if c.Args[0].Text == "getopts" {
		if len(in.params) == 0 || in.params[0].Known() && !strings.HasPrefix(in.params[0].Text, "-") {
			return decided(false)
		}
		for _, name := range append(command.Texts(c.Args[min(2, len(c.Args)):]), "OPTARG", "OPTIND") {
			in.assign(name, scalar(command.Unknown("")))
		}
		return status{}
	}
	isRead := c.Args[0].Text == "read"
	flags := command.Flags{Valued: "-d -n -O -s -u -C -c"}
	if isRead {
		flags.Valued = "-a -d -i -n -N -p -t -u"
	}
	p := flags.Parse(c.Args[1:])
	names := append(p.Values("-a"), p.Operands...)
	if len(names) == 0 {
		names = command.Lits("REPLY")
	}
	unknownLine := command.Word{Text: effect.Hole, Many: true, Sources: in.stdin.Sources}
	if !isRead {
		lines := in.stdin.Paths
		if lines == nil {
			lines = []command.Word{unknownLine}
		}
		in.assign(names[0].Text, value{words: lines, set: true, array: true})
		return likely()
	}
	line, st := unknownLine, status{}
	if len(names) == 1 && !p.Has("-a -u -n -N") {
		line, st = in.nextLine(unknownLine)
	}
	for _, name := range names {
		in.assign(name.Text, scalar(line))
	}
	return st
}

// nextLine takes a line off the input, if the input is known.
func (in *interp) nextLine(unknownLine command.Word) (line command.Word, st status) {
	switch s := in.stdin; {
	case len(s.Paths) > 0:
		line, s.Paths, s.Text = s.Paths[0], s.Paths[1:], ""
	case s.Paths != nil:
		return unknownLine, decided(false)
	case s.Text == "" || !effect.Known(s.Text):
		return unknownLine, status{}
	default:
		line.Text, s.Text, _ = strings.Cut(s.Text, "\n")
		if line.Sources = s.Sources; s.Text == "" {
			s.Paths = []command.Word{}
		}
	}
	in.consumed++
	return line, decided(true)
}
