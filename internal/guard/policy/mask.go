package policy

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/fspath"
)

// isMasked reports whether the model would see masks in place of all the secrets that
// a read of a file shows.
func (p *Policy) isMasked(written string, place effect.Place, t effect.Target) bool {
	if !t.Lines || !p.isEnvFile(written, place) || !p.Masking() || !p.Facts.Covered(place.Origin) {
		return false
	}
	if t.Variable == "" {
		return true
	}
	// A short value is masked only beside its name.
	text, _ := p.Facts.ReadFile(place.Path)
	return !slices.ContainsFunc(p.Facts.Variables(place.Path, text), func(v effect.Variable) bool {
		return v.Name == t.Variable && v.Secret && (strings.ContainsAny(v.Value, " \t\n\\") || len(p.Facts.Secrets(v.Value)) == 0)
	})
}

// unmask notes that a path is changed or taken away. The masker runs last, and so
// would not know the values that the call has shown from there.
func (p *Policy) unmask(path string) {
	for i := range p.Findings {
		f := &p.Findings[i]
		if f.MaskedBy != "" && fspath.Within(path, f.MaskedBy) {
			f.MaskedBy = ""
			f.Advice = "Masking needs the file as it was, so change it in a call of its own."
		}
	}
}

// unmaskChanged is unmask for all that an effect may change or take away.
func (p *Policy) unmaskChanged(e effect.Effect) {
	if !slices.ContainsFunc(p.Findings, func(f Finding) bool { return f.MaskedBy != "" }) {
		return
	}
	var paths []string
	switch e.Kind {
	case effect.Delete, effect.Overwrite, effect.Edit, effect.Reown, effect.Move:
		paths = p.Facts.Paths(e.Target)
	case effect.Mirror:
		paths = p.Facts.Paths(e.Dest)
	case effect.Git:
		takesNew := e.Git.Takes.Untracked || e.Git.Takes.Ignored
		if takesNew && (e.Git.Action == effect.GitStash || e.Git.Action == effect.GitClean) {
			p.unmask(p.Places.Project)
		}
	default:
	}
	for _, at := range p.Facts.Placements(e) {
		paths = append(paths, at.To)
	}
	for _, path := range paths {
		p.unmask(p.Facts.Locate(path, true).Path)
	}
}

// writeMask judges a write by whether it puts a mask where a secret's value is. In a
// secret file any new mask does, as a later line or file overrides an earlier one.
func (p *Policy) writeMask(e effect.Effect, place effect.Place, class protect.Class) {
	keepsAll := e.Kind == effect.Append && !class.Secret()
	if keepsAll || e.Kind == effect.Touch || e.Site.Lenient || !p.mayWriteMask(e, place) {
		return
	}
	origin := place.Origin
	if origin == "" { // the call may have removed the file first
		origin = place.Path
	}
	old := p.Facts.OnDisk(origin)
	values := p.Facts.Secrets(old)
	text, known := p.outcome(e, old)
	if known {
		if !slices.ContainsFunc(newLines(old, text), p.Facts.HoldsMask) {
			return
		}
		values = slices.DeleteFunc(values, func(s effect.Secret) bool { return strings.Count(text, s.Value) >= strings.Count(old, s.Value) })
	}
	if class.Secret() || len(values) > 0 {
		what := "write a mask in place of a secret's value in " + p.show(place.Path)
		p.add(Finding{Rule: &MaskWrite, What: what, SafeWay: true, Site: e.Site})
	}
}

// mayWriteMask reports whether there is a mask in the call's own text, or in a file
// that it puts in another's place.
func (p *Policy) mayWriteMask(e effect.Effect, place effect.Place) bool {
	const mostSources = 200 // copying a whole folder must not mean reading it
	if e.Text != "" && effect.Known(e.Text) {
		return p.spellsMask(e.Text)
	}
	if p.typedMask == effect.Maybe {
		p.typedMask = effect.TruthOf(p.spellsMask(p.Typed()))
	}
	if p.typedMask == effect.Yes {
		return true
	}
	if place.Type != effect.File || e.Archive || len(e.Sources) != 1 || p.sourcesRead == mostSources {
		return false
	}
	p.sourcesRead++
	text, _ := p.sourceText(e.Sources[0])
	return p.Facts.HoldsMask(text)
}

// spellsMask allows for the backslashes of a script, since sed takes \[ for [.
func (p *Policy) spellsMask(text string) bool {
	return p.Facts.HoldsMask(strings.ReplaceAll(text, `\`, ""))
}

func (p *Policy) sourceText(t effect.Target) (string, bool) {
	if !t.Local() || t.Glob {
		return "", false
	}
	text, ok := p.Facts.ReadFile(t.Path)
	return text, ok && effect.Known(text)
}

// outcome is the text that a write leaves in a file, if that can be worked out.
func (p *Policy) outcome(e effect.Effect, old string) (text string, known bool) {
	given := e.Text != "" && e.Text != effect.Hole
	switch {
	case e.Replacements != nil:
		return p.replaced(old, e.Replacements)
	case e.Kind == effect.Overwrite && given:
		return e.Text, true
	case e.Kind == effect.Append && given:
		return old + "\n" + e.Text, true
	case e.Kind == effect.Overwrite && len(e.Sources) == 1 && (e.Text == "" || p.typedMask == effect.No):
		return p.sourceText(e.Sources[0])
	}
	return "", false
}

// replaced applies a file tool's edits. One that names a value by its mask cannot
// work, and counts as unknown so that the model is told why.
func (p *Policy) replaced(text string, edits []effect.Replacement) (string, bool) {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	for _, edit := range edits {
		if !strings.Contains(text, edit.Old) && p.Facts.HoldsMask(edit.Old) {
			return "", false
		}
		count := 1
		if edit.All {
			count = -1
		}
		text = strings.Replace(text, edit.Old, edit.New, count)
	}
	return text, true
}
