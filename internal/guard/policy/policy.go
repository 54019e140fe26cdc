// Package policy judges effects by what they would lose. It does no I/O: what
// it must know of the disk and of git comes through Facts.
package policy

import (
	"hookbelt/internal/config"
	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
)

// Facts is the disk and git as they would be when an effect takes place.
type Facts interface {
	Locate(path string, follow bool) effect.Place
	Children(dir string) []string
	ReadFile(path string) (string, bool)
	Expand(effect.Target) (paths []string, whole bool)
	Walk(root string, visit func(effect.Entry) bool) (whole bool)
	Placements(effect.Effect) []effect.Placement
	Overwritten(effect.Placement, *effect.Selection) []effect.Placement

	Standing(path string) effect.Standing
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
	// Keep makes the policy work out the Stake, which can take a call to git.
	Keep bool

	Findings []Finding
	stake    stake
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
		p.write(e, e.Target)
	case effect.Move, effect.Copy, effect.Link:
		p.transfer(e)
	case effect.Mirror:
		p.mirror(e)
	case effect.Read, effect.Send:
		p.expose(e)
	case effect.Reown, effect.Chmod:
		p.reown(e)
	case effect.Git:
		p.git(e)
	case effect.Hazard:
		p.hazard(e)
	case effect.MakeDir:
	}
}

func (p *Policy) hazard(e effect.Effect) {
	t := e.Target
	if m := t.Machine; e.Rule == &command.DownloadedCode && m != nil && m.Throwaway && len(m.Mounts) == 0 {
		return // the usual way to try an installer
	}
	if t.Path != "" && (isThrowaway(t) || p.isScratch(t) || e.Site.Lenient && !effect.Known(t.Path)) {
		return
	}
	p.report(e, e.Rule, e.What+onMachine(t.Machine))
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

// Switches are the options that bear on a verdict.
type Switches struct {
	BashGuard, FileGuard, AskOnly bool
}

// VerdictOf is a rule's verdict under the user's and the project's settings.
func VerdictOf(rule *effect.Rule, guard config.Guard, on Switches) effect.Verdict {
	verdict := rule.Verdict
	switch {
	case rule == &Limit || rule == &Fault:
		if !on.BashGuard && !on.FileGuard {
			return effect.Pass
		}
		return verdict
	case rule == &NoCopy:
	case rule.Protects && !on.FileGuard || !rule.Protects && !on.BashGuard:
		return effect.Pass
	}
	if text, ok := guard.Rules[rule.Name]; ok {
		verdict = effect.ParseVerdict(text)
	}
	if text, ok := guard.Project.Rules[rule.Name]; ok {
		verdict = max(verdict, effect.ParseVerdict(text))
	}
	if on.AskOnly {
		return min(verdict, effect.Ask)
	}
	return verdict
}
