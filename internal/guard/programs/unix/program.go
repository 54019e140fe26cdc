// Package unix turns the arguments of everyday Unix programs into effects.
package unix

import (
	"cmp"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// Tables lists this package's programs.
var Tables = []command.Table{
	bsdRows, // before GNU's programs of the same names
	harmless, textRows, filterRows, fileRows, searchRows, runnerRows, networkRows, archiveRows, readers, wrappers, writers, hazards,
}

// Powerful lists the programs that run other commands, or that can harm the system.
var Powerful = []command.Table{runnerRows, wrappers, hazards}

// harmless are everyday programs with no effects. Listing them early saves
// paging in every other table to find that out.
var harmless = command.Table{
	{Names: "go", Run: goTool, Flags: command.Flags{Ordered: true, Valued: "-C"}},
	{Names: "gofmt golangci-lint tsc vitest jest eslint prettier biome pytest ruff mypy rustc gcc"},
	{Names: "wc sleep stat du df ps uname id", Traits: command.Predictable, Reads: always},
	{Names: "test type hostname", Traits: command.Predictable},
	{Names: "date", Traits: command.Predictable, Reads: &command.Reading{If: showsDate}},
	{Names: "file", Traits: command.Predictable, Reads: &command.Reading{Unless: "-C -z -Z --compile --uncompress --uncompress-noreport"}},
	{Names: "tree", Traits: command.Predictable, Reads: &command.Reading{Unless: "-o -R"}},
	{Names: "printenv", Run: printenv, Reads: always},
	{Names: "kill pkill killall", Run: kill},
	{Names: "yes", Run: yes},
	{Names: "cmp seq nproc md5sum sha1sum sha256sum", Reads: always},
}

// goTool follows "go run" as the unknown program that it builds.
func goTool(c *command.Call, p command.Parsed) command.Stream {
	if p.Operand(0) != "run" {
		return command.Opaque()
	}
	run := command.Flags{Ordered: true, Whole: true, Valued: "-C -tags -ldflags -gcflags -mod -modfile -exec"}.Parse(p.Operands[1:])
	arguments := run.Operands[min(1, len(run.Operands)):]
	return inFolder(inFolder(c, p, "-C"), run, "-C").Run(append(command.Lits("main"), arguments...))
}

// kill may end the shell itself, before that has masked its output.
func kill(c *command.Call, _ command.Parsed) command.Stream {
	c.World.EscapesMasking()
	return command.Opaque()
}

// yes prints its line without end.
func yes(_ *command.Call, p command.Parsed) command.Stream {
	return command.Stream{Text: cmp.Or(command.Join(p.Operands), "y") + "\n" + effect.Hole, Sources: command.Sources(p.Operands)}
}

// printenv shows the variables that it is given without their names.
func printenv(c *command.Call, _ command.Parsed) command.Stream {
	out := command.Opaque()
	for _, name := range c.Args[1:] {
		out.Sources = append(out.Sources, effect.Inherited(name.Text))
	}
	return out
}

func informational(p command.Parsed) bool { return p.Has("--help --version") }

// derived is the output of a program that rewrites its input in some way.
func derived(in command.Stream) command.Stream {
	return picked(in, false)
}

// picked is derived for a program that may only pick, order or number lines.
// keepsLines says whether it does so in this call.
func picked(in command.Stream, keepsLines bool) command.Stream {
	out := command.Stream{Text: effect.Hole, Sources: in.Sources}
	if !keepsLines {
		out = out.Altered()
	}
	if strings.Contains(in.Text, effect.Downloaded) {
		out.Text = effect.Downloaded
	} else if in.Text == effect.Revisions {
		out.Text = in.Text
	}
	return out
}

// inFolder is c in the folder that one of the options names, if any is given.
func inFolder(c *command.Call, p command.Parsed, options string) *command.Call {
	if dir, ok := p.Value(options); ok {
		return c.In(dir)
	}
	return c
}
