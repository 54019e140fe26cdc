package facts

import (
	"slices"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

// journal is what earlier parts of the call did that bears on what git holds.
type journal struct {
	clock int // orders writes, arrivals and git steps; 0 is never
	// writes is when each existing file was last changed.
	writes map[string]int
	// arrivals is when a file or folder was moved to each new path.
	arrivals map[string]int
	// made is when the call put a file or folder where there was none, by any means.
	made map[string]int
	// copies holds the copies that were made, by the path of their source.
	copies map[string][]copied
	// popping has a repository for each git stash pop; Unpack has seen the first unpacked.
	popping  []*repo
	unpacked int
}

func (j *journal) tick() int {
	j.clock++
	return j.clock
}

// step is a git command of the call.
type step struct {
	op     effect.GitOp
	specs  pathspecs
	branch *effect.Branch
	time   int
	// gone marks a stash that was popped or dropped.
	gone bool
}

func (f *Facts) noteGit(e effect.Effect) {
	r, dir := f.repoAt(e.Target.Path)
	if r == nil {
		return
	}
	op := *e.Git
	dropsTop := (op.Stash.Pop || op.Action == effect.GitDropStash) && isTopStash(op.Stash.Entry)
	if stash := r.ownStash(); dropsTop && stash != nil {
		stash.gone = true
	}
	if op.Stash.Pop && !r.fresh {
		f.journal.popping = append(f.journal.popping, r)
	}
	if op.Action == effect.GitMoveBranch && op.Branch == "" {
		op.Branch = f.branch(r)
	}
	if op.Action == effect.GitPush || op.Action == effect.GitKeepRef || op.Action == effect.GitMoveBranch {
		op.Rev = r.asOfNow(op.Rev)
	}
	s := &step{op: op, specs: f.parsePathspecs(r.root, dir, op.Paths), branch: e.Site.Branch, time: f.journal.tick()}
	if r.byAction == nil {
		r.byAction = map[effect.GitAction][]*step{}
	}
	r.steps = append(r.steps, s)
	r.byAction[op.Action] = append(r.byAction[op.Action], s)
}

// ownStash is the latest stash that the call itself made and still has.
func (r *repo) ownStash() *step {
	for _, s := range slices.Backward(r.byAction[effect.GitStash]) {
		if !s.gone {
			return s
		}
	}
	return nil
}

// last is the latest step with the given action, if there is one.
func (r *repo) last(action effect.GitAction) *step {
	for _, s := range slices.Backward(r.byAction[action]) {
		if s.branch.Ran() != effect.No {
			return s
		}
	}
	return nil
}

// didSince reports whether one of the actions may have followed a step.
func (r *repo) didSince(since *step, actions ...effect.GitAction) bool {
	return slices.ContainsFunc(actions, func(action effect.GitAction) bool {
		s := r.last(action)
		return s != nil && s.time > since.time
	})
}

func (r *repo) savedSince(since *step) bool {
	return r.didSince(since, effect.GitCommit, effect.GitStash)
}

// unsaved is which versions of a file exist nowhere else.
type unsaved struct {
	// work is a tracked file's content that is not in the index, and staged is
	// content in the index that is in no commit.
	work, staged bool
	// added marks a staged file that is in no commit at all.
	added              bool
	untracked, ignored bool
	// deleted marks a tracked file that is gone, which is a change but no work.
	deleted bool
	// hidden marks work that git was told to overlook, and so never saves.
	hidden bool
}

func (u unsaved) any() bool { return u.work || u.staged || u.untracked || u.ignored }

func (u unsaved) tracked() bool { return !u.untracked && !u.ignored }

// replay carries a file's state through the call's writes and git steps, but for
// the steps that skip picks.
func (f *Facts) replay(r *repo, rel string, u unsaved, skip func(*step) bool) unsaved {
	written := f.journal.writes[fspath.Child(r.root, rel)]
	for _, s := range r.steps {
		if written > 0 && written < s.time {
			u.work = u.work || u.tracked()
			written = 0
		}
		skipped := s.gone || skip != nil && skip(s)
		if !skipped && s.specs.match(rel) {
			u = u.after(s)
		}
	}
	u.work = u.work || written > 0 && u.tracked()
	return u
}

// after is a file's state once a step that names it has run. Only a step that is
// sure to have run, on paths that are known, can make the file any safer.
func (u unsaved) after(s *step) unsaved {
	op := &s.op
	takesNew := u.untracked && op.Takes.Untracked || u.ignored && op.Takes.Ignored
	saves := op.Action == effect.GitCommit || op.Action == effect.GitStash
	switch {
	case u.hidden:
	case op.Unstages() && u.added, op.Action == effect.GitUntrack && u.any() && !u.ignored:
		return unsaved{untracked: true}
	case op.Unstages():
		u.work = u.work || u.staged
		u.staged = false
	case op.Action == effect.GitAdd && !ran(s.branch):
		u.staged = u.staged || takesNew
	case !ran(s.branch) || !s.specs.exact:
	case op.Action == effect.GitAdd && (takesNew || u.work):
		return unsaved{staged: true, added: takesNew || u.added}
	case op.Action == effect.GitUnchanged:
		u.work = false
		u.staged = u.staged && !op.Takes.Staged
		u.untracked = u.untracked && !op.Takes.Untracked
	case saves && !op.Takes.Unstaged:
		u.staged, u.added = false, false
	case saves && (takesNew || u.tracked()):
		return unsaved{}
	}
	return u
}
