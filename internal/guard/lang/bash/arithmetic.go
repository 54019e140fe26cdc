package bash

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/sys/wordlist"
)

// arithmetic runs the substitutions in an expression, and works out the simple
// ones: numbers, variables and comparisons. What it assigns becomes unknown,
// since counters change with each turn of a loop that is followed only once.
func (in *interp) arithmetic(x syntax.ArithmExpr) (n int, known bool) {
	in.nest(func() status {
		n, known = in.evaluate(x)
		return status{}
	})
	return n, known
}

func (in *interp) evaluate(x syntax.ArithmExpr) (int, bool) {
	switch e := x.(type) {
	case *syntax.Word:
		text := in.text(e).Text
		if syntax.ValidName(text) {
			text = in.named(text).Text
		}
		n, err := strconv.Atoi(text)
		return n, err == nil
	case *syntax.ParenArithm:
		return in.arithmetic(e.X)
	case *syntax.UnaryArithm:
		in.arithmetic(e.X)
		if e.Op == syntax.Inc || e.Op == syntax.Dec {
			in.forget(e.X)
		}
	case *syntax.BinaryArithm:
		return in.operate(e)
	}
	return 0, false
}

func (in *interp) operate(e *syntax.BinaryArithm) (int, bool) {
	// A long sum leans left without being nested, so walk down it in a loop.
	simple := true
	for {
		left, ok := e.X.(*syntax.BinaryArithm)
		if !ok {
			break
		}
		in.arithmetic(e.Y)
		e = left
		simple = false
	}
	a, knownA := in.arithmetic(e.X)
	b, knownB := in.arithmetic(e.Y)
	op := e.Op.String()
	switch comparison := wordlist.Has("== != < <= > >=", op); {
	case !comparison && strings.HasSuffix(op, "="):
		in.forget(e.X)
	case comparison && simple && knownA && knownB:
		if compares(a, op, b) {
			return 1, true
		}
		return 0, true
	}
	return 0, false
}

func (in *interp) forget(x syntax.ArithmExpr) {
	if w, ok := x.(*syntax.Word); ok && syntax.ValidName(w.Lit()) {
		in.assign(w.Lit(), unknownValue())
	}
}
