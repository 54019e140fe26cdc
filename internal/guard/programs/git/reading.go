package git

import (
	"hookbelt/internal/guard/command"
	"hookbelt/internal/sys/wordlist"
)

// writesOrRuns are the options with which even git log writes a file or runs a program.
const writesOrRuns = "--output --open-files-in-pager --help --ext-diff --textconv --filters --show-signature --remerge-diff"

// viewers are the subcommands that change nothing in any other form.
const viewers = "status log diff show blame annotate shortlog describe rev-parse rev-list merge-base name-rev " +
	"ls-files ls-tree cat-file diff-tree for-each-ref show-ref check-ignore count-objects version"

func onlyReads(c *command.Call, _ command.Parsed) bool {
	global := globalFlags.Parse(c.Args[1:])
	if len(global.Operands) == 0 || !global.Only("-C -P --no-pager --no-optional-locks") {
		return false
	}
	here := *c
	for _, dir := range global.Values("-C") {
		here.Dir = here.Target(dir).Path
	}
	return views(global.Operand(0), global.Operands[1:]) && c.World.PlainGit(here.Dir)
}

// views reports whether a subcommand, with these arguments, only shows something.
func views(name string, args []command.Word) bool {
	first := ""
	if len(args) > 0 {
		first = args[0].Text
	}
	switch name {
	case "grep":
		return !command.MayHave(args, "-O")
	case "branch":
		return lists(args, "-a -r -v --all --remotes --verbose --show-current")
	case "tag":
		return lists(args, "-n")
	case "stash":
		return wordlist.Has("list show", first)
	case "worktree":
		return first == "list"
	case "remote":
		return len(args) == 0 || first == "get-url" || len(args) == 1 && wordlist.Has("-v --verbose", first)
	case "config":
		return wordlist.Has("--get --get-all --get-regexp --list -l", first)
	}
	return wordlist.Has(viewers, name)
}

// lists reports whether branch or tag lists refs, and makes or changes none.
func lists(args []command.Word, options string) bool {
	p := command.Flags{Valued: "--sort --format"}.Parse(args)
	takesPatterns := len(p.Operands) == 0 || p.Has(listsRefs)
	return command.AllKnown(args) && takesPatterns && p.Only(options+" --sort --format --no-color "+listsRefs)
}
