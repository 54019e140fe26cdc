package cmdexe

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/wordlist"
)

// Run follows cmd, a batch file or one of Windows' own programs, started from
// any shell. It is false for every other program.
func Run(c *command.Call) (command.Stream, bool) {
	name := c.Program()
	switch {
	case name == "":
		return command.Stream{}, false
	case name == "cmd":
		return Start(c, lineFor(c.Args[1:])), true
	case isBatchFile(c.Args[0].Text):
		if out, ok := Batch(c, c.Args[0].Text, lineFor(c.Args[1:])); ok {
			return out, true
		}
	case wordlist.Has("rd del erase", name) || name == "rmdir" && slices.ContainsFunc(c.Args[1:], isRecursiveSwitch):
		// Other shells lack these, but what is meant is plain.
		return onFiles(c, name, argumentsOf(c)), true
	}
	return runProgram(c, name)
}

func isRecursiveSwitch(w command.Word) bool {
	return wordlist.Has("/s //s /s/q /q/s", strings.ToLower(w.Text))
}

// Knows reports whether a program that Run follows can destroy something.
func Knows(program string) bool {
	return wordlist.Has("rd rmdir del erase diskpart robocopy xcopy cipher takeown icacls vssadmin wbadmin bcdedit sdelete", program)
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
	if !in.descend() || !c.World.Spend(len(line)/bytesPerStep) {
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
	first, _ := firstField(quoted)
	if strings.ContainsAny(first, `\/`) && !strings.Contains(first, ".exe") && !strings.ContainsAny(quoted, `"&<>()@^|`) &&
		(isBatchFile(quoted) || strings.HasSuffix(quoted, ".exe")) {
		return line
	}
	return line[1:last] + line[last+1:]
}
