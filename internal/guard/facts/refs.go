package facts

import (
	"context"
	"slices"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/git"
)

// safeRev reports whether a revision from the judged text can go to git as an
// argument, where it must not pass for an option.
func safeRev(rev string) bool {
	return rev != "" && effect.Known(rev) && !strings.HasPrefix(rev, "-") && !strings.ContainsRune(rev, 0)
}

func (f *Facts) isRev(r *repo, name string) bool {
	if !safeRev(name) {
		return false
	}
	_, err := f.git(r.root, nil, "rev-parse", "--verify", "--quiet", name+"^{commit}")
	return err == nil
}

// branch is the current branch at this point of the call, or "" if detached.
func (f *Facts) branch(r *repo) string {
	if s := r.last(effect.GitSwitch); s != nil && s.op.Branch == "-" {
		previous, _ := f.git(r.root, nil, "rev-parse", "--abbrev-ref", "@{-1}")
		return strings.TrimSpace(previous)
	} else if s != nil {
		return s.op.Branch
	}
	ctx, cancel := context.WithDeadline(context.Background(), f.Deadline)
	defer cancel()
	return git.Branch(ctx, r.root)
}

// asOfNow respells a revision that starts from HEAD, if the call has moved HEAD.
func (r *repo) asOfNow(rev string) string {
	if s := r.last(effect.GitSwitch); s != nil && strings.HasPrefix(rev, "HEAD") {
		return s.op.Rev + strings.TrimPrefix(rev, "HEAD")
	}
	return rev
}

func (f *Facts) movingBranch(r *repo, op *effect.GitOp, loss *effect.Loss) error {
	name := op.Branch
	if !effect.Known(name) {
		out, err := f.git(r.root, nil,
			"rev-list", "--max-count=1", "--ignore-missing", "--branches", "--not", "HEAD", "--remotes", "--tags", "--")
		loss.Commits = len(strings.Fields(out))
		return err
	}
	if op.Rev == "" {
		if err := f.committedOn(r, name, loss); err != nil {
			return err
		}
	}
	// A hard reset has counted the call's own commit already, as a discard.
	resetsGently := op.Action == effect.GitMoveBranch && name == "" && r.last(effect.GitDiscard) == nil
	if commit := r.last(effect.GitCommit); resetsGently && commit != nil && !r.mayHoldCommitsElsewhere() {
		if err := f.takenBy(r, commit, loss); err != nil {
			return err
		}
	}
	if name == "" {
		name = f.branch(r)
	}
	ref := "refs/heads/" + name
	if name == "" {
		ref = "HEAD"
	}
	return f.losingRef(r, ref, r.asOfNow(op.Rev), loss)
}

func (f *Facts) deletingRemoteBranch(r *repo, op *effect.GitOp, loss *effect.Loss) error {
	err := f.losingRef(r, "refs/remotes/"+op.Push.Remote+"/"+op.Branch, "", loss)
	for i := range loss.Refs {
		loss.Refs[i].Name = "refs/heads/" + op.Branch
	}
	return err
}

// losingRef finds the commits that only ref holds, if it is moved to rev or, for
// no rev, deleted.
func (f *Facts) losingRef(r *repo, ref, rev string, loss *effect.Loss) error {
	if !safeRev(ref) {
		return nil
	}
	args := slices.Concat([]string{"rev-list", "--ignore-missing", "--topo-order", "--max-count=1000"}, r.tipsOf(ref), []string{"--not"})
	if safeRev(rev) {
		args = append(args, rev)
	}
	out, err := f.git(r.root, nil, slices.Concat(args, r.otherRefs(ref), []string{"--"})...)
	commits := strings.Fields(out)
	if err != nil || len(commits) == 0 || f.merged(r, commits[0], ref, rev) {
		return err
	}
	f.note("%d commits are on %s alone", len(commits), ref)
	loss.Commits += len(commits)
	if ref == "HEAD" {
		ref = "refs/heads/detached-" + commits[0][:7]
	}
	loss.Refs = append(loss.Refs, effect.Ref{Repo: r.root, Name: ref, Commit: commits[0]})
	return nil
}

// tipsOf is a ref, and where the call has pointed it. The latter matters only once
// the call has moved or deleted the branch that held those commits before.
func (r *repo) tipsOf(ref string) []string {
	tips := []string{ref}
	for _, s := range r.byAction[effect.GitKeepRef] {
		if "refs/heads/"+s.op.Branch == ref && safeRev(s.op.Rev) && r.didSince(s, effect.GitMoveBranch) {
			tips = append(tips, s.op.Rev)
		}
	}
	return tips
}

// otherRefs are the arguments of rev-list for every ref but one, as the call has left them.
func (r *repo) otherRefs(ref string) []string {
	var added []string
	excludes := []string{"--exclude=" + ref, "--exclude=refs/stash", "--exclude=refs/remotes/*/HEAD"}
	deleted := map[string]bool{}
	for _, s := range slices.Backward(r.steps) {
		op, branch := &s.op, "refs/heads/"+s.op.Branch
		switch {
		case op.Action == effect.GitMoveBranch && op.Branch != "":
			excludes, deleted[branch] = append(excludes, "--exclude="+branch), deleted[branch] || op.Rev == ""
		case op.Action == effect.GitPush && op.Push.Delete:
			excludes = append(excludes, "--exclude=refs/remotes/"+op.Push.Remote+"/"+op.Branch)
		}
		setsBranch := (op.Action == effect.GitKeepRef || op.Action == effect.GitMoveBranch) && branch != ref && !deleted[branch]
		if (setsBranch || op.Action == effect.GitPush) && ran(s.branch) && safeRev(op.Rev) {
			added = append(added, op.Rev)
		}
	}
	return slices.Concat(added, excludes, []string{"--glob=refs/*"})
}

// PushTarget is the remote branch that a push updates, and the remote's default
// branch. Either is "" if it is not known.
func (f *Facts) PushTarget(dir string, op *effect.GitOp) (branch, defaultBranch string) {
	r, _ := f.repoAt(dir)
	if r == nil || r.fresh {
		return op.Branch, ""
	}
	remote := op.Push.Remote
	if branch = op.Branch; branch == "" || branch == "HEAD" || branch == "@" {
		branch = f.branch(r)
	}
	if op.Branch == "" && safeRev(branch) {
		out, _ := f.git(r.root, nil, "for-each-ref", "--format=%(push:remotename) %(push:lstrip=3)", "refs/heads/"+branch)
		if to := strings.Fields(out); len(to) == 2 && (remote == "" || remote == to[0]) {
			remote, branch = to[0], to[1]
		}
	}
	if remote == "" || !safeRev(remote) {
		remote = "origin"
	}
	out, _ := f.git(r.root, nil, "symbolic-ref", "--quiet", "refs/remotes/"+remote+"/HEAD")
	defaultBranch = strings.TrimPrefix(strings.TrimSpace(out), "refs/remotes/"+remote+"/")
	f.note("the push goes to %q; the default branch of %s is %q", branch, remote, defaultBranch)
	return branch, defaultBranch
}

// Alias is the text of a git alias, as seen from dir.
func (f *Facts) Alias(dir, name string) (string, bool) {
	place := f.Locate(dir, true)
	if place.Type != effect.Dir || place.Origin == "" || !safeRev(name) {
		return "", false
	}
	out, err := f.git(place.Origin, nil, "config", "--get", "alias."+name)
	return strings.TrimSpace(out), err == nil
}
