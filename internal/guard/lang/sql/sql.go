// Package sql finds the statements of a script that lose data: a DROP of
// something that holds rows, a TRUNCATE, and a DELETE or UPDATE that no WHERE
// narrows. It reads tokens and not a grammar, so that one scanner serves every
// dialect, in time linear in the text.
package sql

import (
	"slices"
	"strings"
)

// Loss is a statement that loses data.
type Loss struct {
	// What completes "the command would …".
	What string
	// File is the name given to Run, and Line counts from 1.
	File string
	Line int
	// Tentative marks a loss in a script that also works if there is nothing to
	// lose, since it says IF EXISTS or IF NOT EXISTS.
	Tentative bool
}

// Session is one connection, over which scripts run in order. What a session
// itself created, and what it rolls back, is not lost.
type Session struct {
	Dialect Dialect
	// Directive, if set, is given each command for the client itself, such as
	// `\i` or `.shell`, with the rest of its line. It may call Run.
	Directive func(name, argument string)

	losses []Loss
	// committed counts the losses that a rollback cannot undo.
	committed     int
	inTransaction bool
	attached      bool
	tentative     bool
	created       map[string]bool
}

// Losses lists what the scripts so far would lose. A transaction that is left
// open counts, since many clients commit when they exit.
func (s *Session) Losses() []Loss { return s.losses }

// Attached reports whether the session reached beyond its own database file.
func (s *Session) Attached() bool { return s.attached }

// Run scans a script. file names it in a Loss.
func (s *Session) Run(text, file string) {
	script{Session: s, file: file}.run(text, 1)
}

// script is a text being scanned: a file, or code that a statement runs.
type script struct {
	*Session
	file  string
	depth int
}

func (s script) run(text string, line int) {
	for rest := tokens(lex(s.Dialect, text, line)); len(rest) > 0; {
		if rest.definesRoutine() {
			rest = rest.afterRoutine()
			continue
		}
		end := slices.IndexFunc(rest, func(t token) bool { return t.kind == directive || t.key == ";" })
		if end < 0 {
			s.statement(rest)
			return
		}
		s.statement(rest[:end])
		if rest[end].kind == directive {
			s.directive(rest[end].text, rest[:end])
		}
		rest = rest[end+1:]
	}
}

// runString scans a string that the database runs as code.
func (s script) runString(t token, suffix string) {
	const deepest = 4 // a DO block that executes a string needs two
	if s.depth++; s.depth <= deepest {
		s.run(t.text+suffix, t.line)
	}
}

func (s script) directive(line string, before tokens) {
	end := strings.IndexAny(line, " \t")
	switch {
	case line[0] == '@' || line[0] == '!' && !strings.HasPrefix(line, "!source"):
		end = len(line) - len(strings.TrimLeft(line, "@!"))
	case end < 0:
		end = len(line)
	}
	name := strings.ToLower(line[:end])
	if name == `\gexec` {
		// psql runs the query's result, which its strings spell out.
		for _, t := range before {
			if t.kind == literal {
				s.runString(t, unknownTail)
			}
		}
	} else if s.Directive != nil {
		s.Directive(name, strings.TrimSpace(line[end:]))
	}
}

func (s script) lose(at token, what string, ddl bool) {
	s.losses = append(s.losses, Loss{What: what, File: s.file, Line: at.line, Tentative: s.tentative})
	if ddl && s.Dialect.commitsDDL {
		s.commit()
	} else if !s.inTransaction && !s.Dialect.implicit {
		s.committed = len(s.losses)
	}
}

func (s *Session) commit() { s.committed, s.inTransaction = len(s.losses), false }

func (s *Session) rollBack() { s.losses, s.inTransaction = s.losses[:s.committed], false }

func (s *Session) create(kind, name string) {
	if s.created == nil {
		s.created = map[string]bool{}
	}
	s.created[kind+" "+strings.ToLower(name)] = true
}

// isScratch reports whether an object began with this session.
func (s *Session) isScratch(kind, name string) bool {
	name = strings.ToLower(name)
	return s.created[kind+" "+name] || strings.HasPrefix(name, "#") || strings.HasPrefix(name, "@") || strings.HasPrefix(name, "pg_temp.")
}
