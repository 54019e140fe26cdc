package bash

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

func (in *interp) changeDir(c *command.Call) status {
	p := command.Flags{}.Parse(c.Args[1:])
	operands := p.Operands
	from := c.Dir
	if logical := in.logicalDir(); c.Machine == nil && effect.Known(logical) && logical != from && c.World.Physical(logical) == from {
		from = logical
	}
	var to command.Word
	switch name := c.Args[0].Text; {
	case name == "popd" && len(in.dirs) > 0:
		to, in.dirs = command.Lit(in.dirs[len(in.dirs)-1]), in.dirs[:len(in.dirs)-1]
	case name == "popd":
		return status{}
	case len(operands) == 0:
		to = in.named("HOME")
	case operands[0].Text == "-":
		to = in.named("OLDPWD")
	default:
		to = operands[0]
	}
	if c.Args[0].Text == "pushd" {
		in.dirs = append(in.dirs, from)
	}
	here := *c
	here.Dir = from
	dir := in.destination(&here, to)
	if p.Has("-P") && c.Machine == nil && effect.Known(dir) {
		dir = c.World.Physical(dir)
	}
	enter := func() status {
		in.assign("OLDPWD", scalar(command.Lit(from)))
		in.assign(dirVar, scalar(command.Lit(dir)))
		return likely()
	}
	if c.Machine != nil || !effect.Known(dir) || c.World.Type(dir) == effect.Dir || in.lenient() && !c.World.Settled() {
		return enter()
	}
	// The folder is not there, so the shell may well stay where it is.
	b, _ := in.inBranch(effect.MayHaveRun, enter)
	return status{ifTrue: []*effect.Branch{b}}
}

func (in *interp) destination(c *command.Call, to command.Word) string {
	if to.Glob && to.Select == nil && c.Machine == nil {
		if paths, _ := c.World.Expand(c.Target(to)); len(paths) == 1 {
			return paths[0]
		}
	}
	if to.Glob { // keep the folder that the matches lie in
		fixed := to.Text[:strings.IndexAny(to.Text+"*", `*?[{\`)]
		return c.Path(command.Lit(fixed + effect.Hole))
	}
	// An empty $TMPDIR leaves the shell somewhere else, and nothing is known of
	// what lies above another machine's home folder.
	if dir := c.Path(to); dir != effect.TempVariable && (c.Machine == nil || dir != "/home" || to.Text == dir) {
		return dir
	}
	return effect.Hole
}

// named is the value of a variable as one word.
func (in *interp) named(name string) command.Word {
	if v, _ := in.variable(name); len(v.words) == 1 {
		return v.words[0]
	}
	return command.Unknown("$" + name)
}

// asMatched spells a wildcard's match as the shell would: relative, if the
// pattern is.
func asMatched(dir, pattern, path string) string {
	if rel, ok := fspath.Below(dir, path); ok && rel != "" && !fspath.IsAbs(pattern) {
		if path = rel; strings.HasPrefix(pattern, "./") {
			path = "./" + rel
		}
	}
	if strings.HasSuffix(pattern, "/") {
		return path + "/"
	}
	return path
}
