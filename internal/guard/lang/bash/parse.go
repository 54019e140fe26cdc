package bash

import (
	"errors"
	"io"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
)

// parse reads text in the given dialect, or else in the other one. If neither
// reads it all, it returns the statements that did parse and the rest.
func parse(world command.World, text string, dialect command.Dialect) (stmts []*syntax.Stmt, rest string) {
	langs := [2]syntax.LangVariant{syntax.LangBash, syntax.LangZsh}
	if dialect == command.Zsh {
		langs[0], langs[1] = langs[1], langs[0]
	}
	rest = text
	for _, lang := range langs {
		read, err := parseAs(world, text, lang)
		if !world.Spend(0) {
			return nil, ""
		}
		if err == nil {
			return read, ""
		}
		if len(read) > 0 {
			end := min(int(read[len(read)-1].End().Offset()), len(text))
			if len(text)-end < len(rest) {
				stmts, rest = read, text[end:]
			}
		}
	}
	return stmts, rest
}

func parseAs(world command.World, text string, lang syntax.LangVariant) (stmts []*syntax.Stmt, err error) {
	var r io.Reader = strings.NewReader(text)
	if len(text) > shortText {
		r = limited{Reader: r, world: world}
	}
	for stmt, stmtErr := range syntax.NewParser(syntax.Variant(lang)).StmtsSeq(r) {
		switch {
		case stmtErr != nil:
			err = stmtErr
		case err == nil:
			stmts = append(stmts, stmt)
		}
	}
	return stmts, err
}

const (
	// shortText cannot nest deeply enough to trouble the stack.
	shortText = 4096
	// maxFrames is well above what 100 levels of nesting need.
	maxFrames = 6000
)

var errSpent = errors.New("out of time, steps or depth")

// limited stops the parser before it overflows the stack, which no recover would
// survive, or overruns the call's budget. The parser has no limit of its own, but
// it reads its input a kilobyte at a time from wherever it is, so the reader can
// see how deep that is.
type limited struct {
	io.Reader
	world command.World
}

func (l limited) Read(p []byte) (int, error) {
	const stepsPerRead = 8
	var pc [1]uintptr
	if runtime.Callers(maxFrames, pc[:]) > 0 {
		l.world.GiveUp(tooDeep)
	}
	if !l.world.Spend(stepsPerRead) {
		return 0, errSpent
	}
	return l.Reader.Read(p)
}
