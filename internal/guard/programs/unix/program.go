// Package unix turns the arguments of everyday Unix programs into effects.
// Each family of programs is a table of plain values, which costs nothing at
// start-up. A program that is in no table has no effects.
package unix

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/wordlist"
)

// row is a program that needs a function of its own.
type row struct {
	names string
	flags command.Flags
	run   func(*command.Call, command.Parsed) command.Stream
}

// harmless are everyday programs that no family has a row for. Listing them saves
// paging in every family's code to find that out.
const harmless = "go gofmt golangci-lint tsc vitest jest eslint prettier biome pytest ruff mypy rustc gcc wc sleep date stat du df tree ps"

// Run reports the effects of a call and returns its output. It is false if the
// program is in none of the tables.
func Run(c *command.Call) (command.Stream, bool) {
	name := withoutGNUPrefix(c.Program())
	if wordlist.Has(harmless, name) {
		return command.Opaque(), true
	}
	for _, table := range [...][]row{textRows, filterRows, fileRows, searchRows, runnerRows, networkRows, archiveRows} {
		for i := range table {
			if r := &table[i]; wordlist.Has(r.names, name) {
				return r.run(c, r.flags.Parse(c.Args[1:])), true
			}
		}
	}
	if out, ok := runReader(c, name); ok {
		return out, true
	}
	if out, ok := runWrapper(c, name); ok {
		return out, true
	}
	return command.Opaque(), runWriter(c, name) || runSystem(c, name)
}

// withoutGNUPrefix undoes the g that Homebrew puts before GNU programs.
func withoutGNUPrefix(name string) string {
	const prefixed = "rm mv cp ln sed find xargs tar dd shred truncate chmod chown timeout grep cat head tail env"
	if bare, ok := strings.CutPrefix(name, "g"); ok && wordlist.Has(prefixed, bare) {
		return bare
	}
	return name
}

// Destructive reports whether a program's name alone is a reason for care.
func Destructive(name string) bool {
	const names = "rm rmdir unlink shred srm wipe dd truncate mv chmod chown rsync rimraf wipefs blkdiscard diskutil sgdisk parted"
	return wordlist.Has(names, name) || strings.HasPrefix(name, "mkfs") || strings.HasPrefix(name, "newfs")
}

// Predictable reports whether all that a program does to files is known.
func Predictable(name string) bool {
	return wordlist.Has("echo printf ls cat head tail wc grep egrep rg find pwd stat file du df date sleep which type whoami uname sort uniq "+
		"cut tr sed jq tree dirname basename realpath readlink mktemp mkdir touch rm rmdir mv cp ln chmod tee diff test bash sh env sudo "+
		"xargs timeout command id hostname ps nl", name)
}

func informational(p command.Parsed) bool { return p.Has("--help --version") }

// derived is the output of a program that rewrites its input in some way.
func derived(in command.Stream) command.Stream {
	out := command.Stream{Text: effect.Hole, Sources: in.Sources}
	if strings.Contains(in.Text, effect.Downloaded) {
		out.Text = effect.Downloaded
	} else if in.Text == effect.Revisions {
		out.Text = in.Text
	}
	return out
}

// input is what a program reads: its files, or without any, its standard input.
func input(c *command.Call, files []command.Word) command.Stream {
	if len(files) == 0 {
		return c.Stdin
	}
	var all command.Stream
	for _, w := range files {
		one := c.Stdin
		if w.Text != "-" && w.Text != "/dev/stdin" {
			one = c.Contents(w)
			if strings.HasPrefix(w.Text, "/dev/fd/") {
				one.Text, _ = c.ReadFile(w)
				one.Sources = w.Sources
			}
		}
		all = all.Then(one)
	}
	return all
}

// Unlisted is all that is assumed of a program in no table: that --output, or
// the like, with the name of a secret writes to it.
func Unlisted(c *command.Call) command.Stream {
	for _, file := range (command.Flags{Valued: "-o --output --out --out-file --output-file"}).Parse(c.Args[1:]).Options {
		if file.Value.Text != "" && (file.Name == "-o" || strings.HasPrefix(file.Name, "--out")) && protect.ByName(file.Value.Text).Secret() {
			c.Write(effect.Overwrite, file.Value, command.Opaque())
		}
	}
	return command.Opaque()
}
