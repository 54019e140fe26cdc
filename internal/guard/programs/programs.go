// Package programs is the one lookup from a program's name to the table row
// that knows it. The tables lie in the packages below this one, and those of
// interpreters beside their languages.
package programs

import (
	"iter"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/cmdexe"
	"hookbelt/internal/guard/lang/inline"
	"hookbelt/internal/guard/lang/powershell"
	"hookbelt/internal/guard/programs/git"
	"hookbelt/internal/guard/programs/remote"
	"hookbelt/internal/guard/programs/services"
	"hookbelt/internal/guard/programs/tasks"
	"hookbelt/internal/guard/programs/unix"
	"hookbelt/internal/sys/wordlist"
)

// families holds every table. Where rows share a name, the earlier is tried first.
var families = [...]struct {
	tables []command.Table
	// traits hold for every row, beside its own.
	traits command.Trait
}{
	{tables: git.Tables},
	{tables: unix.Tables},
	{tables: powershell.Tables},
	{tables: cmdexe.Tables},
	{tables: remote.Tables},
	{tables: services.Tables, traits: command.Destructive},
	{tables: tasks.Tables},
	{tables: inline.Tables},
}

// lookup yields each row that has a name, with its traits.
func lookup(name string) iter.Seq2[*command.Program, command.Trait] {
	// Homebrew puts a g before GNU's programs.
	const prefixed = "rm mv cp ln sed find xargs tar dd shred truncate chmod chown timeout grep cat head tail env install unlink tee touch mkdir chgrp"
	if bare, ok := strings.CutPrefix(name, "g"); ok && wordlist.Has(prefixed, bare) {
		name = bare
	}
	return func(yield func(*command.Program, command.Trait) bool) {
		for _, family := range families {
			for _, table := range family.tables {
				for i := range table {
					if row := &table[i]; row.Named(name) && !yield(row, row.Traits|family.traits) {
						return
					}
				}
			}
		}
	}
}

// Follow reports the effects of a call. It returns the output, and the traits
// of the row that knew the call, if one did.
func Follow(c *command.Call) (command.Stream, command.Trait) {
	name := c.Program()
	if !effect.Known(name) {
		return followUnknown(c), 0
	}
	// A script that can be read counts for what it holds, whatever its name.
	for _, follow := range [...]command.FollowFunc{unix.RunScript, inline.RunScript, cmdexe.RunScript} {
		if out, ok := follow(c); ok {
			return out, 0
		}
	}
	hasRow := false
	for row, traits := range lookup(name) {
		if out, ok := row.Follow(c); ok {
			if traits&command.Versioned != 0 { // an interpreter
				followScriptArguments(c)
			}
			return out, traits
		}
		hasRow = hasRow || row.Names != "" // a pattern, such as that for cmdlets, says nothing of this program
	}
	return followUnlisted(c, hasRow), 0
}

// Destructive reports whether a program's name alone is a reason for care.
func Destructive(name string) bool {
	for row, traits := range lookup(name) {
		if traits&command.Destructive != 0 && !wordlist.Has(row.Everyday, name) {
			return true
		}
	}
	return false
}

// OnlyReads reports whether a call is sure to change nothing, if its first word
// is the usual program of that name.
func OnlyReads(c *command.Call) bool {
	name := c.Program()
	if name == "" || name != c.Args[0].Text { // a path could be any program
		return false
	}
	for row := range lookup(name) {
		if row.OnlyReads(c) {
			return true
		}
	}
	return false
}
