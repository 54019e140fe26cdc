package powershell

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/wordlist"
)

// Run follows PowerShell, a script file or a cmdlet, started from any shell. It
// is false for every other program.
func Run(c *command.Call) (command.Stream, bool) {
	switch name := c.Program(); {
	case wordlist.Has("pwsh powershell pwsh-preview", name):
		return start(c), true
	case isScriptFile(name):
		in := newInterpreter(c)
		out, ok := in.script(c.Args[0], argumentsOf(c.Args[1:]), linesOf(c.Stdin), false)
		return in.output(out), ok
	case isCmdletName(name) && (Knows(name) || isCapitalised(c.Args[0].Text) && cmdletFor(name).run != nil):
		// Another shell has no cmdlets, but what is meant is plain.
		in := newInterpreter(c)
		out, ok := in.cmdlet(name, argumentsOf(c.Args[1:]), linesOf(c.Stdin), c.Stdin.Text != "")
		return in.output(out), ok
	}
	return command.Stream{}, false
}

// isCapitalised tells Format-Table from a program such as format-check.
func isCapitalised(name string) bool { return name[0] >= 'A' && name[0] <= 'Z' }

// Knows reports whether a cmdlet or alias, in lower case, can destroy something.
func Knows(program string) bool {
	_, _, isHazard := hazardOf(program)
	return isHazard || wordlist.Has("remove-item ri clear-content invoke-expression iex", program)
}

// argumentsOf reads the arguments of a script that is started with -File.
func argumentsOf(words []command.Word) []argument {
	var args []argument
	for _, w := range words {
		name, isParameter := strings.CutPrefix(w.Text, "-")
		if !isParameter || name == "" || name[0] == '-' {
			args = append(args, argument{value: value{{Word: w}}, hasValue: true})
			continue
		}
		name, given, hasValue := strings.Cut(name, ":")
		a := argument{name: name, value: textOf(given), hasValue: hasValue}
		if wordlist.Has("$true $false", strings.ToLower(given)) {
			a.value = booleanOf(effect.TruthOf(strings.EqualFold(given, "$true")))
		}
		args = append(args, a)
	}
	return args
}

// hostOption writes out an option of pwsh itself, or returns "" for an operand.
func hostOption(word string) string {
	name := strings.ToLower(strings.TrimLeft(word, "-/"))
	if name == "" || len(name) == len(word) || strings.ContainsAny(name, `/\. `) {
		return ""
	}
	switch name {
	case "cwa", "commandwithargs":
		return "command"
	case "ec":
		return "encodedcommand"
	case "wd":
		return "workingdirectory"
	case "ep", "if", "of", "ea":
		return "executionpolicy" // or another whose value nothing here reads
	}
	for full := range strings.SplitSeq("command file encodedcommand interactive "+hostValued, " ") {
		if strings.HasPrefix(full, name) {
			return full
		}
	}
	return name
}

const hostValued = "executionpolicy windowstyle workingdirectory outputformat inputformat version " +
	"configurationname configurationfile custompipename settingsfile psconsolefile"

// start follows pwsh or powershell. They differ in what a bare operand is.
func start(c *command.Call) command.Stream {
	in, legacy := newInterpreter(c), c.Program() == "powershell"
	in.followsLinks = legacy
	for args := c.Args[1:]; len(args) > 0; args = args[1:] {
		option := hostOption(args[0].Text)
		if option == "" {
			if option = "file"; legacy {
				option = "command"
			}
		} else if option == "command" || option == "file" || option == "encodedcommand" || wordlist.Has(hostValued, option) {
			args = args[1:]
		}
		switch {
		case len(args) == 0:
			return command.Opaque()
		case args[0].Text == "-":
			return in.interpret(c.Input())
		case option == "command":
			return in.interpret(command.Join(args))
		case option == "encodedcommand":
			text, _ := decodeBase64(args[0].Text)
			return in.interpret(text)
		case option == "file":
			out, _ := in.runFile(winarg.Path(in.here(), args[0]), argumentsOf(args[1:]), linesOf(c.Stdin), false)
			return in.output(out).Then(command.Opaque())
		case option == "workingdirectory":
			in.setDir(winarg.Folder(c, winarg.Path(c, in.atHome(args[0]))))
		}
	}
	return in.interpret(c.Input())
}
