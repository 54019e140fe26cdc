// Package justfile follows a call of just to the recipes that it would run.
package justfile

import (
	"cmp"
	"path"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/lang/taskfile"
	"hookbelt/internal/sys/wordlist"
)

// inert are the options with which just runs no recipe.
const inert = "-n --dry-run -l --list -s --show --summary --dump --evaluate --variables --groups --fmt --init -e --edit --choose " +
	"--completions --changelog --man --usage --json -h --help -V --version"

// justfile is a file of recipes, with those that it imports.
type justfile struct {
	// start is the call of just, and dir the folder that recipes run in.
	start *command.Call
	dir   string
	file  taskfile.File

	recipes  map[string]*recipe
	first    *recipe
	aliases  map[string]string
	modules  map[string]string // the file given for each, or ""
	settings map[string]expression
	vars     map[string]expression
	exported map[string]bool
	values   scope // of the variables worked out so far

	done  map[string]bool // imported files, and recipes with their arguments
	depth int
	out   command.Stream
}

func load(c *command.Call, f taskfile.File) *justfile {
	j := &justfile{
		start: c, dir: f.Dir(), file: f, out: command.Opaque(),
		recipes: map[string]*recipe{}, aliases: map[string]string{}, modules: map[string]string{}, settings: map[string]expression{},
		vars: map[string]expression{}, exported: map[string]bool{}, values: scope{}, done: map[string]bool{},
	}
	j.read(f)
	if dir, ok := j.settings["working-directory"]; ok {
		j.dir = j.call().Path(command.Lit(j.evaluate(&dir, nil)))
	}
	return j
}

func (j *justfile) call() *command.Call { return j.start.In(command.Lit(j.dir)) }

// Run reports the effects of a call of just, and returns its output.
func Run(c *command.Call) command.Stream {
	p := command.Flags{Ordered: true, Valued: "-f -d -E --justfile --working-directory --shell --shell-arg --color --dotenv-path --dotenv-filename"}.Parse(withoutSet(c.Args[1:]))
	if p.Has(inert) {
		return command.Opaque()
	}
	if p.Has("-c --command") {
		return c.Run(p.Operands)
	}
	args, overrides := command.Texts(p.Operands), scope{}
	for ; len(args) > 0 && strings.Contains(args[0], "="); args = args[1:] {
		name, value, _ := strings.Cut(args[0], "=")
		overrides[name] = value
	}
	dir := c.Dir
	if len(args) > 0 && strings.Contains(args[0], "/") { // just folder/recipe
		folder, name := path.Split(args[0])
		if dir, args[0] = c.Path(command.Lit(folder)), name; name == "" {
			args = args[1:]
		}
	}
	f, ok := taskfile.Nearest(c, dir, "justfile", "Justfile", ".justfile", "JUSTFILE")
	if given, named := p.Value("-f --justfile"); named {
		f, ok = taskfile.Read(c, dir, given.Text)
	}
	if !ok {
		return command.Opaque()
	}
	j := load(c, f)
	if given, ok := p.Value("-d --working-directory"); ok {
		j.dir = c.Path(given)
	}
	j.values = overrides
	j.runGoals(args, !p.Has("--no-deps"))
	return j.out
}

// withoutSet respells "--set NAME VALUE", the one option with two values, as the
// operand NAME=VALUE after the other options.
func withoutSet(args []command.Word) []command.Word {
	var options, sets []command.Word
	for len(args) > 0 && (strings.HasPrefix(args[0].Text, "-") || len(options) > 0 && wordlist.Has("-f -d --justfile --working-directory", options[len(options)-1].Text)) {
		if args[0].Text == "--set" && len(args) > 2 {
			sets, args = append(sets, command.Lit(args[1].Text+"="+args[2].Text)), args[3:]
		} else {
			options, args = append(options, args[0]), args[1:]
		}
	}
	return append(append(options, sets...), args...)
}

// runGoals follows the recipes of a command line, each with the arguments it takes.
func (j *justfile) runGoals(args []string, withDependencies bool) {
	if len(args) == 0 && j.first != nil {
		j.run(j.first, nil, withDependencies)
	}
	for len(args) > 0 {
		r := j.recipes[cmp.Or(j.aliases[args[0]], args[0])]
		if r == nil {
			j.runModule(append(strings.SplitN(args[0], "::", 2), args[1:]...), withDependencies)
			return
		}
		taken := min(len(r.parameters), len(args)-1)
		if taken > 0 && r.parameters[taken-1].variadic {
			taken = len(args) - 1
		}
		j.run(r, args[1:1+taken], withDependencies)
		args = args[1+taken:]
	}
}

// runModule follows goals in the module that the first of args names.
func (j *justfile) runModule(args []string, withDependencies bool) {
	name := args[0]
	given, ok := j.modules[name]
	defer j.leave()
	if !j.enter() || !ok {
		return
	}
	if given != "" {
		name = given
	}
	if f, ok := taskfile.Read(j.start, j.file.Dir(), name+".just", name+"/mod.just", name+"/justfile", name+"/.justfile", name); ok {
		module := load(j.start, f)
		module.depth = j.depth
		module.runGoals(args[1:], withDependencies)
		j.out = j.out.Then(module.out)
	}
}

// enter counts a level of recursion, which the caller ends with leave.
func (j *justfile) enter() bool {
	if j.depth++; j.depth > command.MaxDepth {
		j.start.World.GiveUp("the justfile's recipes, expressions or imports nest deeper than the limit of 100 levels")
	}
	return j.start.World.Spend(1)
}

func (j *justfile) leave() { j.depth-- }

func (j *justfile) enabled(setting string) bool {
	value, ok := j.settings[setting]
	return ok && value.peek() != "false"
}

// environment is what a recipe's commands are given.
type environment struct {
	j      *justfile
	recipe *recipe
	locals scope
}

func (e environment) Lookup(name string) (command.Word, bool) {
	for _, p := range e.recipe.parameters {
		if p.name == name && (p.exported || e.j.enabled("export")) {
			return command.Lit(e.locals[name]), true
		}
	}
	if _, defined := e.j.vars[name]; defined && (e.j.exported[name] || e.j.enabled("export")) {
		return command.Lit(e.j.variable(name)), true
	}
	return command.Lookup(e.j.start.Env, name)
}
