// Package remote follows a command to where it runs: another computer, a
// container or a virtual machine. It only moves the command there. What the
// command does is judged as anywhere else, without this machine's facts.
package remote

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/programs/subcommand"
)

// route is a way to run a command somewhere else.
type route struct {
	// words is the subcommand, as a pattern of package subcommand.
	words string
	// valued lists the options that take a value.
	valued string
	// host lists the options that name the machine. Without any, the first
	// operand does.
	host string
	// script lists the options that hold a command line, in place of operands.
	script string
	// dir and env list the options that set the folder and a variable.
	dir, env string
	traits   trait
	// follow takes over for a route with rules of its own. It is given the
	// arguments after the subcommand.
	follow func(r *route, c *command.Call, args []command.Word) command.Stream
}

type trait uint8

const (
	// login joins the operands for a shell, which starts in the home folder
	// and reads standard input if there are none.
	login trait = 1 << iota
	// joined only joins the operands for a shell.
	joined
	// dashes puts the command after "--".
	dashes
	// onThisComputer keeps what is passed in from counting as sent away.
	onThisComputer
	// throwaway marks a machine that is made for this one command.
	throwaway
	// oneDash reads -task as one option.
	oneDash
)

// Follow is false if c runs nothing elsewhere.
func (r *route) Follow(c *command.Call) (command.Stream, bool) {
	args, ok := subcommand.Match(r.words, c.Args[1:])
	switch {
	case !ok || managesWSL(c.Program(), args):
		return command.Stream{}, false
	case r.follow != nil:
		return r.follow(r, c, args), true
	}
	host, p := r.parse(args)
	return r.enter(c, host, p), true
}

func (r *route) has(t trait) bool { return r.traits&t != 0 }

// enter follows the command in p on the host.
func (r *route) enter(c *command.Call, host command.Word, p command.Parsed) command.Stream {
	machine := &effect.Machine{Name: machineName(c, host), Throwaway: r.has(throwaway)}
	if !r.has(onThisComputer) {
		send(c)
	}
	dir := effect.Hole
	if r.has(login) {
		dir = command.RemoteHome
	}
	there := settle(c, c.On(machine, dir), p, r.dir, r.env)

	if script, ok := p.Value(r.script); ok {
		return there.Script(command.Bash, script.Text)
	}
	switch {
	case len(p.Operands) == 0 && r.has(login):
		return there.Run(command.Lits("bash"))
	case r.has(login | joined):
		return there.Script(command.Bash, command.Join(p.Operands))
	}
	return there.Run(p.Operands)
}

// parse returns the machine's name, and the command as the operands.
func (r *route) parse(args []command.Word) (host command.Word, p command.Parsed) {
	flags := command.Flags{Valued: strings.Join([]string{r.valued, r.host, r.script, r.dir, r.env}, " "), Whole: r.has(oneDash)}
	if i := slices.IndexFunc(args, func(w command.Word) bool { return w.Text == "--" }); i >= 0 && r.has(dashes) {
		p = flags.Parse(args[:i])
		if host, _ = p.Value(r.host); host.Text == "" && len(p.Operands) > 0 {
			host = p.Operands[0]
		}
		p.Operands = args[i+1:]
		return host, p
	}
	flags.Ordered = r.script == ""
	p = parseOptions(flags, args)
	if r.host != "" || len(p.Operands) == 0 {
		host, _ = p.Value(r.host)
		return host, p
	}
	// Options may also follow the machine's name.
	return p.Operands[0], flags.Resume(p)
}

// parseOptions also passes over the likes of $SSH_OPTS. Only its name tells such
// a variable from one that holds the machine's name.
func parseOptions(flags command.Flags, args []command.Word) command.Parsed {
	const optionNames = "*opt*|*flag*|*args*|*tty*"
	p := flags.Parse(args)
	for flags.Ordered && len(p.Operands) > 1 && p.Operands[0].Text == effect.Hole {
		name := strings.ToLower(p.Operands[0].Written)
		if strings.Contains(name, "(") || !subcommand.Is(optionNames, name) {
			break
		}
		p = flags.Resume(p)
	}
	return p
}

func machineName(c *command.Call, host command.Word) string {
	if host.Text == "" {
		return "the " + c.Program() + " machine"
	}
	return host.Shown()
}

// settle applies the options that set the folder and variables over there.
func settle(here, there *command.Call, p command.Parsed, dirOptions, envOptions string) *command.Call {
	if dir, ok := p.Value(dirOptions); ok {
		there = there.In(dir)
	}
	for _, setting := range p.Values(envOptions) {
		if name, value, ok := strings.Cut(setting.Text, "="); ok {
			there = there.WithVar(name, setting.WithText(value))
		} else if value, ok := here.Var(name); ok {
			there = there.WithVar(name, value)
		}
	}
	return there
}

// send reports the local files whose content travels with the command. A
// token that a program printed is left out: handing it over is how it is used.
func send(c *command.Call) {
	sources := slices.Concat(c.Stdin.Sources, command.Sources(c.Args))
	c.Expose(effect.Send, slices.DeleteFunc(sources, func(t effect.Target) bool {
		return t.Machine != nil || t.Path == effect.StoredSecret
	}))
}
