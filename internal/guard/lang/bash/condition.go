package bash

import (
	"cmp"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

func truthOf(outcome bool) truth { return decided(outcome).truth }

func (in *interp) tested(test syntax.Node, outcome truth) status {
	if outcome == unknown && strings.Contains(in.written(test), "git status") {
		return in.statusCheck(in.callAt(test))
	}
	return status{truth: outcome, sure: outcome != unknown}
}

func matches(pattern, text string) truth {
	switch {
	case pattern == "*":
		return yes
	case !effect.Known(pattern) || !effect.Known(text):
		return unknown
	}
	return truthOf(command.Match(pattern, text))
}

// testCommand runs [ and test.
func (in *interp) testCommand(x *syntax.CallExpr) status {
	outcome := unknown
	if !in.unambiguous(func() {
		args := in.fields(x.Args[1:])
		if x.Args[0].Lit() == "[" && len(args) > 0 {
			args = args[:len(args)-1]
		}
		outcome = in.test(in.callAt(x), args)
	}) {
		return status{}
	}
	return in.tested(x, outcome)
}

func (in *interp) test(c *command.Call, args []command.Word) truth {
	switch {
	case len(args) == 0:
		return no
	case len(args) == 1:
		return unary(c, "-n", args[0])
	case len(args) <= 4 && args[0].Text == "!":
		return -in.test(c, args[1:])
	case len(args) == 2:
		return unary(c, args[0].Text, args[1])
	case len(args) == 3:
		return binary(args[0], args[1].Text, args[2])
	}
	return unknown
}

// testClause runs [[ ... ]].
func (in *interp) testClause(x *syntax.TestClause) status {
	outcome := unknown
	if !in.unambiguous(func() { outcome = in.testExpr(in.callAt(x), x.X) }) {
		return status{}
	}
	return in.tested(x, outcome)
}

func (in *interp) testExpr(c *command.Call, x syntax.TestExpr) truth {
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
			return -in.testExpr(c, t.X)
		}
		return unary(c, t.Op.String(), operand(t.X))
	case *syntax.BinaryTest:
		pattern, isWord := t.Y.(*syntax.Word)
		switch op := t.Op.String(); {
		case op == "&&":
			return min(in.testExpr(c, t.X), in.testExpr(c, t.Y))
		case op == "||":
			return max(in.testExpr(c, t.X), in.testExpr(c, t.Y))
		case isWord && (op == "==" || op == "="):
			return matches(in.pattern(pattern), operand(t.X).Text)
		case isWord && op == "!=":
			return -matches(in.pattern(pattern), operand(t.X).Text)
		default:
			return binary(operand(t.X), op, operand(t.Y))
		}
	}
	return unary(c, "-n", operand(x))
}

func unary(c *command.Call, op string, w command.Word) truth {
	switch {
	case op == "-z":
		return -unary(c, "-n", w)
	case w.Glob:
		return unknown
	case op == "-n" && effect.FillHoles(w.Text, "") != "":
		return yes
	case !w.Known():
		return unknown
	case w.Text == "":
		return no
	case !wordlist.Has("-e -f -d -r -s -w -x", op) || c.Machine != nil || !effect.Known(c.Path(w)):
		return unknown
	}
	switch found := c.Type(w); {
	case found == effect.Missing && c.World.Settled():
		return no
	case found == effect.Missing || wordlist.Has("-s -w -x", op):
		return unknown
	case op == "-f":
		return truthOf(found == effect.File)
	case op == "-d":
		return truthOf(found == effect.Dir)
	}
	return yes
}

func binary(left command.Word, op string, right command.Word) truth {
	if !left.Known() || !right.Known() || left.Glob || right.Glob {
		return unknown
	}
	switch op {
	case "=", "==":
		return truthOf(left.Text == right.Text)
	case "!=":
		return truthOf(left.Text != right.Text)
	}
	a, errA := strconv.Atoi(left.Text)
	b, errB := strconv.Atoi(right.Text)
	if errA != nil || errB != nil || !wordlist.Has("-eq -ne -lt -le -gt -ge", op) {
		return unknown
	}
	return truthOf(compares(a, op, b))
}

func compares(a int, op string, b int) bool {
	holding := [...]string{"-ne -lt -le != < <=", "-eq -le -ge == <= >=", "-ne -gt -ge != > >="}
	return wordlist.Has(holding[cmp.Compare(a, b)+1], op)
}
