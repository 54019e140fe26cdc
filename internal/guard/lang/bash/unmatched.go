package bash

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// isPlainName reports whether a wildcard matches nothing, so that bash takes its text
// as a name, as with Next.js's app/[id]. Only brackets need the look: a name with * or ?
// in it matches itself.
func (in *interp) isPlainName(text, pattern string) bool {
	if !strings.Contains(text, "[") || !effect.Known(text) || in.call.Machine != nil {
		return false
	}
	c := in.call.In(command.Lit(in.dir()))
	if strings.ContainsAny(text, "*?") && c.Type(command.Lit(text)) == effect.Missing {
		return false
	}
	target := c.Target(command.Word{Text: pattern, Glob: true})
	if !target.Local() {
		return false
	}
	matches, whole := c.World.Expand(target)
	return whole && len(matches) == 0
}

// vanishes reports whether the field is a wildcard that nullglob is sure to drop,
// which turns "ls *.tmp" into "ls".
func (e *expander) vanishes() bool {
	if !e.wild || !e.split || !e.in.nullglob || !e.in.call.World.Settled() {
		return false
	}
	c := e.in.here()
	matches, whole := c.World.Expand(c.Target(command.Word{Text: string(e.pattern), Glob: true}))
	return whole && len(matches) == 0
}
