package tasks

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/lang/taskfile"
)

// manifest is a package.json, deno.json or composer.json.
type manifest struct {
	taskfile.File
	scripts []script
}

// script is a named task. Its JSON is decoded only if it runs.
type script struct {
	name  string
	value gjson.Result
}

// steps are the command lines, of which composer.json allows several.
func (s script) steps() []string {
	if s.value.IsObject() {
		return stringsOf(s.value.Get("command"))
	}
	return stringsOf(s.value)
}

// needs are the tasks that deno runs first.
func (s script) needs() []string {
	if !s.value.IsObject() {
		return nil
	}
	return stringsOf(s.value.Get("dependencies"))
}

func parseManifest(f taskfile.File, key string) *manifest {
	m := &manifest{File: f}
	for name, value := range gjson.Get(f.Text, key).ForEach {
		m.scripts = append(m.scripts, script{name.Str, value})
	}
	return m
}

// stringsOf reads a string, or a list of them.
func stringsOf(value gjson.Result) (all []string) {
	for _, item := range value.Array() {
		if item.Type == gjson.String {
			all = append(all, item.Str)
		}
	}
	return all
}

// field is the strings at a dotted path.
func (m *manifest) field(path string) []string { return stringsOf(gjson.Get(m.Text, path)) }

// find takes the last script of a name, as JSON.parse does.
func (m *manifest) find(name string) (script, bool) {
	for _, s := range slices.Backward(m.scripts) {
		if s.name == name {
			return s, true
		}
	}
	return script{}, false
}

// at is c placed at a script, in the manifest's folder.
func (m *manifest) at(c *command.Call, s script) *command.Call {
	c.World.Spend(s.value.Index/1024 + len(m.scripts)/64)
	return c.In(command.Lit(m.Dir())).Inside(m.Name, 1+strings.Count(m.Text[:s.value.Index], "\n"))
}

// follow runs a command line with arguments added to its end.
func follow(c *command.Call, line string, args []command.Word) command.Stream {
	if len(args) > 0 {
		line += ` "$@"`
	}
	return c.Script(command.Bash, line, append(command.Lits("sh"), args...)...)
}

// run follows one of package.json's scripts, if it has it.
func (m *manifest) run(c *command.Call, name string, args []command.Word) command.Stream {
	s, _ := m.find(name)
	steps := s.steps()
	if len(steps) != 1 {
		return command.Stream{}
	}
	inside := m.at(c, s).WithVar("INIT_CWD", command.Lit(c.Dir)).WithVar("npm_lifecycle_event", command.Lit(name))
	return follow(inside, steps[0], args)
}

// runWithHooks is run between the script's pre and post scripts.
func (m *manifest) runWithHooks(c *command.Call, name string, args []command.Word) command.Stream {
	if _, ok := m.find(name); !ok {
		return command.Opaque()
	}
	return m.run(c, "pre"+name, nil).Then(m.run(c, name, args)).Then(m.run(c, "post"+name, nil))
}

func nearestPackage(c *command.Call, dir string) (*manifest, bool) {
	f, ok := taskfile.Nearest(c, dir, "package.json")
	return parseManifest(f, "scripts"), ok
}
