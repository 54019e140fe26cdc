package inline

import (
	"path"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// programs are the scripts and modules that other tables know by name. Any other
// is not handed on, since a project's own rm.py or find.js is not that program.
const programs = "manage.py django django-admin django-admin.py alembic flask airflow prefect artisan console doctrine wp drush composer " +
	"ace rails rake bundle prisma knex sequelize typeorm drizzle-kit rimraf npm pnpm yarn uv poetry pipenv pdm hatch pipx"

func programName(file string) string {
	if file == "ace.js" { // AdonisJS 6 has renamed it
		return "ace"
	}
	return strings.TrimSuffix(strings.TrimSuffix(file, ".phar"), "-cli")
}

func (t *interpreter) runScript(c *command.Call, script command.Word, args []command.Word) command.Stream {
	name := path.Base(strings.ReplaceAll(script.Text, `\`, "/"))
	if bare := programName(name); wordlist.Has(programs, bare) {
		return c.Run(append(command.Lits(bare), args...))
	}
	if code, ok := authored(c, script); ok {
		in := newInterp(c.Inside(script.Text, 1), t.language, args)
		in.locate(c.Path(script))
		in.run(code)
		return in.output()
	}
	t.survey(c, script, args)
	if !c.World.Settled() { // an earlier part of the call may have downloaded it
		if text, ok := c.ReadFile(script); ok {
			c.CheckCode(text)
		}
	}
	return command.Opaque()
}

// authored is the text of a file that an earlier part of the call writes, which is
// as much the model's own code as a here-document is.
func authored(c *command.Call, script command.Word) (string, bool) {
	if !c.World.Authored(c.Path(script)) {
		return "", false
	}
	return c.ReadScript(script)
}

// RunScript follows a file that the call has written and starts by its path, by
// its #! line. It is false for any other program, which a table may know by its
// name even if it is a script that has been read here.
func RunScript(c *command.Call) (command.Stream, bool) {
	if !strings.Contains(c.Args[0].Text, "/") || !c.World.Authored(c.Path(c.Args[0])) {
		surveyProgram(c)
		return command.Stream{}, false
	}
	code, _ := authored(c, c.Args[0])
	first, _, _ := strings.Cut(code, "\n")
	program, ok := strings.CutPrefix(first, "#!")
	if !ok || strings.TrimSpace(program) == "" {
		return command.Stream{}, false
	}
	return c.Run(append(command.Lits(strings.Fields(program)...), c.Args...)), true
}

func (t *interpreter) runModule(c *command.Call, module string, args []command.Word) command.Stream {
	switch {
	case module == "awscli":
		return c.Run(append(command.Lits("aws"), args...))
	case wordlist.Has(programs, module):
		return c.Run(append(command.Lits(module), args...))
	case wordlist.Has("json.tool base64", module):
		files := command.Flags{Valued: "--indent"}.Parse(args).Operands
		return command.Stream{Text: effect.Hole, Sources: c.Concat(files[:min(1, len(files))]).Sources}.Altered()
	}
	t.surveyModule(c, module, args)
	return command.Opaque()
}
