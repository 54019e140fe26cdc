package policy

import (
	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
)

func (p *Policy) reown(e effect.Effect) {
	t := e.Target
	verb := "change the owner or mode of"
	switch {
	case t.Machine != nil:
		p.reownElsewhere(e, verb)
	case t.Select != nil && !e.Recursive && !p.Paths.HasPatterns(): // not worth the walk
	case effect.Known(t.Path):
		paths := []string{t.Path}
		if t.Glob {
			paths, _ = p.Facts.Expand(t)
		}
		for _, path := range paths {
			place := p.Facts.Locate(path, true)
			if e.Recursive && place.Type != effect.File && (e.Kind == effect.Reown || !p.isOwnProject(place.Path)) && p.wipes(e, verb, path, place.Path) {
				return
			}
			if class := p.classOf(path, place, p.zoneOf(place.Path)); class.Has(protect.Pattern) {
				p.report(e, &UserProtect, verb+" "+p.show(path))
			} else if class.Has(protect.Settings) {
				p.report(e, &command.SettingsChange, verb+" "+p.show(path))
			}
		}
	}
}
