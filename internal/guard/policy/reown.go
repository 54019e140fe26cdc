package policy

import (
	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
)

// reown judges chown and chmod. They lose no content, but `chown -R` on a system
// folder breaks the machine, and a protected file can be made unreadable.
func (p *Policy) reown(e effect.Effect) {
	const verb = "change the owner or mode of"
	t := e.Target
	if t.Machine != nil {
		p.reownElsewhere(e, verb)
		return
	}
	if t.Select != nil && !e.Recursive && !p.Paths.HasPatterns() {
		return // not worth the walk
	}
	for _, path := range p.Facts.Paths(t) {
		place := p.Facts.Locate(path, true)
		tree := e.Recursive && place.Type != effect.File
		routine := e.Kind == effect.Chmod && p.isOwnProject(place.Path) // chmod -R u+w .
		if tree && !routine && p.wipes(e, verb, path, place.Path) {
			return
		}
		class := p.classOf(path, place, p.zoneOf(place.Path))
		if class.Has(protect.Pattern) {
			p.report(e, &UserProtect, verb+" "+p.show(path))
		} else if class.Has(protect.Settings) {
			p.report(e, &command.SettingsChange, verb+" "+p.show(path))
		}
	}
}
