package bash

import (
	"slices"
	"strconv"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// builtin runs the commands that change the shell itself.
func (in *interp) builtin(c *command.Call) (status, bool) {
	args := c.Args[1:]
	switch name := c.Args[0].Text; name {
	case ":", "true":
	case "false":
		return status{truth: no}, true
	case "cd", "chdir", "pushd", "popd":
		return in.changeDir(c), true
	case "pwd":
		in.print(command.Stream{Text: c.Dir + "\n"})
	case "exit", "return", "break", "continue":
		return leaving(name), true
	case "builtin", "command", "noglob", "nocorrect":
		return in.bypass(c)
	case "eval":
		return in.eval(c, command.Join(args), c.Site), true
	case "source", ".":
		return in.include(c), true
	case "trap":
		in.setTrap(c)
	case "set", "shopt", "setopt":
		in.setOptions(name, args)
	case "shift":
		in.shift(args)
	case "unset":
		for _, name := range args {
			in.assign(name.Text, value{})
		}
	case "read", "mapfile", "readarray", "getopts":
		return in.read(c), true
	case "printf":
		if len(args) < 3 || args[0].Text != "-v" {
			return status{}, false
		}
		out := c.Run(append(command.Lits("printf"), args[2:]...))
		in.assign(args[1].Text, scalar(command.Word{Text: out.Text, Sources: out.Sources}))
	default:
		return status{}, false
	}
	return likely(), true
}

func leaving(name string) status {
	switch name {
	case "continue":
		return status{flow: nextIteration}
	case "break":
		return status{flow: leaveLoop}
	case "return":
		return status{flow: leaveFunction}
	}
	return status{flow: exit}
}

// bypass runs "command cd" and the like in this shell. With options, command
// is left to the table of wrappers.
func (in *interp) bypass(c *command.Call) (status, bool) {
	if len(c.Args) < 2 || strings.HasPrefix(c.Args[1].Text, "-") {
		return status{}, false
	}
	inner := *c
	for inner.Args = c.Args[1:]; len(inner.Args) > 1 && inner.Args[0].Text == c.Args[0].Text; {
		inner.Args = inner.Args[1:]
	}
	return in.nest(func() status { return in.runSkippingFunctions(&inner) }), true
}

func (in *interp) nest(body func() status) status {
	if in.depth > command.MaxDepth {
		in.tooDeep()
		return status{flow: exit}
	}
	in.depth++
	st := body()
	in.depth--
	return st
}

func (in *interp) eval(c *command.Call, text string, site effect.Site) status {
	if !c.World.Spend(len(text) / 16) {
		return status{flow: exit}
	}
	c.CheckCode(text)
	return in.nest(func() status { return in.script(text, site) })
}

// include runs source. A file that keeps including itself is dropped, since
// scripts guard against that by means that may not be decidable here.
func (in *interp) include(c *command.Call) status {
	if len(c.Args) < 2 {
		return status{}
	}
	file := c.Args[1]
	text, ok := c.Input(), true
	if file.Text != "/dev/stdin" {
		text, ok = c.ReadScript(file)
	}
	if !ok && c.Type(file) == effect.File {
		in.sourced = append(slices.Clip(in.sourced), c.Target(file))
	}
	if !ok || in.depth > command.MaxDepth/2 && file.Text == c.Site.Script {
		return likely()
	}
	params := in.params
	if len(c.Args) > 2 {
		in.params = c.Args[2:]
	}
	in.eval(c, text, c.Inside(file.Text, 1).Site)
	if len(c.Args) > 2 {
		in.params = params
	}
	return likely() // even after an exit, which may rest on a guess about its settings
}

// setTrap keeps a handler for the end, where its variables are final.
func (in *interp) setTrap(c *command.Call) {
	args := command.Flags{Ordered: true}.Parse(c.Args[1:]).Operands
	if len(args) < 2 {
		return
	}
	if args[0].Text != "-" {
		in.traps = append(in.traps, trap{args[0].Text, c.Site})
	}
}

func (in *interp) setOptions(name string, args []command.Word) {
	for i := 0; i < len(args); i++ {
		switch text := strings.ToLower(args[i].Text); {
		case name != "set":
			in.dotglob = in.dotglob || wordlist.Has("dotglob globdots glob_dots", text)
		case text == "--":
			in.params = args[i+1:]
			return
		case !strings.HasPrefix(text, "-") && !strings.HasPrefix(text, "+"):
			in.params = args[i:]
			return
		default:
			errexit := strings.Contains(args[i].Text, "e")
			if strings.HasSuffix(text, "o") && i+1 < len(args) {
				i++
				errexit = errexit || args[i].Text == "errexit"
			}
			if errexit {
				in.errexit = text[0] == '-'
			}
		}
	}
}

func (in *interp) shift(args []command.Word) {
	n := 1
	if len(args) > 0 {
		n, _ = strconv.Atoi(args[0].Text)
	}
	// A word that stands for many is never used up.
	if n > 0 && n <= len(in.params) && !in.params[n-1].Many {
		in.params = in.params[n:]
		in.consumed++
	}
}
