package sql

import (
	"strings"

	"hookbelt/internal/guard/effect"
)

// tokens is a stretch of a script. Reading past either end gives a token that
// is nothing.
type tokens []token

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{kind: directive}
	}
	return ts[i]
}

// skip drops the leading tokens that are in list.
func (ts tokens) skip(list string) tokens {
	for ts.at(0).is(list) {
		ts = ts[1:]
	}
	return ts
}

func (ts tokens) from(i int) tokens { return ts[min(i, len(ts)):] }

// name reads a possibly qualified name. It is "" if there is none.
func (ts tokens) name() (string, tokens) {
	const mostParts = 16
	var name strings.Builder
	for range mostParts {
		for ; ts.at(0).is("# @ % :"); ts = ts[1:] {
			name.WriteString(ts[0].text)
		}
		if t := ts.at(0); t.kind == symbol || t.kind == directive {
			return name.String(), ts
		}
		name.WriteString(ts[0].text)
		if ts = ts[1:]; !ts.at(0).is(". -") {
			return name.String(), ts
		}
		for ; ts.at(0).is(". -"); ts = ts[1:] {
			name.WriteString(ts[0].text)
		}
	}
	return name.String(), ts
}

// names reads a list of names separated by commas.
func (ts tokens) names() (names []string, rest tokens) {
	for {
		var name string
		if name, ts = ts.skip("only").name(); name != "" {
			names = append(names, name)
		}
		if name == "" || !ts.at(0).is(",") || ts.at(1).is("drop truncate") {
			return names, ts
		}
		ts = ts[1:]
	}
}

// definesRoutine reports whether ts starts a definition whose body is stored,
// and not run.
func (ts tokens) definesRoutine() bool {
	if !ts.at(0).is("create alter") {
		return false
	}
	const longestPrefix = 12 // OR REPLACE DEFINER = `user`@`host` and the like
	for i := 1; i < longestPrefix && !ts.at(i).is("table view index schema database type as on ( ;"); i++ {
		if ts.at(i).is("function procedure proc trigger rule event package task") {
			return true
		}
	}
	return false
}

// afterRoutine skips a routine, whose BEGIN … END may hold semicolons.
func (ts tokens) afterRoutine() tokens {
	depth, hasBlock := 0, false
	for i, t := range ts {
		switch {
		case t.kind == directive:
			return ts[i:]
		case t.is(";") && depth == 0:
			return ts[i+1:]
		case t.is("begin") && !ts.at(i+1).is("tran transaction"):
			depth, hasBlock = depth+1, true
		case t.is("case") && !ts.at(i-1).is("end"):
			depth++
		case t.is("end") && depth > 0 && !ts.at(i+1).is("if loop while repeat"):
			if depth--; depth == 0 && hasBlock {
				return ts[i+1:]
			}
		}
	}
	return nil
}

// changesRows reports whether ts[i] is the verb of a DELETE or UPDATE, and not
// part of ON DELETE, FOR UPDATE, a MERGE or an upsert.
func (ts tokens) changesRows(i int) bool {
	if ts[i].key != "delete" && ts[i].key != "update" {
		return false
	}
	next := ts.at(i + 1)
	if ts.at(i - 1).is("on") { // or the end of SET NOCOUNT ON
		return next.is("from") || ts.at(i+2).is("set .") && !next.is("set")
	}
	return !ts.at(i-1).is("for do key . , of or before after select") &&
		next.kind != directive && !next.is("set where when returning output statistics ( ) , = .")
}

// narrowed reports whether a condition limits the rows of the DELETE or UPDATE
// whose clauses start ts. Unknown text after the table may be one.
func (ts tokens) narrowed(unterminated bool) bool {
	depth := 0
	for i, t := range ts {
		switch {
		case ts.changesRows(i):
			return false
		case t.is("("):
			depth++
		case t.is(")"):
			if depth--; depth < 0 {
				return false
			}
		case depth > 0:
		case t.is("where"):
			return !ts[i+1:].alwaysTrue()
		case t.is("join"), t.kind == word && !effect.Known(t.text) && ts.at(i-1).kind != symbol:
			return true
		case unterminated && t.is("select insert"):
			return false
		}
	}
	return false
}

// alwaysTrue recognises the conditions that are written to get past a check
// for WHERE: TRUE, 1, x = x, id > 0 and id IS NOT NULL, alone or after OR.
func (ts tokens) alwaysTrue() bool {
	depth := 0
	for i, t := range ts {
		if depth == 0 && (i == 0 || ts[i-1].is("or")) && ts[i:].startsWithTautology() {
			return true
		}
		if t.is("(") {
			depth++
		} else if t.is(")") {
			depth--
		}
		if depth < 0 || ts.changesRows(i) {
			break
		}
	}
	return false
}

func (ts tokens) startsWithTautology() bool {
	inner := ts.skip("(")
	opened := len(ts) - len(inner)
	left, right := inner.at(0), inner.at(2)
	switch {
	case inner.at(1).is("=") && left.kind == right.kind && left.text == right.text && effect.Known(left.text):
		inner = inner.from(3)
	case left.is("id") && inner.at(1).is(">") && right.is("0"):
		inner = inner.from(3)
	case left.is("id") && inner.at(1).is("is") && right.is("not") && inner.at(3).is("null"):
		inner = inner.from(4)
	case left.is("true 1"):
		inner = inner[1:]
	default:
		return false
	}
	for ; opened > 0 && inner.at(0).is(")"); opened-- {
		inner = inner[1:]
	}
	return opened == 0 && (len(inner) == 0 || inner[0].is("or returning order limit )"))
}
