package unix

import (
	"path"
	"strings"
	"sync"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// findVisit evaluates an expression for one entry. A test is -1 for false, 1
// for true, and 0 if that depends on more than the entry's name and type.
type findVisit struct {
	effect.Entry
	spelled         string
	action          *findNode
	reached, pruned bool
}

func (v *findVisit) eval(n *findNode, certain bool) int {
	switch n.op {
	case "-a", "-o":
		sign := 1
		if n.op == "-o" {
			sign = -1
		}
		result := 1
		for _, kid := range n.kids {
			if result = min(result, sign*v.eval(kid, certain && result > 0)); result < 0 {
				break
			}
		}
		return sign * result
	case "!":
		return -v.eval(n.kids[0], certain)
	case "-prune":
		v.pruned = v.pruned || certain
		return 1
	}
	v.reached = v.reached || n == v.action
	return v.test(n)
}

func (v *findVisit) test(n *findNode) int {
	switch {
	case n.op == "-xtype" && v.Type != effect.Symlink && len(n.args) == 1 && n.args[0].Text == "l":
		return -1
	case n.op == "-depth" && len(n.args) == 1:
		return testDepth(n.args[0].Text, v.Depth)
	case n.op == "-false":
		return -1
	case n.op == "-empty" || n.op == "-size" && len(n.args) == 1 && wordlist.Has("0 0c -1 -1c", n.args[0].Text):
		return -1 // an empty file is no work to lose
	case wordlist.Has(findFlags+" -regextype -mindepth -maxdepth -delete -print -print0 -printf -ls", n.op):
		return 1
	case len(n.args) != 1 || !n.args[0].Known():
		return 0
	}
	var holds bool
	pattern, subject := n.args[0].Text, v.spelled
	if strings.HasSuffix(n.op, "name") && !strings.HasSuffix(n.op, "wholename") {
		subject = path.Base(subject)
	}
	switch n.op {
	case "-iname", "-ipath", "-iwholename":
		holds = command.Match(strings.ToLower(pattern), strings.ToLower(subject))
	case "-name", "-path", "-wholename":
		holds = command.Match(pattern, subject)
	case "-regex", "-iregex":
		matches, exact := n.matches()
		if !exact {
			return 0
		}
		holds = matches(subject)
	case "-type":
		holds = strings.ContainsAny(pattern, [...]string{"", "f", "d", "l", "bcps"}[v.Type])
	default:
		return 0
	}
	if holds {
		return 1
	}
	return -1
}

// wholePath prepares a pattern of -regex. In find's default dialect, + and ? are
// special as they stand, and groups and alternatives take a backslash.
func wholePath(pattern string, extended, ignoreCase bool) func() (func(string) bool, bool) {
	if !extended && strings.Contains(pattern, `\{`) { // a count to BSD's find, and perhaps a brace to GNU's
		return func() (func(string) bool, bool) { return nil, false }
	}
	if !extended {
		pattern = strings.NewReplacer(`\(`, "(", `\)`, ")", `\|`, "|", "(", `\(`, ")", `\)`, "|", `\|`).Replace(pattern)
	}
	return sync.OnceValues(Search{Patterns: []string{"^(?:" + pattern + ")$"}, IgnoreCase: ignoreCase}.compile)
}
