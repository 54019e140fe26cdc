package policy

import (
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

// mirror judges the deletes of rsync --delete and its like.
func (p *Policy) mirror(e effect.Effect) {
	source := e.Target
	e.Kind, e.Target, e.Recursive = effect.Delete, e.Dest, true
	e.Target.Many, e.Target.Select = true, nil
	if e.Target.Machine != nil || !effect.Known(e.Target.Path) {
		p.delete(e)
		return
	}
	dest := p.Facts.Locate(e.Dest.Path, true).Path
	if !strings.EqualFold(dest, p.Places.Project) && p.wipes(e, "mirror over", e.Dest.Path, dest) {
		return
	}
	known := source.Machine == nil && effect.Known(source.Path) && !source.Glob
	var extra []string
	whole := p.Facts.Walk(dest, func(at effect.Entry) bool {
		if e.Dest.Select != nil && at.Depth > 0 {
			if selected, descend := e.Dest.Select.Pick(at); !selected {
				return descend
			}
		}
		if at.Depth == 0 || known && p.Facts.Locate(fspath.Child(source.Path, at.Rel), false).Type != effect.Missing {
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
