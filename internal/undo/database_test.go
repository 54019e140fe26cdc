//go:build unix

package undo_test

import "testing"

// crash is a script that runs SQL on app.db, and leaves the changes in the journal, as a crash does.
func crash(sql string) string {
	return `sqlite3 app.db 'pragma journal_mode=wal' '` + sql + `' '.dbconfig no_ckpt_on_close on' > /dev/null; [ -s app.db-wal ]`
}

const threeRows = "create table t(x); insert into t values (1), (2), (3)"

func TestADatabaseComesBackWhole(t *testing.T) {
	t.Parallel()
	closed := "sqlite3 app.db 'pragma journal_mode=wal; " + threeRows + "'"
	for _, c := range []struct {
		name, setup, call, later string
		undo                     []string
	}{
		{name: "with the rows in its journal", setup: crash(threeRows), call: "rm app.db; sqlite3 app.db 'create table n(x)'"},
		{name: "from a lost journal", setup: crash(threeRows), call: "rm app.db-wal"},
		{name: "never beside a newer journal", setup: closed, call: "rm app.db", later: crash("create table n(x)"), undo: []string{"--force"}},
		{name: "with rows that were deleted", setup: closed, call: "sqlite3 app.db 'delete from t where x = 2'", undo: []string{"app.db"}},
		{name: "when only its journal changed", setup: closed, call: crash("delete from t"), undo: []string{"app.db"}},
		{name: "when it was made anew", setup: closed, call: "rm app.db; sqlite3 app.db 'pragma journal_mode=wal; create table t(x)'"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := newProject(t)
			p.UseTool("sqlite3")
			p.User(c.setup)
			p.Program(c.call)
			p.User(c.later)
			p.Undo(c.undo...)
			p.want(`[ "$(sqlite3 app.db 'select count(*) from t')" = 3 ]`)
		})
	}
}

func TestOrdinaryUseOfADatabaseSaysNothing(t *testing.T) {
	p := newProject(t)
	p.UseTool("sqlite3")
	p.User(crash(threeRows))
	p.wantQuiet(p.Program("sqlite3 app.db 'insert into t values (4)'").Said)
	p.wantQuiet(p.Program(crash("insert into t values (5)")).Said)
	p.wantQuiet(p.Program("sqlite3 app.db vacuum").Said)
}
