package cmdexe

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/wordlist"
)

// Tables lists cmd and Windows' own programs, as any shell starts them.
var Tables = []command.Table{{
	{Names: "cmd", Run: func(c *command.Call, _ command.Parsed) command.Stream { return Start(c, lineFor(c.Args[1:])) }},
	{Names: "rd del erase", Traits: command.Destructive, Run: runDelete},
	{Names: "rmdir", Traits: command.Destructive | command.Predictable, Run: runDelete},
	{Names: "robocopy", Traits: command.Destructive, As: tool(robocopy)},
	{Names: "xcopy", Traits: command.Destructive, As: tool(xcopy)},
	{Names: "takeown", Traits: command.Destructive, As: tool(takeown)},
	{Names: "icacls cacls", Traits: command.Destructive, As: tool(icacls)},
	{Names: "sdelete sdelete64", Traits: command.Destructive, As: tool(sdelete)},
	{Names: "diskpart", Traits: command.Destructive, As: tool(diskpart)},
	{Names: "format", As: tool(format)},
	{Names: "reg", As: tool(reg)},
	{Names: "findstr", Run: findstr},
	{Names: "forfiles", Run: forfiles},
}}

// RunScript follows a batch file. It is false for any other program.
func RunScript(c *command.Call) (command.Stream, bool) {
	if !isBatchFile(c.Args[0].Text) {
		return command.Stream{}, false
	}
	return Batch(c, c.Args[0].Text, lineFor(c.Args[1:]))
}

// runDelete follows cmd's commands in another shell. That lacks them, but what
// is meant is plain. Unix has an rmdir too, which removes only empty folders.
func runDelete(c *command.Call, _ command.Parsed) command.Stream {
	if c.Program() == "rmdir" && !slices.ContainsFunc(c.Args[1:], isRecursiveSwitch) {
		return command.Opaque()
	}
	return onFiles(c, c.Program(), argumentsOf(c))
}

func isRecursiveSwitch(w command.Word) bool {
	return wordlist.Has("/s //s /s/q /q/s", strings.ToLower(w.Text))
}

// IsCmd reports whether name, with or without a folder, is cmd.exe.
func IsCmd(name string) bool {
	return (&command.Call{Args: command.Lits(name)}).Program() == "cmd" && !isBatchFile(name)
}

// lineFor is the command line that a POSIX shell on Windows makes of arguments.
// Git Bash passes //c on as /c.
func lineFor(args []command.Word) string {
	texts := command.Texts(args)
	for i, text := range texts {
		if strings.HasPrefix(text, "//") && isSwitch(text) {
			texts[i] = text[1:]
		}
	}
	return winarg.Quote(texts)
}

// Batch follows a batch file, given the rest of its command line. It is false
// if the file cannot be read.
func Batch(c *command.Call, name, line string) (command.Stream, bool) {
	return newInterpreter(c).batch(name, line)
}

// Start follows cmd.exe, given its command line after the program's name.
func Start(c *command.Call, line string) command.Stream {
	return StartFor(c, line, command.Unknown(""))
}

// StartFor is Start for a line in which Files stands for what a search finds.
func StartFor(c *command.Call, line string, files command.Word) command.Stream {
	in := newInterpreter(c)
	in.files = files
	if !in.call.Descend() || !c.World.Spend(len(line)/bytesPerStep) {
		return command.Stream{}
	}
	for {
		_, rest, found := strings.Cut(line, "/")
		if !found || rest == "" {
			text := c.Input()
			in.call.Stdin = command.Stream{}
			return in.script(text, nil)
		}
		switch line = rest; rest[0] | 0x20 {
		case 'v':
			in.delayed = !strings.HasPrefix(strings.ToLower(rest[1:min(len(rest), len("v:off"))]), ":off")
		case 'c', 'k', 'r':
			return in.script(stripQuotes(strings.TrimLeft(rest[1:], blanks)), nil)
		}
	}
}

// stripQuotes drops the line's first and last quote if it starts with one,
// unless those are the only two and enclose the name of a program.
func stripQuotes(line string) string {
	last := strings.LastIndexByte(line, '"')
	switch {
	case !strings.HasPrefix(line, `"`):
		return line
	case last == 0:
		return line[1:]
	}
	quoted := strings.ToLower(line[1:last])
	first, _ := cutField(quoted, blanks)
	if strings.ContainsAny(first, `\/`) && !strings.Contains(first, ".exe") && !strings.ContainsAny(quoted, `"&<>()@^|`) &&
		(isBatchFile(quoted) || strings.HasSuffix(quoted, ".exe")) {
		return line
	}
	return line[1:last] + line[last+1:]
}
