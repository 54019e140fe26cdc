// Package git turns git's arguments into effects: its global options,
// aliases, and the subcommands that can lose work or put it out of harm's way.
package git

import (
	"cmp"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// History is broken by the commands that remove git's own safety net.
var History = effect.Rule{
	Name: "git.history", Verdict: effect.Ask,
	Summary: "erase the reflog, rewrite every commit, or prune the remote's branches",
	Advice:  "Name just what is meant, or try it in a fresh clone first.",
	Example: "git reflog expire --expire=now --all",
}

var globalFlags = command.Flags{Ordered: true, Valued: "-C -c --git-dir --work-tree --namespace --config-env --attr-source"}

// builtins are git's other commands. An alias cannot hide one, so only a name
// that is not listed costs a look at the config.
const builtins = "show pull blame annotate ls-files ls-tree ls-remote cat-file config remote shortlog " +
	"cherry format-patch archive bundle check-ignore check-attr count-objects diff-tree " +
	"difftool mergetool show-ref symbolic-ref hash-object fsck gc prune repack maintenance notes " +
	"range-diff name-rev version help var write-tree commit-tree merge-tree merge-file sparse-checkout lfs whatchanged " +
	"verify-commit verify-tag show-branch rerere replace interpret-trailers patch-id subtree mktree check-ref-format stripspace " +
	"commit-graph pack-refs verify-pack fast-export fast-import request-pull send-email hook refs repo replay backfill last-modified " +
	"history gui citool bugreport diagnose"

// git is one git command.
type git struct {
	*command.Call
	command.Parsed
	name string
	// repo is the folder that git acts in.
	repo effect.Target
	out  command.Stream
}

// Tables lists git, and hub, which hands it all but its own subcommands.
var Tables = []command.Table{{
	{Names: "git hub", Reads: &command.Reading{Names: "git", Unless: writesOrRuns, If: onlyReads}, As: command.FollowFunc(follow)},
}}

func follow(c *command.Call) (command.Stream, bool) {
	global := globalFlags.Parse(c.Args[1:])
	if c.Program() == "hub" && global.Operand(0) == "delete" {
		return command.Stream{}, false
	}
	if len(global.Operands) == 0 || global.Has("--help --version -h -v") {
		return command.Opaque(), true
	}
	name := global.Operand(0)
	inner := c
	for _, dir := range global.Values("-C") {
		inner = inner.In(dir)
	}
	if s := subcommandNamed(name); s != nil {
		g := &git{Call: inner, name: name, Parsed: s.flags.Parse(global.Operands[1:]), repo: repository(inner, global), out: command.Opaque()}
		if !g.Has("-h --help --version") {
			s.run(g)
		}
		return g.out, true
	}
	if wordlist.Has(builtins, name) || !effect.Known(name) {
		return command.Opaque(), true
	}
	return runAlias(c, inner, global), true
}

// repository is unknown if the work tree and the git folder do not belong together.
func repository(c *command.Call, global command.Parsed) effect.Target {
	setting := func(option, variable string) (command.Word, bool) {
		if w, ok := global.Value(option); ok {
			return w, true
		}
		return c.Var(variable)
	}
	tree, hasTree := setting("--work-tree", "GIT_WORK_TREE")
	dir, hasDir := setting("--git-dir", "GIT_DIR")
	if !hasTree {
		tree = command.Lit(".")
	}
	if hasDir && c.Path(dir) != fspath.Child(c.Path(tree), ".git") || !hasDir && c.Path(tree) != c.Dir {
		tree = command.Unknown("")
	}
	return c.Target(tree)
}

func topLevel(c *command.Call) string {
	for dir := c.Dir; c.Machine == nil && effect.Known(dir); dir = fspath.Dir(dir) {
		if c.World.Type(fspath.Child(dir, ".git")) != effect.Missing {
			return dir
		}
		if dir == fspath.Dir(dir) {
			break
		}
	}
	return effect.Hole
}

// The changes that several commands take.
var (
	unstagedChanges = effect.Changes{Unstaged: true}
	stagedChanges   = effect.Changes{Staged: true}
	trackedChanges  = effect.Changes{Staged: true, Unstaged: true}
)

func (g *git) emit(op effect.GitOp) {
	g.Emit(effect.Effect{Kind: effect.Git, Target: g.repo, Git: &op})
}

// pathspecs are the words as git gets them, with those of --pathspec-from-file.
func (g *git) pathspecs(words []command.Word) []string {
	var specs []string
	for _, w := range words {
		var matches []string
		if t := g.Target(w); w.Glob && w.Known() && t.Machine == nil && effect.Known(t.Path) {
			matches, _ = g.World.Expand(t)
		}
		for _, path := range matches {
			specs = append(specs, ":(literal)"+path)
		}
		if len(matches) == 0 {
			specs = append(specs, w.Text)
		}
	}
	if file, ok := g.Value("--pathspec-from-file"); ok {
		specs = append(specs, lines(cmp.Or(g.TextOf(file), effect.Hole))...)
	}
	return specs
}

// lines splits a list of paths, with or without -z.
func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' || r == 0 })
}
