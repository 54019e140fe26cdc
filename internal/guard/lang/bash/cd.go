package bash

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// changeDir runs cd, pushd and popd.
func (in *interp) changeDir(c *command.Call) status {
	name := c.Args[0].Text
	p := command.Flags{}.Parse(c.Args[1:])
	here := *c // cd .. goes up from the path as it was given, not from a symlink's target
	logical := in.logicalDir()
	if c.Machine == nil && effect.Known(logical) && logical != c.Dir && c.World.Physical(logical) == c.Dir {
		here.Dir = logical
	}
	var to command.Word
	switch {
	case name == "popd" && len(in.dirs) == 0:
		return status{}
	case name == "popd":
		to = command.Lit(in.dirs[len(in.dirs)-1])
		in.dirs = in.dirs[:len(in.dirs)-1]
	case len(p.Operands) == 0:
		to = in.named("HOME")
	case p.Operand(0) == "-":
		to = in.named("OLDPWD")
	default:
		to = p.Operands[0]
	}
	if name == "pushd" {
		in.dirs = append(in.dirs, here.Dir)
	}
	dir := destination(&here, to)
	onDisk := c.Machine == nil && effect.Known(dir)
	if p.Has("-P") && onDisk {
		dir = c.World.Physical(dir)
	}
	enter := func() status {
		in.loadOver(here.Dir, dir)
		in.assign("OLDPWD", scalar(command.Lit(here.Dir)))
		in.assign(dirVar, scalar(command.Lit(dir)))
		return likely()
	}
	isThere := onDisk && c.World.Type(dir) == effect.Dir && !c.World.MayBeGone(dir)
	if !onDisk || isThere || in.lenient() && !c.World.Settled() {
		return enter()
	}
	// The folder may not be there, so "cd missing; rm -r *" may well delete right here.
	entered, _ := in.perhaps(enter)
	return proving(entered)
}

// destination is the folder that cd's operand names, with holes for what is unknown.
func destination(c *command.Call, to command.Word) string {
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

// existingDirs are the folders that the shell may be in, such as the one that a failed
// cd leaves. Those that are missing are left out, unless all are.
func (in *interp) existingDirs() (dirs []*command.Call) {
	in.eachChoice(func() {
		if c := in.here(); c.Type(command.Lit(".")) == effect.Dir {
			dirs = append(dirs, c)
		}
	})
	if dirs == nil {
		return []*command.Call{in.here()}
	}
	return dirs
}
