package policy

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/fspath"
)

func (p *Policy) write(e effect.Effect) {
	t := e.Target
	if !t.Local() {
		p.writeUnseen(e, t)
		if t.Machine != nil && !t.Machine.Throwaway {
			p.expose(e, effect.Send, e.Sources...)
		}
		return
	}
	paths := []string{t.Path}
	if t.Glob {
		var whole bool
		paths, whole = p.Facts.Expand(t)
		if !whole {
			p.report(e, &Limit, "change what "+shown(t)+" matches, which is more than can be listed in time")
		}
	}
	for _, path := range paths {
		p.writeFile(e, path, true)
	}
}

// writeFile judges a write to one path, or with follow, to where a symlink there leads.
func (p *Policy) writeFile(e effect.Effect, written string, follow bool) {
	if strings.HasPrefix(written, "/dev/tcp/") || strings.HasPrefix(written, "/dev/udp/") {
		p.expose(e, effect.Send, e.Sources...)
		return
	}
	if strings.HasPrefix(written, "/dev/") && !isDisk(written) {
		return
	}
	place := p.Facts.Locate(written, follow)
	if isDisk(written) || isDisk(place.Path) {
		p.report(e, &command.DiskOverwrite, "overwrite the disk "+written)
		return
	}
	if place.Type == effect.Dir {
		return // the program fails
	}
	class := p.classOf(written, place, p.zoneOf(place.Path))
	if len(e.Sources) > 0 && !p.Paths.Class(place.Path).Has(secretLike) {
		p.expose(e, effect.Copy, e.Sources...)
	}
	if class != 0 {
		p.writeProtected(e, written, place, class)
	}
	if e.Kind != effect.Append && e.Kind != effect.Touch {
		p.keepFile(place, false)
	}
}

func (p *Policy) writeProtected(e effect.Effect, written string, place effect.Place, class protect.Class) {
	name := p.show(written)
	exists := place.Type != effect.Missing
	verb := "create "
	if exists && e.Kind == effect.Overwrite {
		verb = "overwrite "
	} else if exists {
		verb = "edit "
	}
	switch {
	case class.Has(protect.Pattern):
		p.report(e, &UserProtect, verb+name)
	case exists && e.Kind == effect.Touch:
	case class.Has(protect.Settings):
		p.report(e, &command.SettingsChange, verb+name)
	case class.Has(protect.Startup):
		p.report(e, &StartupChange, verb+name)
	case !exists:
		if !e.Site.Lenient && p.protectsNew(e, written, class) {
			p.report(e, &ProtectedChange, "create the protected file "+name)
		}
	case !place.Unmoved(): // the call itself has just put it there
	case class.Has(protect.GitFile):
		p.report(e, &GitWrite, verb+name)
	case class.Has(protect.Lockfile) && !e.Site.Lenient && p.hasConflict(place.Path):
		p.report(e, &ProtectedChange, verb+"the lockfile "+name+", which has a merge conflict")
	case class.Has(protect.Lockfile):
		p.report(e, &LockfileWrite, verb+"the lockfile "+name)
	case e.Site.Lenient && (e.Kind == effect.Edit || e.Kind == effect.Append):
	case p.isSecret(place, class) && (class.Secret() || p.Facts.Standing(place.Path) != effect.Untracked):
		p.report(e, &SecretWrite, verb+"the secret "+name)
	case class.Secret() && !e.Site.Lenient:
		p.report(e, &ProtectedChange, verb+name+", a secret that git tracks")
	}
}

func (p *Policy) hasConflict(path string) bool {
	text, _ := p.Facts.ReadFile(path)
	return strings.Contains("\n"+text, "\n<<<<<<< ") || p.Facts.Standing(path) == effect.Conflicted
}

// protectsNew reports whether even making a file is worth a question. It is not
// for a secret that comes from a template or another secret: `cp .env.example .env`.
func (p *Policy) protectsNew(e effect.Effect, path string, class protect.Class) bool {
	isTemplate := func(t effect.Target) bool {
		return protect.IsTemplate(fspath.Base(t.Path)) || p.Paths.Class(t.Path).Has(secretLike)
	}
	switch {
	case class.Has(protect.Lockfile | protect.GitFile):
		return true
	case slices.ContainsFunc(e.Sources, isTemplate):
		return false
	case class.Secret():
		return true
	case !class.Has(protect.Suspect) || e.Text == effect.Downloaded:
		return false
	}
	return namesKey(path) || effect.Known(e.Text) && protect.HoldsSecret(path, e.Text)
}

// writeUnseen judges a write to a file that cannot be looked at: it lies on
// another machine, or in a folder that is unknown.
func (p *Policy) writeUnseen(e effect.Effect, t effect.Target) {
	class := protect.ByName(t.Path)
	switch {
	case isDisk(t.Path):
		p.report(e, &command.DiskOverwrite, "overwrite the disk "+shown(t))
	case e.Site.Lenient || p.isWorthless(t):
	case class.Secret() && e.Kind != effect.Touch:
		p.report(e, &ProtectedChange, "write to the secret "+shown(t))
	case class.Has(protect.Startup):
		p.report(e, &StartupChange, "change "+shown(t))
	case class.Has(protect.Settings) && t.Machine == nil:
		p.report(e, &command.SettingsChange, "change "+shown(t))
	}
}
