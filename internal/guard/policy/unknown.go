package policy

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/wordlist"
)

// deleteUnknown judges a target with holes. If its start is known, each hole is
// tried as a wildcard: `rm -r "dist/$name"` is harmless if `rm -r dist/*` is.
func (p *Policy) deleteUnknown(e effect.Effect) {
	t := e.Target
	if isSingleDelete(e) {
		if protect.ByName(t.Path).Secret() && !e.Site.Lenient {
			p.report(e, &ProtectedChange, "delete the secret "+shown(t))
		}
		return
	}
	if e.Site.Lenient || e.Disposal == effect.Trash || protect.SureOutput(t.Path) || p.isScratch(t) || asksForCache(t) {
		return
	}
	if !effect.StartsWithHole(t.Path) {
		pattern := t.Path
		if !t.Glob {
			pattern = command.EscapeGlob(pattern)
		}
		widened := e
		widened.Target = effect.Target{Path: effect.FillHoles(pattern, "*"), Glob: true, Many: true, Slash: t.Slash, Shown: t.Shown}
		trial := *p
		trial.Findings = nil
		trial.deleteMatches(widened)
		p.stake = trial.stake
		if len(trial.Findings) == 0 {
			return
		}
	}
	p.report(e, &command.UnknownTarget, "delete "+shown(t)+", and what that names cannot be worked out")
}

// asksForCache covers a tool's own answer for its cache, as in $(go env GOCACHE).
func asksForCache(t effect.Target) bool {
	asked, ok := strings.CutPrefix(strings.ToLower(strings.TrimPrefix(t.Shown, `"`)), "$(")
	tool, _, _ := strings.Cut(asked, " ")
	return ok && !t.Glob && wordlist.Has("go npm pnpm yarn pip pip3 uv brew composer", tool) && strings.Contains(asked, "cache")
}

// underTempVariable covers "$TMPDIR/name". The variable is either a temp folder
// or empty, so all that could be lost is /name.
func (p *Policy) underTempVariable(path string) bool {
	rest, ok := strings.CutPrefix(strings.ReplaceAll(path, `\`, "/"), effect.TempVariable+"/")
	name, _, _ := strings.Cut(strings.TrimLeft(rest, "/"), "/")
	spelledOut := !effect.StartsWithHole(name) && strings.IndexAny(name+"*", "*?[{.") != 0
	return ok && spelledOut && p.Facts.Locate("/"+name, false).Type == effect.Missing
}
