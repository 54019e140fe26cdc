// Package policy judges effects by what they would lose. [Policy.Judge] takes
// the effects of a call in order, and adds a [Finding] for each broken rule.
// [VerdictOf] then says what a rule means under the user's settings.
//
// Most effects are judged in three steps. Where does the target lie: in the
// project, in a temp folder, or outside both (zone.go)? Is it vital (vital.go),
// or protected by its name? And would the only copy of some work be lost? So
// `rm -r dist` passes, `rm -r drafts` asks, and `rm -r ~` is denied.
//
// The package does no I/O: what it must know of the disk and of git comes
// through [Facts].
package policy

import (
	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
)

// Facts is the disk and git as they would be when an effect takes place. Package
// facts documents the methods.
type Facts interface {
	Locate(path string, follow bool) effect.Place
	Children(dir string) []string
	ReadFile(path string) (string, bool)
	Paths(effect.Target) []string
	Expand(effect.Target) (paths []string, whole bool)
	Walk(root string, visit func(effect.Entry) bool) (whole bool)
	Placements(effect.Effect) []effect.Placement
	Overwritten(effect.Placement, *effect.Selection) []effect.Placement

	Standing(path string) effect.Standing
	HasConflict(path string) bool
	IsOutput(path string) bool
	Repository(path string) (common, root string)
	Deleting(paths []string, spared func(origin string) bool) (effect.Loss, error)
	GitLoss(dir string, op *effect.GitOp) (effect.Loss, error)
	PushTarget(dir string, op *effect.GitOp) (branch, defaultBranch string)
}

// Policy judges the effects of one call, in order.
type Policy struct {
	Facts  Facts
	Places protect.Places
	// Scratch lists the temp and cache folders that the environment names.
	Scratch []string
	Paths   *protect.Set
	// Settled reports whether a file that is missing is sure to be missing still.
	Settled func() bool
	Staking Staking

	Findings []Finding
	Stake    effect.Stake
}

// Finding is a broken rule.
type Finding struct {
	Rule *effect.Rule
	// What completes "the command would …".
	What string
	// Advice, if set, replaces the rule's.
	Advice string
	Site   effect.Site
	// Deleted is set if all that is wrong is the loss of these files by a
	// recursive or wildcard delete.
	Deleted []string
	// Covered is set if all that would be lost is in the Stake.
	Covered bool
}

// maxFindings is more than any message shows. Beyond it, findings under one rule merge.
const maxFindings = 1000

// Judge adds an effect's findings, and what it puts at stake.
func (p *Policy) Judge(e effect.Effect) {
	changesTarget := e.Kind != effect.Read && e.Kind != effect.Send && e.Kind != effect.Copy
	if changesTarget && e.Target.ReadOnly || e.Dest.ReadOnly {
		return // the program fails
	}
	switch e.Kind {
	case effect.Delete:
		p.delete(e)
	case effect.Overwrite, effect.Edit, effect.Append, effect.Touch:
		p.write(e)
	case effect.Move, effect.Copy, effect.Link:
		p.transfer(e)
	case effect.Mirror:
		p.mirror(e)
	case effect.Read, effect.Send:
		p.expose(e, e.Kind, e.Target)
	case effect.Reown, effect.Chmod:
		p.reown(e)
	case effect.Git:
		p.git(e)
	case effect.Hazard:
		p.hazard(e)
	case effect.MakeDir:
	}
}

// hazard reports the effect's rule, unless its target is worth nothing.
func (p *Policy) hazard(e effect.Effect) {
	t := e.Target
	switch {
	case e.Rule == &command.DownloadedCode && isThrowaway(t) && len(t.Machine.Mounts) == 0: // the usual way to try an installer
	case t.Path != "" && p.isWorthless(t):
	case e.Site.Lenient && !effect.Known(t.Path):
	default:
		p.report(e, e.Rule, e.What+onMachine(t.Machine))
	}
}

// report notes a broken rule, unless it is one that does not count in a script.
func (p *Policy) report(e effect.Effect, rule *effect.Rule, what string) {
	if !e.Site.Lenient || !isNoDefiniteLoss(rule) {
		p.add(Finding{Rule: rule, What: what, Site: e.Site})
	}
}

// reportLoss notes a loss that is definite, and that the Stake holds.
func (p *Policy) reportLoss(e effect.Effect, rule *effect.Rule, what string) {
	p.add(Finding{Rule: rule, What: what, Site: e.Site, Covered: e.Disposal != effect.Erase})
}

func (p *Policy) add(f Finding) {
	if n := len(p.Findings); n > 0 {
		last := &p.Findings[n-1]
		if last.Rule == f.Rule && (n >= maxFindings || last.What == f.What) {
			last.Deleted, last.Covered = append(last.Deleted, f.Deleted...), last.Covered && f.Covered
			if f.Deleted == nil || len(last.Deleted) == len(f.Deleted) {
				last.Deleted = nil // one of the two is about more than deleted files
			}
			return
		}
	}
	p.Findings = append(p.Findings, f)
}
