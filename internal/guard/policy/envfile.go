package policy

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/fspath"
)

// isEnvFile reports whether a path is an env file both as written and as resolved,
// and no more than that. Nobody who approves a change to a link called settings
// expects it to reach one.
func (p *Policy) isEnvFile(written string, place effect.Place) bool {
	isOne := func(path string) bool {
		class := p.Paths.Class(path)
		named := class.Has(protect.EnvFile) || class.Has(protect.Hinted) && strings.HasSuffix(strings.ToLower(path), ".env")
		return named && !class.Has(protect.Declared|protect.Credential)
	}
	return isOne(written) && isOne(place.Path)
}

// isFresh reports whether an env file had, before the call, no line but those of a template beside it.
func (p *Policy) isFresh(written string, place effect.Place) bool {
	if !p.isEnvFile(written, place) || p.filled[place.Path] {
		return false
	}
	if _, isText := p.Facts.ReadFile(place.Path); !isText || place.Origin == "" {
		return false
	}
	text := p.Facts.OnDisk(place.Origin)
	dir := fspath.Dir(place.Path)
	return slices.ContainsFunc(p.Facts.Children(dir), func(name string) bool {
		lower := strings.ToLower(name)
		if !protect.IsTemplate(name) || !strings.Contains(lower, "env") && !strings.Contains(lower, ".vars") {
			return false
		}
		template := p.Facts.Locate(fspath.Child(dir, name), true)
		isOwnFile := template.Unmoved() && protect.IsTemplate(fspath.Base(template.Path)) // and no link to the secret
		return isOwnFile && len(newLines(p.Facts.OnDisk(template.Path), text)) == 0
	})
}

// newLines lists the lines of after that before lacks, apart from blank ones.
func newLines(before, after string) (lines []string) {
	had := map[string]bool{"": true}
	for line := range strings.Lines(before) {
		had[strings.TrimSpace(line)] = true
	}
	for line := range strings.Lines(after) {
		if !had[strings.TrimSpace(line)] {
			lines = append(lines, line)
		}
	}
	return lines
}

// writeSecret judges a change to a secret that exists and that git does not track.
func (p *Policy) writeSecret(e effect.Effect, written string, place effect.Place, verb string) {
	name := p.show(written)
	switch {
	case p.isFresh(written, place):
	case !p.isEnvFile(written, place):
		p.report(e, &SecretWrite, verb+"the secret "+name)
	case e.Kind == effect.Overwrite && !p.keepsValues(place.Path, e.Text):
		const advice = "To change one line and keep the rest, use Edit or sed -i, or append with >>."
		p.add(Finding{Rule: &SecretWrite, What: verb + "the secret " + name, Advice: advice, SafeWay: true, Site: e.Site})
	default:
		p.add(Finding{Rule: &EnvEdit, What: "edit the env file " + name, Site: e.Site, Files: []string{place.Origin}})
		if e.Kind == effect.Append { // a later line overrides an earlier one, so it is worth a copy
			p.stakeFile(effect.Effect{Kind: effect.Edit}, place)
		}
	}
}

// keepsValues reports whether a new text for an env file amounts to an edit. It keeps some
// value, and beside changing harmless ones, replaces one secret or drops one harmless variable at most.
func (p *Policy) keepsValues(path, text string) bool {
	old, ok := p.Facts.ReadFile(path)
	if !ok || text == "" {
		return false
	}
	if len(newLines(text, old)) == 0 {
		return true
	}
	now := map[string]string{}
	for _, v := range p.Facts.Variables(path, text) {
		now[v.Name] = v.Value
	}
	kept, lost := 0, 0
	for _, v := range p.Facts.Variables(path, old) {
		value, stays := now[v.Name]
		switch {
		case v.Value == "":
		case value == v.Value:
			kept++
		case !v.Secret && stays:
		case v.Secret && value == "":
			return false
		default:
			lost++
		}
	}
	return kept > 0 && lost <= 1
}
