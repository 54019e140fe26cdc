package policy

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/fspath"
)

// classOf classifies a path both as written and as resolved. Built-in names
// mean nothing in a temp folder, nor does a .zshrc that is a project's source.
func (p *Policy) classOf(written string, place effect.Place, z zone) protect.Class {
	class := p.Paths.Class(place.Path)
	switch {
	case z == scratch:
		class &^= protect.ByName(place.Path)
	case z == project && !fspath.Within(p.Places.Project, p.Places.Home):
		class &^= protect.Startup
	}
	if written != place.Path {
		unresolved := p.Facts.Locate(written, false)
		if class |= p.Paths.Class(written) & (protect.Pattern | protect.Declared); unresolved.Path != place.Path {
			class |= p.classOf(unresolved.Path, unresolved, p.zoneOf(unresolved.Path))
		}
	}
	return class
}

func (p *Policy) write(e effect.Effect, t effect.Target) {
	if t.Machine != nil || !effect.Known(t.Path) {
		p.writeUnseen(e, t)
		if t.Machine != nil && !t.Machine.Throwaway {
			p.exposeAll(e, effect.Send, e.Sources)
		}
		return
	}
	paths := []string{t.Path}
	if t.Glob {
		var whole bool
		if paths, whole = p.Facts.Expand(t); !whole {
			p.report(e, &Limit, "change what "+shown(t)+" matches, which is more than can be listed in time")
		}
	}
	for _, path := range paths {
		p.writeFile(e, path, true)
	}
}

func (p *Policy) writeFile(e effect.Effect, written string, follow bool) {
	if strings.HasPrefix(written, "/dev/tcp/") || strings.HasPrefix(written, "/dev/udp/") {
		p.exposeAll(e, effect.Send, e.Sources)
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
		p.exposeAll(e, effect.Copy, e.Sources)
	}
	if class != 0 {
		p.writeProtected(e, written, place, class)
	}
	if e.Kind != effect.Append && e.Kind != effect.Touch {
		p.keepFile(place, false)
	}
}

func (p *Policy) writeProtected(e effect.Effect, written string, place effect.Place, class protect.Class) {
	name, exists := p.show(written), place.Type != effect.Missing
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
		secret := class.Secret() || class.Has(protect.Suspect) && e.Text != effect.Downloaded &&
			(namesKey(written) || effect.Known(e.Text) && protect.HoldsSecret(written, e.Text))
		if !e.Site.Lenient && (class.Has(protect.Lockfile|protect.GitFile) || secret && !p.fromTemplate(e.Sources)) {
			p.report(e, &ProtectedChange, "create the protected file "+name)
		}
	case place.Origin != place.Path: // the call itself has just put it there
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
	return strings.HasPrefix(text, "<<<<<<< ") || strings.Contains(text, "\n<<<<<<< ") || p.Facts.Standing(path) == effect.Conflicted
}

// fromTemplate reports whether a new secret is made from a template or another secret.
func (p *Policy) fromTemplate(sources []effect.Target) bool {
	return slices.ContainsFunc(sources, func(t effect.Target) bool {
		return protect.IsTemplate(fspath.Base(t.Path)) || p.Paths.Class(t.Path).Has(secretLike)
	})
}
