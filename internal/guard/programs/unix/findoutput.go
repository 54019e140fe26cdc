package unix

import (
	"slices"

	"hookbelt/internal/protect"
)

// reachesOnlyOutput reports whether an action of an expression is reached by
// nothing but unmistakable build output, as in `-name '*.pyc' -delete`.
func (n *findNode) reachesOnlyOutput(action *findNode) bool {
	for _, kid := range n.kids {
		if kid.holds(action) {
			return kid.reachesOnlyOutput(action)
		}
		if n.op == "-a" && kid.matchesOnlyOutput() {
			return true
		}
	}
	return false
}

func (n *findNode) holds(action *findNode) bool {
	return n == action || slices.ContainsFunc(n.kids, func(kid *findNode) bool { return kid.holds(action) })
}

func (n *findNode) matchesOnlyOutput() bool {
	switch n.op {
	case "-a":
		return slices.ContainsFunc(n.kids, (*findNode).matchesOnlyOutput)
	case "-o":
		return !slices.ContainsFunc(n.kids, func(kid *findNode) bool { return !kid.matchesOnlyOutput() })
	case "-name", "-iname":
		return len(n.args) == 1 && protect.SureOutput(n.args[0].Text)
	}
	return false
}
