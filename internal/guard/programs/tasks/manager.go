package tasks

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/sys/wordlist"
)

// builtins are the commands that a manager keeps for itself, where any other
// word names a script or an installed program.
func builtins(manager string) string {
	const shared = "add install i remove rm uninstall link unlink update upgrade outdated audit init create publish why info patch exec help"
	switch manager {
	case "pnpm":
		return shared + " un up ln ls list import rebuild prune fetch dedupe pack store env setup config root bin deploy dlx licenses view version"
	case "bun":
		return shared + " a test build pm repl x"
	}
	return shared + " list import pack cache config bin dlx global set plugin npm node version dedupe rebuild check licenses"
}

// lifecycle is the project's own scripts that a built-in command runs.
func lifecycle(verb string, operands int) string {
	switch {
	case wordlist.Has("install i ci", verb) && operands == 0:
		return "preinstall install postinstall preprepare prepare postprepare"
	case verb == "publish":
		return "prepublishOnly prepack prepare postpack publish postpublish"
	case verb == "pack":
		return "prepack prepare postpack"
	case verb == "version" && operands > 0:
		return "preversion version postversion"
	}
	return ""
}

// invocation is what a package manager is asked to do.
type invocation struct {
	manager string
	// Parsed has the manager's own options, and as operands the verb or script
	// and what follows it.
	command.Parsed
	explicit bool // "run" was given
	// filters pick workspaces; "*" picks all.
	filters []string
}

func parseInvocation(manager string, args []command.Word) invocation {
	flags := command.Flags{Ordered: manager != "npm", Whole: true, Valued: "-C -F --prefix --dir --cwd --filter --workspace --loglevel --reporter " +
		"--script-shell --registry --cache --env-file --workspace-concurrency --include --exclude --from -j --jobs"}
	if manager == "npm" {
		flags.Valued += " -w"
	}
	v := invocation{manager: manager, Parsed: flags.Parse(args)}
	skip := func(words int) {
		rest := v.Operands[min(words, len(v.Operands)):]
		if v.Operands = rest; flags.Ordered {
			p := flags.Parse(rest)
			v.Options, v.Operands = append(v.Options, p.Options...), p.Operands
		}
	}
	switch verb := v.Operand(0); {
	case verb == "workspace":
		v.filters = []string{v.Operand(1)}
		skip(2)
	case verb == "workspaces" && v.Operand(1) == "foreach":
		v.filters = []string{"*"}
		skip(2)
	case verb == "workspaces" && v.Operand(1) == "run", verb == "recursive":
		v.filters = []string{"*"}
		skip(1)
	}
	if v.explicit = wordlist.Has("run run-script rum urn", v.Operand(0)); v.explicit {
		skip(1)
	}
	if picked := command.Texts(v.Values("-F --filter --workspace --include -w")); slices.ContainsFunc(picked, func(s string) bool { return s != "" }) {
		v.filters = picked
	} else if v.Has("-ws --ws --workspaces") || manager == "pnpm" && v.Has("-r --recursive") {
		v.filters = []string{"*"}
	}
	return v
}

// script is the name of the script or program to run, or "" for a built-in command.
func (v invocation) script() string {
	switch verb := v.Operand(0); {
	case v.explicit:
		return verb
	case wordlist.Has("t tst", verb) && wordlist.Has("npm pnpm", v.manager):
		return "test"
	case v.manager == "npm" && !wordlist.Has("test start stop restart", verb), wordlist.Has(builtins(v.manager), verb):
		return ""
	default:
		return verb
	}
}

func runManager(c *command.Call) (command.Stream, bool) {
	v := parseInvocation(c.Program(), c.Args[1:])
	if len(v.Operands) == 0 && strings.HasPrefix(v.manager, "yarn") && !v.explicit {
		v.Operands = command.Lits("install")
	}
	name, hooks := v.script(), lifecycle(v.Operand(0), len(v.Operands)-1)
	if name == "" && (hooks == "" || v.Has("--ignore-scripts -g --global")) || v.Has("-h --help -v --version -e --eval -p --print") {
		return command.Stream{}, false
	}
	out := command.Stream{}
	for _, m := range v.packages(c) {
		if name != "" {
			one, ok := v.runIn(c, m, name)
			if !ok {
				return command.Stream{}, false
			}
			out = out.Then(one)
			continue
		}
		for hook := range strings.FieldsSeq(hooks) {
			out = out.Then(m.run(c, hook, nil))
		}
	}
	return out.Then(command.Opaque()), true
}

// packages are those that the call picks. Where there is no package.json, that is
// an empty one, since a program can still be run.
func (v invocation) packages(c *command.Call) []*manifest {
	dir := c.Dir
	if given, ok := v.Value("-C --prefix --dir --cwd"); ok {
		dir = c.In(given).Dir
	}
	switch {
	case v.manager == "pnpm" && v.Has("-w --workspace-root"):
		if root, _ := workspaceRoot(c, dir); root != nil {
			return []*manifest{root}
		}
	case v.filters != nil:
		if picked := workspaces(c, dir, v.filters); len(picked) > 0 {
			return picked
		}
		return []*manifest{{}}
	}
	m, _ := nearestPackage(c, dir)
	return []*manifest{m}
}

// runIn is false for a file that bun is to run.
func (v invocation) runIn(c *command.Call, m *manifest, name string) (command.Stream, bool) {
	args := v.Operands[1:]
	if len(args) > 0 && args[0].Text == "--" {
		args = args[1:]
	}
	switch _, isScript := m.find(name); {
	case isScript && v.Has("--ignore-scripts"):
		return m.run(c, name, args), true
	case isScript:
		return m.runWithHooks(c, name, args), true
	case v.manager == "npm" && name == "restart":
		return m.runWithHooks(c, "stop", nil).Then(m.runWithHooks(c, "start", args)), true
	case v.manager == "npm" || v.manager == "pnpm" && v.explicit:
		return command.Opaque(), true
	case v.manager == "bun" && (name == "-" || strings.ContainsAny(name, "./")):
		return command.Stream{}, false
	case m.Path != "" && (v.filters != nil || v.Has("-C --dir --cwd")):
		c = c.In(command.Lit(m.Dir()))
	}
	return c.Run(v.Operands), true
}
