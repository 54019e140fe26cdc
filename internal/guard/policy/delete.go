package policy

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

func (p *Policy) delete(e effect.Effect) {
	t := e.Target
	switch {
	case t.Machine != nil:
		p.deleteElsewhere(e)
	case !effect.Known(t.Path):
		p.deleteUnknown(e)
	case t.Glob:
		p.deleteMatches(e)
	default:
		place := p.Facts.Locate(t.Path, t.Slash)
		if p.deletePlace(e, t.Path, place) {
			p.deleteContent(e, []string{place.Path})
		}
	}
}

// isSingleDelete reports whether a delete takes one file by its name, which passes.
func isSingleDelete(e effect.Effect) bool {
	return !e.Recursive && !e.Target.Many && e.Disposal != effect.Erase
}

// takesEverything reports whether a target is not narrowed by a search's tests.
func takesEverything(t effect.Target) bool { return t.Select == nil || t.Select.All }

// deletePlace judges a delete by where its target lies. It reports whether the
// content below the target is still to be judged.
func (p *Policy) deletePlace(e effect.Effect, written string, place effect.Place) bool {
	tree := e.Recursive && (place.Type == effect.Dir || place.Type == effect.Missing)
	switch {
	case isDisk(place.Path):
		p.report(e, &command.DiskOverwrite, "destroy the disk "+place.Path)
		return false
	case tree && p.wipes(e, "delete", written, place.Path):
		return false
	case !tree && e.Target.Many && strings.HasSuffix(place.Path, "/.git/HEAD") && p.wipes(e, "delete", fspath.Dir(place.Path)):
		return false
	case !tree && place.Type == effect.Dir:
		return false
	}
	z := p.zoneOf(place.Path)
	p.removeProtected(e, "delete", written, place, z)
	switch {
	case tree && z == scratch && wordlist.Has(tempFolders, plainPath(place.Path)) && takesEverything(e.Target):
		p.report(e, &Outside, "delete the folder "+place.Path+" itself, which every program relies on")
	case tree && z == outside && e.Disposal != effect.Trash && p.mattersOutside(e, place):
		p.reportLoss(e, &Outside, "delete "+p.show(place.Path)+", which is outside the project")
	case !tree && z == outside && isSystemFile(place.Path) && place.Type != effect.Symlink && place.Origin == place.Path && !e.Site.Lenient:
		p.report(e, &command.SystemChange, "delete the system file "+place.Path)
		p.keepFile(place, true)
		return false
	case !tree && !e.Target.Many && e.Disposal != effect.Erase:
		if e.Disposal != effect.Trash {
			p.keepFile(place, true)
		}
		return false
	}
	return place.Type != effect.Missing && e.Disposal != effect.Trash
}

// wipes reports a Wipe, and is true, if one of a path's spellings is vital.
func (p *Policy) wipes(e effect.Effect, verb string, paths ...string) bool {
	for _, path := range paths {
		if name := p.vital(path); name != "" {
			p.report(e, &Wipe, verb+" "+name)
			return true
		}
	}
	return false
}

// mattersOutside reports whether a folder outside the project is worth a question.
func (p *Policy) mattersOutside(e effect.Effect, place effect.Place) bool {
	switch {
	case p.Paths.Disposable(place.Path, place.Type == effect.Dir) || protect.SureOutput(place.Path) && !fspath.Within("/usr", place.Path):
		return false
	case place.Type == effect.Missing:
		return !e.Site.Lenient && !p.namesOutputFolder(place.Path) &&
			(!namesOutput(e.Target) || p.Facts.Locate(fspath.Dir(place.Path), true).Type != effect.Missing)
	case place.Origin != place.Path: // the call put it there, so its content decides
		return false
	}
	return !p.Facts.IsOutput(place.Path)
}

// namesOutputFolder reports whether a path is where some other project would
// keep its build. It is for folders that are not there to be looked at.
func (p *Policy) namesOutputFolder(path string) bool {
	names := "dist build target coverage"
	if fspath.HasDrive(fspath.AsDrive(path)) {
		names += " bin obj out"
	}
	for range 2 { // target/debug
		dir := fspath.Dir(path)
		if wordlist.Has(names, strings.ToLower(fspath.Base(path))) && p.vital(dir) == "" {
			return true
		}
		path = dir
	}
	return false
}

func (p *Policy) deleteMatches(e effect.Effect) {
	t := e.Target
	base, rest := fspath.SplitGlob(t.Path)
	everything := e.Recursive && strings.Trim(rest, "*/.{},") == ""
	if t.Select != nil {
		base, everything = t.Select.Root, t.Select.All && !t.Select.RootGlob
	}
	place := p.Facts.Locate(base, true)
	// "*" leaves the project's .git alone, so there the content decides.
	sparesGit := t.Select == nil && strings.EqualFold(place.Path, p.Places.Project) && !fspath.Within(place.Path, p.Places.Home)
	if everything && !sparesGit && p.wipes(e, "empty", base, place.Path) {
		return
	}
	paths, whole := p.Facts.Expand(t)
	z := p.zoneOf(place.Path)
	// A wildcard that matches nothing now may well do so by the time it runs.
	emptiesFolder := everything || e.Recursive && len(paths) == 0 && t.Select == nil
	switch {
	case !whole && z != scratch:
		p.report(e, &Limit, "delete what "+shown(t)+" matches, which is more than can be listed in time")
	case emptiesFolder && z == outside && e.Disposal != effect.Trash && p.mattersOutside(e, place):
		p.reportLoss(e, &Outside, "delete "+shown(t)+", which is outside the project")
	case t.Select == nil && len(paths) == 0 && place.Type == effect.Missing && isSystemFile(base+"/x"):
		p.report(e, &command.SystemChange, "delete the system files "+shown(t))
	case t.Select != nil && place.Type == effect.Missing && z == outside && !protect.SureOutput(rest) && p.mattersOutside(e, place):
		p.report(e, &Outside, "delete files below "+p.show(base)+", which is outside the project")
	}
	p.deleteAll(e, paths)
}

func (p *Policy) deleteAll(e effect.Effect, paths []string) {
	var doomed []string
	for _, path := range paths {
		if e.Recursive && len(doomed) > 0 && fspath.Within(doomed[len(doomed)-1], path) {
			continue
		}
		if place := p.Facts.Locate(path, e.Target.Slash); p.deletePlace(e, path, place) {
			doomed = append(doomed, place.Path)
		}
	}
	p.deleteContent(e, doomed)
}

func (p *Policy) deleteContent(e effect.Effect, paths []string) {
	if len(paths) == 0 {
		return
	}
	loss, err := p.Facts.Deleting(paths, func(origin string) bool { return p.zoneOf(origin) == scratch })
	if err != nil {
		p.report(e, &Limit, "delete "+shown(e.Target)+", and "+err.Error())
		return
	}
	if e.Disposal != effect.Erase {
		p.keepLoss(loss, true)
	}
	if loss.Empty() {
		return
	}
	f := Finding{Rule: &OnlyCopy, What: "delete " + p.lost(loss), Site: e.Site, Covered: e.Disposal != effect.Erase}
	onlyFiles := !loss.Partial && len(loss.Histories)+len(loss.Refs) == 0
	if e.Disposal != effect.Erase && onlyFiles && !slices.ContainsFunc(loss.Files, isTrackedOrSecret) {
		for _, file := range loss.Files {
			f.Deleted = append(f.Deleted, file.Path)
		}
	}
	p.add(f)
}

func isTrackedOrSecret(f effect.LostFile) bool {
	return f.Standing.Tracked() || protect.ByName(f.Path).Secret()
}
