package bash

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// OnlyReads reports whether a command line is sure to change nothing.
//
// Interpret cannot tell, since it skips what is unlikely to run and follows a
// loop once. This looks at every node of the text instead, takes every variable
// as unknown, and refuses each construct that it has no case for.
func OnlyReads(c *command.Call, text string) bool {
	if len(text) > shortText {
		return false
	}
	stmts, err := parseAs(c.World, text, syntax.LangBash)
	r := reading{call: c, dirs: []string{c.Dir}}
	ok := err == nil
	for _, stmt := range stmts {
		syntax.Walk(stmt, func(n syntax.Node) bool {
			ok = ok && r.accepts(n)
			return ok
		})
	}
	return ok
}

// reading is the state of OnlyReads.
type reading struct {
	call *command.Call
	// dirs are the folders that the shell may be in, as any cd may fail or not run.
	dirs []string
	// loops is set from the first loop on, in which a cd would also move the
	// commands before it.
	loops bool
}

// accepts judges one node, apart from the nodes inside it. Arithmetic has no
// case: it evaluates the text of variables, and that can run commands.
func (r *reading) accepts(node syntax.Node) bool {
	switch n := node.(type) {
	case nil, *syntax.Block, *syntax.Subshell, *syntax.BinaryCmd, *syntax.IfClause, *syntax.CaseClause, *syntax.CaseItem,
		*syntax.TimeClause, *syntax.TestClause, *syntax.ParenTest, *syntax.Lit, *syntax.SglQuoted, *syntax.DblQuoted,
		*syntax.CmdSubst, *syntax.Word:
		return true
	case *syntax.ForClause, *syntax.WhileClause:
		r.loops = true
		return true
	case *syntax.WordIter:
		return r.mayAssign(n.Name.Value)
	case *syntax.Assign:
		return n.Index == nil
	case *syntax.Stmt:
		return n.Cmd != nil && !n.Background && !n.Coprocess && !n.Disown
	case *syntax.Redirect:
		return harmlessRedirect(n)
	case *syntax.ParamExp:
		assigns := n.Exp != nil && wordlist.Has("= := @", n.Exp.Op.String()) // ${x@P} runs the text of x
		return !assigns && !n.Excl && n.Index == nil && n.Slice == nil
	case *syntax.UnaryTest:
		return n.Op != syntax.TsVarSet && n.Op != syntax.TsRefVar
	case *syntax.BinaryTest:
		return wordlist.Has("&& || = == != =~ -nt -ot", n.Op.String())
	case *syntax.DeclClause:
		return n.Variant.Value == "export" && !slices.ContainsFunc(n.Args, steersPrograms)
	case *syntax.CallExpr:
		return r.acceptsCall(n)
	}
	return false
}

func harmlessRedirect(x *syntax.Redirect) bool {
	if x.N != nil && strings.Trim(x.N.Value, "0123456789") != "" { // {name}> assigns
		return false
	}
	target := x.Word.Lit()
	switch x.Op {
	case syntax.RdrIn, syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc:
		return true
	case syntax.DplIn, syntax.DplOut:
		return wordlist.Has("0 1 2 - /dev/null", target)
	default:
		return target == "/dev/null"
	}
}

// steersPrograms reports whether a variable, once exported, could change what a program does.
func steersPrograms(a *syntax.Assign) bool {
	return a.Name == nil || !wordlist.Has("IFS LANG LC_ALL LC_COLLATE TZ NO_COLOR", a.Name.Value)
}

// mayAssign reports whether a variable is the script's own. One that is in the
// environment is exported already, and others steer bash or zsh themselves.
func (r *reading) mayAssign(name string) bool {
	const shells = "path cdpath fpath home pwd oldpwd env execignore ps4 random srandom seconds optind histcmd lineno nullcmd readnullcmd"
	lower := strings.ToLower(name)
	_, exported := r.call.Var(name)
	special := wordlist.Has(shells, lower) || command.Match("{bash*,ld_*,dyld_*,git_*,*pager}", lower)
	return syntax.ValidName(name) && !exported && !special
}

