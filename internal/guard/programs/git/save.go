package git

import (
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
)

func add(g *git) {
	if g.Has("-n --dry-run -p --patch -i --interactive -N --intent-to-add") || len(g.Operands) == 0 && !g.Has("-A --all -u --update") {
		return
	}
	for _, w := range g.Operands { // the next push would send it
		if protect.ByName(w.Text).Secret() && g.Type(w) == effect.File {
			g.Do(effect.Send, w)
		}
	}
	takes := effect.Changes{Unstaged: true, Untracked: !g.Has("-u --update"), Ignored: g.Has("-f --force")}
	g.emit(effect.GitOp{Action: effect.GitAdd, Paths: g.pathspecs(g.Operands), Takes: takes})
}

func commit(g *git) {
	if !g.Has("--dry-run --short --porcelain --long -p --patch --interactive") {
		paths := g.pathspecs(g.Operands)
		takes := effect.Changes{Staged: true, Unstaged: len(paths) > 0 || g.Has("-a --all")}
		g.emit(effect.GitOp{Action: effect.GitCommit, Paths: paths, Takes: takes})
	}
}

func stash(g *git) {
	verb, args := "push", g.Operands
	if len(args) > 0 && g.Dashes != 0 {
		verb, args = args[0].Text, args[1:]
	}
	entry := "stash@{0}"
	if len(args) > 0 {
		entry = args[0].Text
	}
	switch verb {
	case "save":
		args = nil // they are the message
		fallthrough
	case "push":
		if !g.Has("-p --patch") {
			g.emit(effect.GitOp{Action: effect.GitStash, Paths: g.pathspecs(args), Takes: effect.Changes{
				Staged: true, Unstaged: !g.Has("-S --staged"),
				Untracked: g.Has("-u --include-untracked -a --all"), Ignored: g.Has("-a --all"),
			}})
		}
	case "pop", "apply":
		g.emit(effect.GitOp{Action: effect.GitUnstash, Stash: effect.StashOptions{Entry: entry, Pop: verb == "pop"}})
	case "drop":
		g.emit(effect.GitOp{Action: effect.GitDropStash, Stash: effect.StashOptions{Entry: entry}})
	case "clear":
		g.emit(effect.GitOp{Action: effect.GitDropStash})
	}
}
