package inline

import (
	"path"
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// maxFile is the size past which a script file is a bundle or an application, and is not read.
const maxFile = 128 << 10

// survey reads a script file that was there before the call.
func (t *interpreter) survey(c *command.Call, script command.Word, args []command.Word) {
	file := c.Path(script)
	if c.Machine != nil || isInstalled(file, c.Dir) {
		return
	}
	code, ok := c.ReadFile(script)
	if !ok || len(code) > maxFile || onlyRehearses(code, args) {
		return
	}
	c.World.Survey(c, file, func(c *command.Call) {
		in := newInterp(c.Inside(script.Text, 1), t.language, args)
		in.locate(file)
		in.run(code)
	})
}

// isInstalled reports whether a package manager put a file where it is.
func isInstalled(file, workingFolder string) bool {
	for system := range strings.FieldsSeq("/bin /sbin /usr /opt /nix /snap") {
		if fspath.Within(system, file) && !fspath.Within(system, workingFolder) {
			return true
		}
	}
	return slices.ContainsFunc(strings.Split(file, "/"), func(folder string) bool {
		return wordlist.Has("node_modules site-packages dist-packages .venv venv vendor gems", folder)
	})
}

// onlyRehearses reports whether a script is asked for its help or for a dry run, and
// shows signs of knowing the option.
func onlyRehearses(code string, args []command.Word) bool {
	return slices.ContainsFunc(args, func(w command.Word) bool {
		switch w.Text {
		case "--help", "-h":
			return strings.Contains(code, "help") || strings.Contains(code, "argparse")
		case "--dry-run", "--dryrun", "--dry":
			return strings.Contains(strings.ToLower(code), "dry")
		}
		return false
	})
}

// surveyModule reads the file behind python -m, if it lies in the working folder.
func (t *interpreter) surveyModule(c *command.Call, module string, args []command.Word) {
	name := strings.ReplaceAll(module, ".", "/")
	for _, file := range command.Lits(name+"/__main__.py", name+".py") {
		if c.Type(file) == effect.File {
			t.runScript(c, file, args)
			return
		}
	}
}

// surveyProgram reads a script that is started by its own name: by its #! line, or
// as in "uv run x.py".
func surveyProgram(c *command.Call) {
	script := c.Args[0]
	isPython := strings.HasSuffix(script.Text, ".py")
	if !isPython && !strings.Contains(script.Text, "/") || isInstalled(c.Path(script), c.Dir) || wordlist.Has(programs, programName(path.Base(script.Text))) {
		return
	}
	code, _ := c.ReadFile(script)
	first, _, _ := strings.Cut(code, "\n")
	var names []string
	if line, ok := strings.CutPrefix(first, "#!"); ok {
		names = strings.Fields(line)
	}
	if isPython {
		names = append(names, "python")
	}
	for _, name := range names {
		if t := interpreterNamed(path.Base(name)); t != nil {
			t.runScript(c, script, c.Args[1:])
			return
		}
	}
}

func interpreterNamed(name string) *interpreter {
	for _, row := range Tables[0] {
		if row.Named(name) {
			t, _ := row.As.(*interpreter)
			return t
		}
	}
	return nil
}
