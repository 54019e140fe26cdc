package tasks

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/lang/taskfile"
	"hookbelt/internal/sys/wordlist"
)

// runAll follows npm-run-all, whose patterns treat a colon as paths do a slash.
func runAll(c *command.Call, p command.Parsed) command.Stream {
	if p.Dashes >= 0 {
		p.Operands = p.Operands[:p.Dashes]
	}
	return runMatching(c, p.Operands)
}

// runMatching follows the scripts that match patterns, each of which may end in arguments.
func runMatching(c *command.Call, patterns []command.Word) command.Stream {
	m, _ := nearestPackage(c, c.Dir)
	out := command.Opaque()
	for _, operand := range patterns {
		pattern, args, _ := strings.Cut(operand.Text, " ")
		for _, s := range m.scripts {
			if c.World.Spend(1) && doublestar.MatchUnvalidated(strings.ReplaceAll(pattern, ":", "/"), strings.ReplaceAll(s.name, ":", "/")) {
				out = out.Then(m.runWithHooks(c, s.name, command.Lits(strings.Fields(strings.TrimPrefix(args, "-- "))...)))
			}
		}
	}
	return out
}

// runTask follows "node --run", "deno task" and composer's scripts.
func runTask(c *command.Call) (command.Stream, bool) {
	program := c.Program()
	flags := command.Flags{Valued: "--run --cwd -c --config -d --working-dir", Ordered: true, Whole: true}
	p := flags.Parse(c.Args[1:])
	if program == "node" {
		name, ok := p.Value("--run")
		if !ok {
			return command.Stream{}, false
		}
		m, _ := nearestPackage(c, c.Dir)
		return m.run(c, name.Text, p.Operands), true
	}
	if dir, ok := p.Value("-d --working-dir"); ok {
		c = c.In(dir)
	}
	switch verb := p.Operand(0); {
	case program == "deno" && verb == "task", program == "composer" && wordlist.Has("run run-script", verb):
		p = flags.Parse(p.Operands[1:])
	case program == "deno":
		return command.Stream{}, false
	}
	if len(p.Operands) == 0 {
		return command.Stream{}, false
	}
	args := p.Operands[1:]
	if p.Operand(1) == "--" {
		args = args[1:]
	}
	file, key := "composer.json", "scripts"
	if program == "deno" {
		file, key = "deno.json", "tasks"
	}
	f, ok := taskfile.Nearest(c, c.Dir, file)
	if !ok && program == "deno" {
		m, _ := nearestPackage(c, c.Dir)
		return m.runWithHooks(c, p.Operand(0), args), true
	}
	return parseManifest(f, key).runSteps(c, p.Operand(0), args, map[string]bool{}), true
}

// runSteps follows a task after those that it needs, each once. In a step, @name
// is another script, or else a program, as in "@php artisan".
func (m *manifest) runSteps(c *command.Call, name string, args []command.Word, done map[string]bool) command.Stream {
	out := command.Opaque()
	s, ok := m.find(name)
	if !ok || done[name] {
		return out
	}
	done[name] = true
	inside := m.at(c, s)
	if !c.World.Spend(1) {
		return out
	}
	for _, needed := range s.needs() {
		out = out.Then(m.runSteps(c, needed, nil, done))
	}
	for _, step := range s.steps() {
		line, refers := strings.CutPrefix(step, "@")
		first, rest, _ := strings.Cut(line, " ")
		if _, isScript := m.find(first); refers && isScript {
			out = out.Then(m.runSteps(c, first, append(command.Lits(strings.Fields(rest)...), args...), done))
		} else {
			out = out.Then(follow(inside, line, args))
		}
	}
	return out
}
