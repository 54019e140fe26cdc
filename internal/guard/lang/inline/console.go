package inline

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/inline/lexer"
	"hookbelt/internal/sys/wordlist"
)

// Console is an interpreter that starts with an application's database open, such
// as "rails runner" or mongosh. Its code is read as any other, and what that does
// to the database is handed on.
type Console struct {
	Language lexer.Language
	// SQL is given each statement, both those in the code and those that a model would send.
	SQL func(statement string)
	// Lose is given any other loss, as words that complete "the command would …".
	Lose func(what string)

	// hasConditions is true if the code holds an if, so that a loop may skip some records.
	hasConditions bool
}

// Run follows code, and returns its output.
func (console Console) Run(c *command.Call, code string) command.Stream {
	tokens, _ := lexer.Split(console.Language, code)
	console.hasConditions = mentions(tokens, "if unless")
	in := newInterp(c.WithStdin(command.Stream{}), console.Language, nil)
	in.console = &console
	in.calls = append(in.calls, row{"call_command management.call_command django.core.management.call_command", (*interp).manage},
		row{"text sqlalchemy.text db.text db.raw", (*interp).same})
	in.run(code)
	return in.output()
}

// consoleMethod follows "v.name" if it reaches the database.
func (in *interp) consoleMethod(v value, name string, c *cursor) (value, bool) {
	if in.console == nil || v.connection != nil || v.isPath || in.find(v.name+"."+name) != nil {
		return value{}, false
	}
	if in.language == lexer.JavaScript {
		return in.mongoMethod(name, c)
	}
	if v.records == nil {
		v.records = in.model(v, name)
	}
	if inside := cursor(c.at(0).Parts); wordlist.Has(visitsEach, name) && inside.take("&") && inside.take(":") { // each(&:destroy)
		c.next()
		return in.selection(in.eachRecord(v), inside.next().Text, &cursor{}), true
	}
	owner := lastName(v.name)
	task, isTask := strings.CutPrefix(v.name, "Rake.Task.")
	switch {
	case isTask && wordlist.Has("invoke execute", name):
		in.call.Run(command.Lits("rake", task))
	case owner == "Artisan" && name == "call":
		in.call.Run(command.Lits(strings.Fields("artisan " + in.methodArguments(c).item(0).text)...))
	case wordlist.Has("const_get constantize safe_constantize", name):
		in.methodArguments(c)
		return named(anyModel), true
	case wordlist.Has("descendants subclasses", name):
		return listOf(named(anyModel)), true
	case v.records != nil:
		return in.recordsMethod(v.records, name, c), true
	case wordlist.Has(sqlMethods, name), wordlist.Has("DB connection", owner) && wordlist.Has("delete update select", name):
		for _, statement := range in.methodArguments(c).item(0).words() {
			in.console.SQL(statement.Text)
		}
	case owner == "File" && wordlist.Has("deleteDirectory cleanDirectory", name): // Laravel's
		in.removeTree(in.methodArguments(c))
	case wordlist.Has("drop_table delete_model", name), owner == "Schema" && wordlist.Has("drop dropIfExists", name):
		in.console.SQL("DROP TABLE " + tableName(in.methodArguments(c).item(0)))
	case wordlist.Has("remove_column remove_columns dropColumns", name):
		in.console.Lose("drop a column")
	case wordlist.Has("drop_all dropAllTables drop_database recreate_database drop_current purge_current", name):
		in.console.Lose("drop every table")
	case wordlist.Has("truncate_tables truncate_all", name), owner == "connection" && name == "truncate":
		in.console.SQL("TRUNCATE " + tableName(in.methodArguments(c).item(0)))
	default:
		return value{}, false
	}
	return unknown(), true
}

// anyModel stands for a class that the code looks up as it runs.
const anyModel = "Model"

// sqlMethods take a statement as their first argument.
const sqlMethods = "execute executemany executescript exec exec_query exec_delete exec_update exec_driver_sql query statement affectingStatement unprepared"

// manage is Django's call_command.
func (in *interp) manage(args value) value {
	return in.argv(in.call, slices.Concat([]value{text("manage.py")}, args.items))
}

// lastName is the last part of a dotted name.
func lastName(name string) string { return name[strings.LastIndexAny(name, `.\`)+1:] }

// tableName spells a model, or the name of a table, for SQL.
func tableName(v value) string {
	name := v.text
	if v.name != "" {
		name = lastName(v.name)
	}
	if name == "" || !effect.Known(name) {
		name = "…"
	}
	return `"` + strings.ReplaceAll(name, `"`, "") + `"`
}
