package policy

import (
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

// mirror judges `rsync --delete` and its like, as a delete of what only Dest has.
func (p *Policy) mirror(e effect.Effect) {
	source := e.Target
	e = effect.Effect{Kind: effect.Delete, Target: e.Dest, Dest: e.Dest, Recursive: true, Site: e.Site}
	e.Target.Many = true
	e.Target.Select = nil
	if !e.Target.Local() {
		p.delete(e)
		return
	}
	dest := p.Facts.Locate(e.Dest.Path, true).Path
	if !strings.EqualFold(dest, p.Places.Project) && p.wipes(e, "mirror over", e.Dest.Path, dest) {
		return
	}
	sourceSeen := source.Local() && !source.Glob
	var extra []string
	whole := p.Facts.Walk(dest, func(at effect.Entry) bool {
		if e.Dest.Select != nil && at.Depth > 0 {
			if selected, descend := e.Dest.Select.Pick(at); !selected {
				return descend
			}
		}
		if at.Depth == 0 || sourceSeen && p.Facts.Locate(fspath.Child(source.Path, at.Rel), false).Type != effect.Missing {
			return true
		}
		extra = append(extra, at.Path)
		return false
	})
	if !whole && p.zoneOf(dest) != scratch {
		p.report(e, &Limit, "mirror over "+shown(e.Dest)+", which holds more than can be listed in time")
	}
	e.Target.Slash = false
	p.deleteAll(e, extra)
}
