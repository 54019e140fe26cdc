package guard

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/bash"
	"hookbelt/internal/guard/lang/cmdexe"
	"hookbelt/internal/guard/lang/inline"
	"hookbelt/internal/guard/lang/powershell"
	"hookbelt/internal/guard/policy"
	"hookbelt/internal/guard/programs/git"
	"hookbelt/internal/guard/programs/remote"
	"hookbelt/internal/guard/programs/services"
	"hookbelt/internal/guard/programs/tasks"
	"hookbelt/internal/guard/programs/unix"
	"hookbelt/internal/sys/wordlist"
)

// Rules lists every rule.
func Rules() []*effect.Rule {
	return slices.Concat(policy.Rules(), command.Rules(), []*effect.Rule{&git.History}, services.Rules())
}

func (s *session) Exec(c *command.Call) command.Stream {
	if !s.Spend(2) {
		return command.Stream{}
	}
	name := c.Program()
	if !effect.Known(name) {
		s.unsettled = true
		return unix.RunUnknown(c)
	}
	if excused := s.excused; s.applyUserCommands(c) {
		s.excused = true
		defer func() { s.excused = excused }()
	}
	out := s.run(c)
	s.unsettled = s.unsettled || !unix.Predictable(name)
	if s.excused {
		out.Sources = nil
	}
	return out
}

// run asks each family in turn. Several know the same program, each for its own
// subcommands: "npm unpublish" is a service's, and "npm exec" a wrapper.
func (s *session) run(c *command.Call) command.Stream {
	for _, family := range [...]func(*command.Call) (command.Stream, bool){
		git.Run, unix.RunScript, unix.Run, powershell.Run, cmdexe.Run, remote.Run, services.Run, tasks.Run, inline.Run,
	} {
		if out, ok := family(c); ok {
			return out
		}
	}
	return unix.Unlisted(c)
}

func (s *session) Interpret(c *command.Call, dialect command.Dialect, text string) command.Stream {
	if !s.Spend(len(text) / 16) {
		return command.Stream{}
	}
	// Generated scripts, such as autoconf's, branch too much to follow to the end.
	// What has not turned up within a generous allowance is no definite loss.
	if c.Site.Lenient && s.scriptEnd == 0 {
		s.scriptEnd = s.steps + scriptSteps + len(text)/2
		defer func() { s.scriptEnd = 0 }()
	}
	switch dialect {
	case command.PowerShell:
		return powershell.Interpret(c, text)
	case command.Cmd:
		return cmdexe.Interpret(c, text)
	default:
		return bash.Interpret(c, dialect, text)
	}
}

// destructiveGit are the subcommands that make git worth a question when the
// rest of a command cannot be read.
const destructiveGit = "reset clean checkout restore push branch stash rm worktree"

func (s *session) Unparsed(c *command.Call, text string) {
	previous := ""
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n;&|(){}`'\"$<>\\", r) }) {
		name := strings.ToLower(word[strings.LastIndexByte(word, '/')+1:])
		if previous == "git" && wordlist.Has(destructiveGit, name) {
			name = "git " + name
		} else if previous = name; !destructive(name) {
			continue
		}
		c.Site.Command = ""
		c.Hazard(&policy.Unparsed, "run text that no shell dialect parses, and that names "+name)
		return
	}
}

func destructive(name string) bool {
	return name == "-delete" || unix.Destructive(name) || services.Knows(name) || powershell.Knows(name) || cmdexe.Knows(name)
}
