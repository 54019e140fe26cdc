// Package tasks follows a project's named tasks to the commands behind them:
// the scripts of package.json, deno.json and composer.json, and the recipes of
// make and just. It reads the files, and runs nothing.
package tasks

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/lang/justfile"
	"hookbelt/internal/guard/lang/makefile"
	"hookbelt/internal/sys/wordlist"
)

// Run reports the effects of the tasks that a call names, and returns their
// output. It is false if the call runs no task.
func Run(c *command.Call) (command.Stream, bool) {
	switch name := c.Program(); name {
	case "npm", "pnpm", "yarn", "yarnpkg", "bun":
		return runManager(c, name)
	case "npm-run-all", "npm-run-all2", "run-s", "run-p":
		return runAll(c), true
	case "turbo", "lerna":
		return runEverywhere(c)
	case "node", "deno", "composer":
		return runTask(c, name)
	case "make", "gmake", "gnumake", "mingw32-make":
		return makefile.Run(c), true
	case "just":
		return justfile.Run(c), true
	}
	// concurrently writes "npm run lint" as npm:lint, in which a * picks several.
	if manager, pattern, ok := strings.Cut(c.Args[0].Text, ":"); ok && wordlist.Has("npm pnpm yarn bun", manager) {
		return runMatching(c, command.Lits(strings.ReplaceAll(pattern, "*", "{*,*:**}"))), true
	}
	return command.Stream{}, false
}
