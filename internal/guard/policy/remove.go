package policy

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/fspath"
)

// removeProtected judges a protected path, or a folder of them, being deleted or moved.
func (p *Policy) removeProtected(e effect.Effect, verb, written string, place effect.Place, z zone) {
	missing := place.Type == effect.Missing
	madeByCall := !missing && place.Origin == ""
	if madeByCall || missing && (z != outside || e.Site.Lenient) {
		return
	}
	class := p.classOf(written, place, z)
	name := p.show(written)
	if place.Type == effect.Dir && !class.Has(protect.Pattern) {
		if path, inner := p.protectedBelow(place.Path, z); inner != 0 {
			class, name = inner, p.show(path)
		}
	}
	switch {
	case class.Has(protect.Pattern):
		p.report(e, &UserProtect, verb+" "+name)
	case class.Has(protect.Settings):
		p.report(e, &command.SettingsChange, verb+" "+name)
	case class.Has(protect.Startup):
		p.report(e, &StartupChange, verb+" "+name)
	case class.Has(protect.Store | protect.Declared),
		class.Has(protect.Credential) && missing,
		place.Unmoved() && place.Type != effect.Symlink && p.isSecret(place, class):
		p.report(e, &ProtectedChange, verb+" the secret "+name)
	case e.Site.Lenient || missing:
	case class.Has(protect.GitFile):
		// Deleting a nested repository's .git is judged by the history in it.
		deletesHistory := verb == "delete" && place.Type == effect.Dir && fspath.Base(place.Path) == ".git"
		if !deletesHistory && !strings.HasSuffix(place.Path, ".lock") {
			p.report(e, &ProtectedChange, verb+" "+name+", which is git's own")
		}
	case class.Has(protect.Lockfile|protect.EnvFile) && place.Unmoved() && !protect.SureOutput(place.Path):
		if standing := p.Facts.Standing(place.Path); standing != effect.Clean && standing != effect.Ignored {
			p.report(e, &ProtectedChange, verb+" "+name+", which is "+standing.String())
		}
	}
}

// protectedBelow finds a file in a folder that settings or the user's patterns protect.
func (p *Policy) protectedBelow(dir string, z zone) (path string, class protect.Class) {
	if p.Paths.Holds(dir) {
		return dir, protect.Settings
	}
	claude := z != scratch && strings.EqualFold(fspath.Base(dir), ".claude")
	if !claude && !p.Paths.HasPatterns() {
		return "", 0
	}
	p.Facts.Walk(dir, func(at effect.Entry) bool {
		found := p.Paths.Class(at.Path) & (protect.Pattern | protect.Declared | protect.Settings)
		outranks := found.Has(protect.Pattern) && !class.Has(protect.Pattern)
		if outranks || class == 0 && found != 0 {
			path, class = at.Path, found
		}
		return !class.Has(protect.Pattern) && !protect.SureOutput(fspath.Base(at.Path)) && fspath.Base(at.Path) != ".git"
	})
	return path, class
}
