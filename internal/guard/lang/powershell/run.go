package powershell

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/wordlist"
)

// Tables lists PowerShell, its script files and its cmdlets, as any shell starts them.
var Tables = []command.Table{hazards, {
	{Names: "pwsh powershell pwsh-preview", Run: start},
	{Pattern: "*.{ps1,psm1}", As: command.FollowFunc(followScript)},
	{Names: "remove-item ri clear-content invoke-expression iex", Traits: command.Destructive, As: command.FollowFunc(followCmdlet)},
	{Pattern: "*-*", As: command.FollowFunc(followCapitalised)},
}}

func followScript(c *command.Call) (command.Stream, bool) {
	in := newInterpreter(c)
	out, ok := in.script(c.Args[0], argumentsOf(c.Args[1:]), linesOf(c.Stdin), false)
	return in.output(out), ok
}

// followCmdlet follows a cmdlet in another shell. That has none, but what is
// meant is plain. An alias is not: ri and iex are also Ruby's and Elixir's.
func followCmdlet(c *command.Call) (command.Stream, bool) {
	if !isCmdletName(c.Program()) {
		return command.Stream{}, false
	}
	in := newInterpreter(c)
	out, ok := in.cmdlet(c.Program(), argumentsOf(c.Args[1:]), linesOf(c.Stdin), c.Stdin.Text != "")
	return in.output(out), ok
}

// followCapitalised tells Format-Table from a program such as format-check.
func followCapitalised(c *command.Call) (command.Stream, bool) {
	if first := c.Args[0].Text[0]; first < 'A' || first > 'Z' {
		return command.Stream{}, false
	}
	return followCmdlet(c)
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
	return command.Completed("command file encodedcommand interactive "+hostValued, name)
}

const hostValued = "executionpolicy windowstyle workingdirectory outputformat inputformat version " +
	"configurationname configurationfile custompipename settingsfile psconsolefile"

// start follows pwsh or powershell. They differ in what a bare operand is.
func start(c *command.Call, _ command.Parsed) command.Stream {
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
