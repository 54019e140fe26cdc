package bash

import (
	"slices"
	"strconv"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// builtin runs the commands that change the shell itself. It is false for any other.
func (in *interp) builtin(c *command.Call) (status, bool) {
	args := c.Args[1:]
	if in.outermost && dropsExitTrap(c) {
		c.World.EscapesMasking()
	}
	switch name := c.Args[0].Text; name {
	case ":", "true":
	case "false":
		return status{truth: effect.No}, true
	case "cd", "chdir", "pushd", "popd":
		return in.changeDir(c), true
	case "pwd":
		in.print(command.Stream{Text: c.Dir + "\n"})
	case "continue":
		return status{flow: command.Continue}, true
	case "break":
		return status{flow: command.Break}, true
	case "return":
		if in.frame != nil && (len(args) == 0 || args[0].Text == "0" || !args[0].Known()) {
			in.frame.returnsTrue = true
		}
		return status{flow: command.Return}, true
	case "exit":
		return status{flow: command.Exit}, true
	case "builtin", "command", "noglob", "nocorrect":
		return in.bypass(c)
	case "eval":
		return in.eval(c, command.Join(args), c.Site), true
	case "source", ".":
		return in.include(c), true
	case "trap":
		in.setTrap(c)
	case "set":
		in.set(args)
	case "shopt", "setopt":
		in.dotglob = in.dotglob || namesOption(args, "dotglob globdots")
		if namesOption(args, "nullglob") {
			in.nullglob = !namesOption(args, "-u")
		}
		in.extendedGlob = in.extendedGlob || namesOption(args, "extendedglob")
	case "shift":
		in.shift(args)
	case "unset":
		for _, name := range args {
			in.assign(name.Text, value{})
		}
	case "read":
		return in.read(args), true
	case "mapfile", "readarray":
		in.mapfile(args)
	case "getopts":
		return in.getopts(args), true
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

// dropsExitTrap reports whether a builtin may keep the shell's EXIT trap from
// running, or from finding the output.
func dropsExitTrap(c *command.Call) bool {
	args := c.Args[1:]
	switch c.Args[0].Text {
	case "trap":
		return slices.ContainsFunc(args, func(w command.Word) bool { return wordlist.Has("exit sigexit 0", strings.ToLower(w.Text)) }) ||
			!command.AllKnown(args[min(1, len(args)):])
	case "exec":
		return true
	case "eval", "source", ".":
		return !command.AllKnown(args)
	}
	return false
}

// bypass runs "command cd" and the like in this shell. With options, command
// is left to the table of wrappers.
func (in *interp) bypass(c *command.Call) (status, bool) {
	if len(c.Args) < 2 || strings.HasPrefix(c.Args[1].Text, "-") {
		return status{}, false
	}
	inner := *c
	for len(inner.Args) > 1 && inner.Args[0].Text == c.Args[0].Text {
		inner.Args = inner.Args[1:]
	}
	return in.nest(func() status { return in.runSkippingFunctions(&inner) }), true
}

func (in *interp) eval(c *command.Call, text string, site effect.Site) status {
	if !c.World.Spend(len(text) / parsedPerStep) {
		return status{flow: command.Exit}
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
	if len(c.Args) > 2 {
		defer func(outer []command.Word) { in.params = outer }(in.params)
		in.params = c.Args[2:]
	}
	in.call.Land(command.Return, func() { in.eval(c, text, c.Inside(file.Text, 1).Site) })
	return likely() // even after an exit, which may rest on a guess about its settings
}

// setTrap keeps a handler for the end, where its variables are final.
func (in *interp) setTrap(c *command.Call) {
	args := command.Flags{Ordered: true}.Parse(c.Args[1:]).Operands
	if len(args) > 1 && args[0].Text != "-" {
		in.traps = append(in.traps, source{args[0].Text, c.Site})
	}
}

// namesOption looks for one of some options. zsh ignores case and underscores in them.
func namesOption(args []command.Word, options string) bool {
	return slices.ContainsFunc(args, func(w command.Word) bool {
		return wordlist.Has(options, strings.ToLower(strings.ReplaceAll(w.Text, "_", "")))
	})
}

// set takes -e from options such as "-euo pipefail", and $1, $2... from what follows them.
func (in *interp) set(args []command.Word) {
	for len(args) > 0 {
		option := args[0].Text
		if !strings.HasPrefix(option, "-") && !strings.HasPrefix(option, "+") {
			in.params = args
			return
		}
		args = args[1:]
		if option == "--" {
			in.params = args
			return
		}
		errexit := strings.Contains(option, "e")
		if strings.HasSuffix(option, "o") && len(args) > 0 {
			errexit = errexit || args[0].Text == "errexit"
			in.dotglob = in.dotglob || namesOption(args[:1], "globdots")
			in.extendedGlob = in.extendedGlob || namesOption(args[:1], "extendedglob")
			args = args[1:]
		}
		if errexit {
			in.errexit = option[0] == '-'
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