func (r *reading) acceptsCall(x *syntax.CallExpr) bool {
	for _, a := range x.Assigns {
		if steersPrograms(a) && (len(x.Args) > 0 || !r.mayAssign(a.Name.Value)) {
			return false
		}
	}
	if len(x.Args) == 0 {
		return true
	}
	c := *r.call
	for _, w := range x.Args {
		c.Args = append(c.Args, r.outline(w))
	}
	args := c.Args[1:]
	switch c.Args[0].Text {
	case ":", "true", "false", "echo", "pwd", "type", "exit", "break", "continue":
		return true
	case "[", "test":
		return !mayNameVariable(args)
	case "printf": // -v and %n assign
		format := command.Join(args[:min(1, len(args))])
		return effect.Known(format) && !strings.HasPrefix(format, "-") && !hasConversionN(format)
	case "set":
		return !slices.ContainsFunc(args, func(w command.Word) bool { return !wordlist.Has("-e +e -u -o -eu -eo -euo pipefail", w.Text) })
	case "read":
		return !slices.ContainsFunc(args, func(w command.Word) bool { return w.Text != "-r" && !r.mayAssign(w.Text) })
	case "cd":
		return !r.loops && r.changeDir(args)
	}
	for _, c.Dir = range r.dirs {
		if !c.World.OnlyReads(&c) {
			return false
		}
	}
	return true
}

func hasConversionN(format string) bool {
	for _, conversion := range strings.Split(format, "%")[1:] {
		if strings.HasPrefix(strings.TrimLeft(conversion, "-+ #'*.$0123456789hjlLtz"), "n") {
			return true
		}
	}
	return false
}

// mayNameVariable reports whether test could be given -v and a name such as
// a[$(command)], whose index it would evaluate.
func mayNameVariable(args []command.Word) bool {
	afterOption := false
	for _, w := range args {
		if w.Many || afterOption && (!w.Known() || strings.Contains(w.Text, "[")) {
			return true
		}
		afterOption = w.Text == "-v" || !w.Known()
	}
	return false
}

// changeDir adds the folders that cd may lead to.
func (r *reading) changeDir(args []command.Word) bool {
	const maxDirs = 16
	to := effect.Hole
	if len(args) == 1 && args[0].Known() && strings.IndexAny(args[0].Text, "-+") != 0 {
		to = args[0].Text
	}
	if _, searches := r.call.Var("CDPATH"); searches && !fspath.IsAbs(to) {
		to = effect.Hole
	}
	c := *r.call
	for _, c.Dir = range r.dirs {
		if dir := c.Path(command.Lit(to)); !slices.Contains(r.dirs, dir) {
			r.dirs = append(r.dirs, dir)
		}
	}
	return len(r.dirs) <= maxDirs
}

// outline is what a word is sure to start with, and then a hole if more may
// follow. An unquoted expansion may split into any words, so that is a hole alone.
func (r *reading) outline(w *syntax.Word) command.Word {
	var word command.Word
	for _, part := range w.Parts {
		switch p := part.(type) {
		case *syntax.Lit:
			text := outlineUnquoted(p.Value)
			if text == "[" && len(w.Parts) > 1 { // it starts a wildcard
				text = effect.Hole
			}
			word.Text += text
			word.Many = word.Many || !effect.Known(text)
		case *syntax.SglQuoted:
			if p.Dollar {
				word.Text += effect.Hole
			}
			word.Text += p.Value
		case *syntax.DblQuoted:
			for _, inner := range p.Parts {
				if param, ok := inner.(*syntax.ParamExp); ok && isList(param) {
					return command.Word{Text: effect.Hole, Many: true}
				}
				word.Text += outlineQuoted(inner)
			}
		default:
			return command.Word{Text: effect.Hole, Many: true}
		}
	}
	if hole := strings.Index(word.Text, effect.Hole); hole >= 0 {
		word.Text = word.Text[:hole] + effect.Hole
	}
	if first, ok := w.Parts[0].(*syntax.Lit); ok && strings.HasPrefix(first.Value, "~") {
		home, known := r.call.Var("HOME")
		if !known || word.Text != "~" && !strings.HasPrefix(word.Text, "~/") {
			home.Text = effect.Hole
		}
		word.Text = home.Text + word.Text[1:]
	}
	return word
}

func outlineUnquoted(text string) string {
	if wordlist.Has("[ {}", text) {
		return text
	}
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if strings.IndexByte("*?[{$", text[i]) >= 0 {
			return b.String() + effect.Hole
		}
		if text[i] == '\\' && i+1 < len(text) {
			i++
		}
		b.WriteByte(text[i])
	}
	return b.String()
}

func outlineQuoted(part syntax.WordPart) string {
	lit, ok := part.(*syntax.Lit)
	if !ok {
		return effect.Hole
	}
	return strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\$`, "$", "\\`", "`", "\\\n", "").Replace(lit.Value)
}
