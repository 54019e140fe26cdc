// Package tasks follows a project's named tasks to the commands behind them:
// the scripts of package.json, deno.json and composer.json, and the recipes of
// make and just. It reads the files, and runs nothing.
package tasks

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/lang/justfile"
	"hookbelt/internal/guard/lang/makefile"
)

// Tables lists the task runners. Their rows decline a call that runs no task.
var Tables = []command.Table{{
	{Names: "npm pnpm yarn yarnpkg bun", As: command.FollowFunc(runManager)},
	{Names: "npm-run-all npm-run-all2 run-s run-p", Run: runAll, Flags: command.Flags{Valued: "--max-parallel --npm-path"}},
	{Pattern: "{npm,pnpm,yarn,bun}:*", Run: runShorthand},
	{Names: "turbo lerna", As: command.FollowFunc(runEverywhere)},
	{Names: "node deno composer", As: command.FollowFunc(runTask)},
	{Names: "make gmake gnumake mingw32-make", Run: func(c *command.Call, _ command.Parsed) command.Stream { return makefile.Run(c) }},
	{Names: "just", Run: func(c *command.Call, _ command.Parsed) command.Stream { return justfile.Run(c) }},
}}

// runShorthand follows npm:lint, which is how concurrently writes "npm run lint".
// A * in it picks several scripts.
func runShorthand(c *command.Call, _ command.Parsed) command.Stream {
	_, pattern, _ := strings.Cut(c.Args[0].Text, ":")
	return runMatching(c, command.Lits(strings.ReplaceAll(pattern, "*", "{*,*:**}")))
}
