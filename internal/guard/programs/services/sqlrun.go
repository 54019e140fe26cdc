package services

import (
	"iter"
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/sql"
	"hookbelt/internal/sys/wordlist"
)

// sqlClient says where a program takes its SQL from. Given none in any of
// these ways, it reads standard input.
type sqlClient struct {
	dialect *sql.Dialect
	// text and file list the options that hold SQL, or name a file of it.
	text, file string
	// setup and setupFile are the same, for SQL that runs before the rest.
	setup, setupFile string
	// operands says that each operand may be SQL.
	operands bool
	// embedded says that the first operand is the database, as a file.
	embedded bool
}

// sqlRun is one run of a client.
type sqlRun struct {
	request
	session sql.Session
	// database is the file of an embedded database, and "" for one in memory.
	database command.Word
	// reading holds the files being read, so that a cycle of them ends.
	reading map[string]bool
}

func (client *sqlClient) run(r request) {
	run := &sqlRun{request: r, session: sql.Session{Dialect: *client.dialect}, reading: map[string]bool{}}
	run.session.Directive = run.directive
	var operands []command.Word
	if client.operands {
		operands = r.operands()
	}
	// Some options take two numbers, of which the second looks like an operand.
	operands = slices.DeleteFunc(operands, func(w command.Word) bool { return w.Text != "" && strings.Trim(w.Text, "0123456789") == "" })
	if client.embedded && len(operands) > 0 {
		run.database, operands = operands[0], operands[1:]
	}
	for _, o := range r.Options {
		switch {
		case wordlist.Has(client.text, o.Name), wordlist.Has(client.setup, o.Name):
			run.scan(texts(r.Call, o.Value.Text, o.Value.Sources))
		case wordlist.Has(client.file, o.Name), wordlist.Has(client.setupFile, o.Name):
			run.include(o.Value)
		}
	}
	for _, operand := range operands {
		run.scan(texts(r.Call, operand.Text, operand.Sources))
	}
	if !r.Has(client.text) && !r.Has(client.file) {
		run.scan(r.input())
	}
	run.report(client.embedded)
}

func (run *sqlRun) scan(scripts iter.Seq2[string, string]) {
	for name, text := range scripts {
		run.session.Run(text, name)
	}
}

func (run *sqlRun) include(file command.Word) {
	if file.Text == "/dev/stdin" {
		file.Text = "-"
	}
	if run.reading[file.Text] || len(run.reading) >= command.MaxDepth {
		return
	}
	run.reading[file.Text] = true
	defer delete(run.reading, file.Text)
	if file.Text == "-" {
		run.scan(run.input())
	} else {
		run.scan(readAll(run.Call, run.Target(file)))
	}
}

// directive follows the commands that are for the client, and not the database.
func (run *sqlRun) directive(name, argument string) {
	file := command.Lit(strings.Trim(argument, `"';`))
	switch {
	case wordlist.Has(`\i \ir \include \include_relative \. source .read :r @ @@ !source`, name):
		run.include(file)
	case wordlist.Has(`\! system .shell .system host ! !! :!!`, name):
		run.WithStdin(command.Stream{}).Script(command.Bash, argument)
	case wordlist.Has(`\o \out .output .once .backup .save`, name) && !strings.ContainsAny(argument, "| "):
		run.Do(effect.Overwrite, file)
	case name == ".restore" && run.Type(run.database) == effect.File:
		run.Emit(effect.Effect{Kind: effect.Hazard, Rule: &dbDestroy, What: "overwrite the database with a backup", Target: run.Target(run.database)})
	case name == ".open":
		run.database = file
	}
}

func (run *sqlRun) report(embedded bool) {
	losses := slices.DeleteFunc(run.session.Losses(), func(l sql.Loss) bool { return !run.isDefinite(l.What) })
	if len(losses) == 0 {
		return
	}
	hazard := effect.Effect{Kind: effect.Hazard, Rule: &dbDestroy, What: describe(losses)}
	hazard.Target.Machine = run.Machine
	if embedded && !run.session.Attached() {
		file, onDisk := databaseFile(run.Call, run.database)
		// A script that needs its tables to be there knows better than our view
		// of the disk, so a missing file spares only one that can do without.
		needsData := slices.ContainsFunc(losses, func(l sql.Loss) bool { return !l.Tentative })
		if !onDisk || !needsData && isMissing(run.Call, file) {
			return
		}
		hazard.Target = file
	}
	at := run.Call
	if first := losses[0]; first.File != "" {
		at = at.Inside(first.File, first.Line)
	}
	at.Emit(hazard)
}

// describe lists the first few losses, each of them once.
func describe(losses []sql.Loss) string {
	var whats []string
	seen := map[string]bool{}
	for _, loss := range losses {
		if !seen[loss.What] {
			seen[loss.What], whats = true, append(whats, loss.What)
		}
	}
	return effect.FillHoles(few(whats), "…")
}

// databaseFile is the file of an embedded database. It is false for one that
// is in memory or read-only. The policy spares those in temp folders.
func databaseFile(c *command.Call, database command.Word) (effect.Target, bool) {
	path, query, _ := strings.Cut(strings.TrimPrefix(database.Text, "file:"), "?")
	switch {
	case path == "", strings.HasPrefix(path, ":memory:"), strings.Contains(query, "mode=memory"), strings.Contains(query, "mode=ro"):
		return effect.Target{}, false
	case strings.HasPrefix(path, "md:"): // DuckDB's hosted service
		return effect.Target{Machine: c.Machine}, true
	}
	return c.Target(database.WithText(path)), true
}

func isMissing(c *command.Call, t effect.Target) bool {
	return t.Machine == nil && !t.Glob && t.Path != "" && effect.Known(t.Path) && c.World.Type(t.Path) == effect.Missing
}
