package sql

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/effect"
)

// unknownTail follows a string to which the database adds more before it runs.
const unknownTail = " " + effect.Hole

// holders are the objects that cannot be made again from a schema.
const holders = "table tables database schema keyspace tablespace dataset catalog measurement series bucket owned user role login"

// statement looks for verbs anywhere, because they also follow WITH, IF and
// BEGIN, and in SQL Server one another.
func (s script) statement(ts tokens) {
	if ts.onlyMentions() && !s.Dialect.unterminated {
		return
	}
	altered := ""
	for i, t := range ts {
		if t.kind != word {
			continue
		}
		switch rest := ts[i+1:]; {
		case ts.changesRows(i):
			s.changeRows(t, rest)
		case t.is("delete") && altered != "" && rest.at(0).is("where"): // ClickHouse
			if rest[1:].alwaysTrue() {
				s.loseEach(t, "delete every row of", "table", []string{altered}, true)
			}
			return
		case t.is("exists") && ts.at(i-1).is("not") && ts.at(i-2).is("if"):
			s.tentative = true
		case t.is("create"):
			s.replace(t, rest)
			s.noteCreated(rest)
		case t.is("insert") && rest.at(0).is("overwrite"):
			name, _ := rest[1:].skip("into table").name()
			s.loseEach(t, "overwrite the rows of", "table", []string{name}, false)
		case t.is("alter") && rest.at(0).is("table"):
			altered, _ = rest[1:].skip("if exists only").name()
		case t.is("drop truncate") && altered != "" && (!s.Dialect.unterminated || !rest.at(0).is(holders)):
			s.dropPart(t, altered, rest)
		case t.is("drop"):
			s.drop(t, rest)
		case t.is("truncate") && !ts.at(i-1).is(". , grant revoke select"):
			s.truncate(t, rest)
		case t.is("do exec execute sp_executesql"):
			s.execute(rest)
		case i == 0 && t.is("attach"):
			s.attached = true
		case i == 0 || s.Dialect.unterminated:
			s.transact(t, rest)
		}
	}
}

// onlyMentions recognises the statements that can name a verb without running
// it, such as GRANT DELETE and ALTER PUBLICATION … DROP TABLE.
func (ts tokens) onlyMentions() bool {
	if ts.at(0).is("explain describe desc") {
		return !slices.ContainsFunc(ts, func(t token) bool { return t.is("analyze analyse") })
	}
	return ts.at(0).is("grant revoke deny comment show help") || ts.at(0).is("alter") && !ts.at(1).is("table")
}

func (s script) transact(verb token, rest tokens) {
	switch {
	case s.depth > 0: // BEGIN and END delimit a block here
	case verb.is("begin start") && rest.at(0).is("transaction tran work isolation deferred immediate exclusive"), verb.is("begin") && len(rest) == 0:
		s.begin()
	case verb.is("commit"), verb.is("end") && !s.Dialect.unterminated:
		s.commit()
	case verb.is("rollback abort") && len(rest.skip("transaction tran work")) == 0:
		s.rollBack()
	}
}

// begin opens a transaction. MySQL first commits one that is open.
func (s script) begin() {
	if s.Dialect.commitsDDL {
		s.commit()
	}
	s.inTransaction = true
}

// replace reads CREATE OR REPLACE, which first drops what has the name.
func (s script) replace(verb token, ts tokens) {
	object := ts.skip("or replace transient")
	if ts.at(1).is("replace") && object.at(0).is("table database schema") && !object.at(1).is("function") {
		s.tentative = true
		name, _ := object[1:].name()
		s.loseEach(verb, "replace the "+object[0].key, object[0].key, []string{name}, true)
	}
}

func (s script) noteCreated(ts tokens) {
	ts = ts.skip("or replace transient global local unlogged virtual")
	temporary := ts.at(0).is("temp temporary")
	if ts = ts.skip("temp temporary"); !ts.at(0).is(holders) {
		return
	}
	// With IF NOT EXISTS, it may have been there before.
	if name, _ := ts[1:].skip("if not exists").name(); effect.Known(name) && (temporary || !ts.at(1).is("if")) {
		s.create(ts[0].key, name)
	}
}

func (s script) drop(verb token, ts tokens) {
	ts = ts.skip("external foreign pluggable")
	kind := strings.TrimSuffix(ts.at(0).key, "s")
	// Columns of a dropped type go with it.
	cascades := ts.at(0).is("type domain extension")
	if !cascades && !ts.at(0).is(holders) {
		return
	}
	s.tentative = s.tentative || ts.at(1).is("if")
	names, rest := ts[1:].skip("if exists by from").names()
	switch {
	case cascades && !rest.at(0).is("cascade"):
	case cascades:
		s.loseEach(verb, "drop the columns that depend on the "+kind, kind, names, true)
	case kind == "owned":
		s.loseEach(verb, "drop everything owned by", "role", names, true)
	default:
		s.loseEach(verb, "drop the "+ts[0].key, kind, names, true)
	}
}

// dropPart reads a DROP or TRUNCATE within ALTER TABLE.
func (s script) dropPart(verb token, table string, ts tokens) {
	const definitions = "constraint default not index key primary foreign check unique identity expression trigger projection"
	if ts.at(0).is(definitions) {
		return
	}
	part := "column"
	if ts.at(0).is("partition") {
		part = "partition"
	}
	if name, _ := ts.skip("column partition if exists (").name(); name != "" {
		s.loseEach(verb, verb.key+" the "+part+" "+name+" of", "table", []string{table}, true)
	}
}

func (s script) truncate(verb token, ts tokens) {
	if ts.at(0).is("on from to") { // a privilege or an event
		return
	}
	names, _ := ts.skip("table if exists").names()
	s.loseEach(verb, "delete every row of", "table", names, true)
}

func (s script) changeRows(verb token, ts tokens) {
	if ts.at(0).is("top") {
		ts = ts.from(slices.IndexFunc(ts[:min(len(ts), 4)], func(t token) bool { return t.is(")") }) + 1)
	}
	table, clauses := ts.skip("low_priority quick ignore or replace rollback abort fail * from only").name()
	if table == "" || clauses.narrowed(s.Dialect.unterminated) {
		return
	}
	if verb.is("delete") {
		s.loseEach(verb, "delete every row of", "table", []string{table}, false)
	} else if slices.ContainsFunc(clauses[:min(len(clauses), 8)], func(t token) bool { return t.is("set") }) {
		s.loseEach(verb, "overwrite every row of", "table", []string{table}, false)
	}
}

// execute follows a DO block, or a statement that is built as a string.
func (s script) execute(ts tokens) {
	ts = ts.skip("language plpgsql immediate format ( n e")
	switch code := ts.at(0); {
	case code.kind != literal:
	case ts.at(1).is("| +"):
		s.runString(code, unknownTail)
	default:
		s.runString(code, "")
	}
}

func (s script) loseEach(at token, action, kind string, names []string, ddl bool) {
	for _, name := range names {
		if !s.isScratch(kind, name) {
			s.lose(at, action+" "+name, ddl)
		}
	}
}
