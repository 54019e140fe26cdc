package bash

import (
	"cmp"
	"slices"
	"strconv"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// matches is whether text fits a pattern of case or [[ == ]].
func matches(pattern, text string) effect.Truth {
	switch {
	case pattern == "*":
		return effect.Yes
	case !effect.Known(pattern) || !effect.Known(text):
		return effect.Maybe
	}
	return effect.TruthOf(command.Match(pattern, text))
}

// decide runs a test. It knows nothing if a variable in it has several values.
func (in *interp) decide(test func() status) (st status) {
	if in.unambiguous(func() { st = test() }) {
		return st
	}
	return status{}
}

// testCommand runs [ and test.
func (in *interp) testCommand(x *syntax.CallExpr) status {
	args := in.fields(x.Args[1:])
	if x.Args[0].Lit() == "[" && len(args) > 0 {
		args = args[:len(args)-1]
	}
	return test(in.callAt(x), args)
}

func test(c *command.Call, args []command.Word) status {
	switch {
	case len(args) == 0:
		return tested(effect.No)
	case len(args) == 1:
		return unary(c, "-n", args[0])
	case len(args) <= 4 && args[0].Text == "!":
		return test(c, args[1:]).negated()
	case len(args) == 2:
		return unary(c, args[0].Text, args[1])
	case len(args) == 3:
		return binary(args[0], args[1].Text, args[2])
	}
	return status{}
}

// testExpr runs the inside of [[ ... ]].
func (in *interp) testExpr(c *command.Call, x syntax.TestExpr) status {
	operand := func(x syntax.TestExpr) command.Word {
		if w, ok := x.(*syntax.Word); ok {
			return in.text(w)
		}
		return command.Unknown("")
	}
	switch t := x.(type) {
	case *syntax.ParenTest:
		return in.testExpr(c, t.X)
	case *syntax.UnaryTest:
		if t.Op == syntax.TsNot {
			return in.testExpr(c, t.X).negated()
		}
		return unary(c, t.Op.String(), operand(t.X))
	case *syntax.BinaryTest:
		pattern, isWord := t.Y.(*syntax.Word)
		switch op := t.Op.String(); {
		case op == "&&":
			return both(in.testExpr(c, t.X), in.testExpr(c, t.Y))
		case op == "||":
			return both(in.testExpr(c, t.X).negated(), in.testExpr(c, t.Y).negated()).negated()
		case isWord && (op == "==" || op == "="):
			return fits(in.pattern(pattern), operand(t.X))
		case isWord && op == "!=":
			return fits(in.pattern(pattern), operand(t.X)).negated()
		default:
			return binary(operand(t.X), op, operand(t.Y))
		}
	}
	return unary(c, "-n", operand(x))
}

func fits(pattern string, w command.Word) status {
	if pattern == "" {
		return empty(w)
	}
	return tested(matches(pattern, w.Text))
}

func both(a, b status) status {
	st := tested(min(a.truth, b.truth))
	st.ifTrue = slices.Concat(a.ifTrue, b.ifTrue)
	return st
}

// empty is the status of -z.
func empty(w command.Word) status {
	switch {
	case w.Glob:
		return status{}
	case effect.FillHoles(w.Text, "") != "":
		return tested(effect.No)
	case w.Known():
		return tested(effect.Yes)
	case w.IfEmpty != nil:
		return proving(w.IfEmpty)
	}
	return status{}
}

func unary(c *command.Call, op string, w command.Word) status {
	switch op {
	case "-z":
		return empty(w)
	case "-n":
		return empty(w).negated()
	}
	return tested(fileTest(c, op, w))
}

// fileTest decides -e and its like by the disk, as earlier commands would leave it.
func fileTest(c *command.Call, op string, w command.Word) effect.Truth {
	if w.Text == "" {
		return effect.No
	}
	if !wordlist.Has("-e -f -d -r -s -w -x", op) || !w.Known() || c.Machine != nil {
		return effect.Maybe
	}
	switch found := c.Type(w); {
	case found == effect.Missing:
		return c.Exists(w)
	case wordlist.Has("-s -w -x", op):
		return effect.Maybe
	case op == "-f":
		return effect.TruthOf(found == effect.File)
	case op == "-d":
		return effect.TruthOf(found == effect.Dir)
	}
	return effect.Yes
}

// binary compares two words, as texts or as numbers.
func binary(left command.Word, op string, right command.Word) status {
	switch {
	case op == "!=":
		return binary(left, "=", right).negated()
	case wordlist.Has("= ==", op) && right.Text == "":
		return empty(left)
	case !left.Known() || !right.Known() || left.Glob || right.Glob:
		return status{}
	case wordlist.Has("= ==", op):
		return tested(effect.TruthOf(left.Text == right.Text))
	}
	a, errA := strconv.Atoi(left.Text)
	b, errB := strconv.Atoi(right.Text)
	if errA != nil || errB != nil || !wordlist.Has("-eq -ne -lt -le -gt -ge", op) {
		return status{}
	}
	return tested(effect.TruthOf(compares(a, op, b)))
}

// compares applies a comparison, spelt as in test (-lt) or in arithmetic (<).
func compares(a int, op string, b int) bool {
	holding := [...]string{"-ne -lt -le != < <=", "-eq -le -ge == <= >=", "-ne -gt -ge != > >="}
	return wordlist.Has(holding[cmp.Compare(a, b)+1], op)
}
