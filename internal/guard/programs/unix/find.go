package unix

import (
	"cmp"
	"strconv"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// find evaluates nothing itself. Each action gets a word that stands for the
// entries that would reach it, and the policy walks the tree only if that matters.
func find(c *command.Call, _ command.Parsed) command.Stream {
	args := c.Args[1:]
	extended := false
	for len(args) > 0 && isFindOption(args[0].Text) {
		extended = extended || strings.Contains(args[0].Text, "E")
		args = args[1:]
	}
	n := 0
	for n < len(args) && !strings.HasPrefix(args[n].Text, "-") && !wordlist.Has("( ! ,", args[n].Text) {
		n++
	}
	roots := args[:n]
	if n == 0 {
		roots = command.Lits(".")
	}
	x := &findExpr{args: args[n:], maxDepth: -1, call: c, extended: extended}
	x.top = x.or(0)
	if len(x.actions) == 0 {
		implied := &findNode{op: "-print"}
		x.top, x.actions = &findNode{op: "-a", kids: []*findNode{x.top, implied}}, []*findNode{implied}
	}
	var out command.Stream
	for _, action := range x.actions {
		words := make([]command.Word, len(roots))
		for i, root := range roots {
			words[i] = x.selection(root, action)
		}
		out = out.Then(act(c, action, words))
	}
	return out
}

// isFindOption recognises what comes before the roots. BSD's find takes clusters, as in -xE.
func isFindOption(arg string) bool {
	letters, ok := strings.CutPrefix(arg, "-")
	return ok && (strings.Trim(letters, "HLPEXxsdf-") == "" || letters[0] == 'O')
}

func act(c *command.Call, action *findNode, found []command.Word) (out command.Stream) {
	switch action.op {
	case "-print", "-print0":
		return command.Stream{Text: effect.Hole, Paths: found}
	case "-delete":
		for _, w := range found {
			c.Delete(w, false)
		}
	case "-execdir", "-okdir":
		c = c.In(command.Unknown(""))
		fallthrough
	case "-exec", "-ok":
		return runForEach(c, action.args, "{}", found)
	case "-fprint", "-fprint0", "-fprintf", "-fls":
		if len(action.args) > 0 {
			c.Do(effect.Overwrite, action.args[0])
		}
	default:
		return command.Opaque()
	}
	return out
}

// findNode is an operator, a test or an action.
type findNode struct {
	op   string
	args []command.Word
	kids []*findNode
	// matches compiles the pattern of -regex.
	matches func() (func(string) bool, bool)
}

type findExpr struct {
	call               *command.Call
	args               []command.Word // still to be parsed
	top                *findNode
	actions            []*findNode
	minDepth, maxDepth int
	// name is a pattern that the expression tests names against.
	name string
	// narrows is set by any test but for the type and -maxdepth.
	narrows bool
	// extended is set where -regex takes POSIX extended expressions.
	extended bool
}

func (x *findExpr) take(texts string) bool {
	if len(x.args) == 0 || !wordlist.Has(texts, x.args[0].Text) {
		return false
	}
	x.args = x.args[1:]
	return true
}

func (x *findExpr) or(depth int) *findNode {
	n := &findNode{op: "-o"}
	for more := true; more; more = x.take("-o -or") {
		all := &findNode{op: "-a"}
		for len(x.args) > 0 && !wordlist.Has("-o -or", x.args[0].Text) && (depth == 0 || x.args[0].Text != ")") {
			if !x.take("-a -and ,") {
				all.kids = append(all.kids, x.primary(depth))
			}
		}
		n.kids = append(n.kids, all)
	}
	return n
}

const (
	findFlags = "-true -depth -d -xdev -mount -follow -noleaf -daystart -ignore_readdir_race -warn -nowarn"
	findBare  = "-false -empty -prune -readable -writable -executable -nouser -nogroup -quit -acl -sparse -xattr )"
)

func (x *findExpr) primary(depth int) *findNode {
	if depth > command.MaxDepth {
		x.call.World.GiveUp("a find expression nests deeper than the limit of 100 levels")
		x.args = nil
	}
	switch {
	case len(x.args) == 0:
		return &findNode{op: "-true"}
	case x.take("! -not"):
		name := x.name
		n := &findNode{op: "!", kids: []*findNode{x.primary(depth + 1)}}
		x.name = name
		return n
	case x.take("("):
		n := x.or(depth + 1)
		x.take(")")
		return n
	}
	n := &findNode{op: x.args[0].Text}
	x.args = x.args[1:]
	count := x.argumentCount(n.op)
	n.args, x.args = x.args[:count], x.args[count:]
	switch {
	case wordlist.Has("-exec -execdir -ok -okdir", n.op):
		x.take("; +")
		fallthrough
	case wordlist.Has("-delete -print -print0 -printf -ls -fprint -fprint0 -fprintf -fls", n.op):
		x.actions = append(x.actions, n)
		x.narrows = x.narrows || len(x.actions) > 1 && strings.HasPrefix(x.actions[0].op, "-exec") // it is a test
	case count == 1 && n.op == "-depth":
		x.narrows = true
	case count == 1 && n.op == "-mindepth":
		x.minDepth, _ = strconv.Atoi(n.args[0].Text)
	case count == 1 && n.op == "-maxdepth" && n.args[0].Known():
		x.maxDepth, _ = strconv.Atoi(n.args[0].Text)
	case count == 1 && wordlist.Has("-name -iname -path", n.op) && n.args[0].Text == "*":
	case n.op == "-regextype":
		x.extended = true
	case count == 1 && (n.op == "-regex" || n.op == "-iregex"):
		x.narrows, n.matches = true, wholePath(n.args[0].Text, x.extended, n.op == "-iregex")
	case (n.op != "-type" || count == 1 && !wordlist.Has("f d", n.args[0].Text)) && !wordlist.Has(findFlags, n.op):
		if x.narrows = true; count == 1 && (n.op == "-name" || n.op == "-iname") && n.args[0].Known() {
			x.name = n.args[0].Text
		}
	}
	return n
}

func (x *findExpr) argumentCount(op string) int {
	switch {
	case wordlist.Has("-exec -execdir -ok -okdir", op):
		for i, w := range x.args {
			if w.Text == ";" || w.Text == "+" && i > 0 && x.args[i-1].Text == "{}" {
				return i
			}
		}
		return len(x.args)
	case op == "-depth" && isDepth(command.At(x.args, 0).Text):
		return 1
	case op == "-fprintf":
		return min(2, len(x.args))
	case wordlist.Has(findFlags, op) || wordlist.Has(findBare, op) || wordlist.Has("-delete -print -print0 -ls", op) || !strings.HasPrefix(op, "-"):
		return 0
	}
	return min(1, len(x.args))
}

func (x *findExpr) selection(root command.Word, action *findNode) command.Word {
	pattern, name := strings.TrimSuffix(root.Text, "/"), cmp.Or(x.name, "*")
	if !root.Glob {
		pattern = command.EscapeGlob(pattern)
	}
	pick := func(e effect.Entry) (bool, bool) {
		v := findVisit{Entry: e, spelled: strings.TrimSuffix(strings.TrimSuffix(root.Text, "/")+"/"+e.Rel, "/"), action: action}
		if e.Depth >= x.minDepth {
			v.eval(x.top, true)
		}
		return v.reached, !v.pruned && e.Depth != x.maxDepth
	}
	return command.Word{
		Text: pattern + "/**/" + name, Glob: true, Many: true, Written: "find " + root.Shown(),
		Select: &effect.Selection{
			Root: x.call.Path(root), RootGlob: root.Glob, Pick: pick, OnlyOutput: x.top.reachesOnlyOutput(action),
			All: !x.narrows && x.maxDepth < 0, TopLevels: !x.narrows && x.maxDepth > 0,
		},
	}
}
