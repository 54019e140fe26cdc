package policy

import (
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// IsCommittedScript reports whether a script is the project's own, just as git has it.
func (p *Policy) IsCommittedScript(path string) bool {
	origin := p.Facts.Locate(path, true).Origin
	return origin != "" && p.zoneOf(origin) == project && p.Facts.Standing(origin) == effect.Clean
}

// Concerns reports whether an effect of a script file in Python or the like needs
// judging. What undo will see and tell of does not. It asks git nothing.
func (p *Policy) Concerns(e effect.Effect) bool {
	switch e.Kind {
	case effect.Read, effect.Send, effect.MakeDir, effect.Touch:
		return false
	case effect.Hazard:
		return true
	case effect.Git:
		staysInSight := e.Git.Action != effect.GitPush && e.Target.Local() && p.isObserved(e.Target.Path)
		return ruleFor(e.Git.Action) != nil && !staysInSight
	case effect.Overwrite, effect.Edit, effect.Append:
		return p.writeConcerns(e.Target)
	case effect.Move:
		return p.lossConcerns(e.Target) || p.writeConcerns(e.Dest)
	case effect.Copy, effect.Link:
		return p.writeConcerns(e.Dest)
	case effect.Mirror:
		return p.lossConcerns(e.Dest)
	default:
		return p.lossConcerns(e.Target)
	}
}

// isObserved reports whether undo looks at a path after each call.
func (p *Policy) isObserved(path string) bool {
	return p.Staking != NoStake && p.zoneOf(path) == project && !fspath.Within(p.Places.Project, p.Places.Home)
}

// writeConcerns is false for a script's own output: a file that is new, or that is
// observed, or of which no copy would be taken anyway.
func (p *Policy) writeConcerns(t effect.Target) bool {
	if !t.Local() || t.Glob {
		return p.lossConcerns(t)
	}
	place := p.Facts.Locate(t.Path, true)
	switch {
	case isDisk(t.Path) || isDisk(place.Path) || isKernelControl(t.Path):
		return true
	case p.isObserved(place.Path) || p.zoneOf(place.Path) == scratch:
		return false
	}
	isWorthACopy := p.Staking != NoStake && (place.Type == effect.File || place.Type == effect.Dir)
	return isWorthACopy || p.Paths.Class(place.Path) != 0
}

// lossConcerns is false for what is unknown, observed or in a temp folder, unless
// a whole project or repository would go with it.
func (p *Policy) lossConcerns(t effect.Target) bool {
	if t.Machine != nil || !effect.Known(t.Path) {
		return t.Machine != nil
	}
	path := t.Path
	takesAll := true
	switch {
	case t.Select != nil:
		path = t.Select.Root
		takesAll = t.Select.All
	case t.Glob:
		path, _ = fspath.SplitGlob(t.Path)
		takesAll = false
	}
	path = p.Facts.Locate(path, t.Slash || t.Glob).Path
	isVital := fspath.Within(path, p.Places.Project) || p.vital(path) != "" || wordlist.Has(tempFolders, plainPath(path))
	switch {
	case takesAll && isVital, strings.Contains(path+"/", "/.git/") && takesAll && !strings.HasSuffix(path, ".lock"):
		return true
	case p.zoneOf(path) == scratch:
		return fspath.Within(path, p.Places.Project) || fspath.Within(path, p.Places.Home)
	}
	return !p.isObserved(path)
}
