// Package makefile follows a call of GNU make to the recipes that it would run.
//
// It does not compare the times of files. A target that exists is taken to be up
// to date unless one of its prerequisites is made, so what is followed is what
// is sure to run.
package makefile

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/taskfile"
)

// overridesVar hands the variables of a command line on to a sub-make, one a line.
const overridesVar = "MAKEOVERRIDES"

// makefile is one run of make.
type makefile struct {
	// start is the call as it was made, and call is it in make's own folder.
	start, call *command.Call
	options     command.Parsed

	vars     map[string]variable
	exported map[string]bool
	rules    map[string][]*rule
	patterns []*rule
	phony    []string
	// firstGoal is the first ordinary target.
	firstGoal string
	// partial is set if some text could not be read, which may define anything.
	partial   bool
	exportAll bool

	// place is the line being expanded.
	place line
	made  map[string]bool // whether each target visited so far was remade
	depth int
	out   command.Stream
}

// Run reports the effects of a call of make, and returns its output.
func Run(c *command.Call) command.Stream {
	p := command.Flags{
		Valued:   "-C -f -I -o -W -E --directory --file --makefile --include-dir --eval",
		Attached: "-j -l -O", Long: "--dry-run --just-print --recon --question --touch --always-make",
	}.Parse(c.Args[1:])
	if p.Has("-h --help -v --version") {
		return command.Opaque()
	}
	m := &makefile{
		start: c, call: c, options: p, out: command.Opaque(),
		vars: map[string]variable{}, exported: map[string]bool{}, rules: map[string][]*rule{}, made: map[string]bool{},
	}
	for _, dir := range p.Values("-C --directory") {
		m.call = m.call.In(dir)
	}
	goals := m.takeOverrides(p.Operands)
	m.load()
	if len(goals) == 0 {
		if goals = strings.Fields(m.value(".DEFAULT_GOAL")); len(goals) == 0 || !effect.Known(goals[0]) {
			goals = []string{m.firstGoal}
		}
	}
	for _, goal := range goals {
		m.update(goal, true)
	}
	return m.out
}

// takeOverrides sets the variables among the operands, and returns the rest.
func (m *makefile) takeOverrides(operands []command.Word) (goals []string) {
	inherited, _ := m.call.Var(overridesVar)
	overrides := strings.FieldsFunc(inherited.Text, func(r rune) bool { return r == '\n' })
	for _, w := range operands {
		if strings.Contains(w.Text, "=") {
			overrides = append(overrides, w.Text)
		} else if strings.Trim(w.Text, "0123456789") != "" { // not the count after -j
			goals = append(goals, w.Text)
		}
	}
	for _, override := range overrides {
		if a, ok := parseAssignment(override); ok {
			a.override, a.export = true, true
			m.assign(a)
		}
	}
	m.call = m.call.WithVar(overridesVar, command.Lit(strings.Join(overrides, "\n")))
	m.vars["MAKECMDGOALS"] = variable{text: strings.Join(goals, " "), simple: true}
	return goals
}

func (m *makefile) load() {
	for _, w := range m.options.Values("-E --eval") {
		m.read(taskfile.File{Text: w.Text})
	}
	files := m.options.Values("-f --file --makefile")
	for _, w := range files {
		if w.Text == "-" {
			m.read(taskfile.File{Text: m.call.Input()})
		} else {
			m.include(w.Text, true)
		}
	}
	if len(files) == 0 {
		if f, ok := taskfile.Read(m.start, m.call.Dir, "GNUmakefile", "makefile", "Makefile"); ok {
			m.read(f)
		}
	}
}

// at is the call placed at a line. Text from the command line is in no file.
func (m *makefile) at(l line) *command.Call {
	if l.file == "" {
		return m.call
	}
	return m.call.Inside(l.file, l.number)
}

// enter counts a level of recursion, which the caller ends with leave.
func (m *makefile) enter() bool {
	if m.depth++; m.depth > command.MaxDepth {
		m.call.World.GiveUp("the Makefile's targets, variables or includes nest deeper than the limit of 100 levels")
	}
	return m.call.World.Spend(1)
}

func (m *makefile) leave() { m.depth-- }
