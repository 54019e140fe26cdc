package policy

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/fspath"
)

// secretLike are the classes under which a secret stays guarded.
const secretLike = protect.EnvFile | protect.Credential | protect.Declared | protect.Suspect | protect.Hinted | protect.Store

// isSecret reports whether an existing file holds a secret. What git tracks is
// no secret from someone who has the repository, unless the user says so.
func (p *Policy) isSecret(place effect.Place, class protect.Class) bool {
	switch {
	case place.Type == effect.Missing || place.Origin == "":
		return false
	case class.Has(protect.Declared):
		return true
	case place.Type == effect.Dir:
		return class.Has(protect.Store)
	case class.Has(protect.Suspect):
		if text, ok := p.Facts.ReadFile(place.Path); !ok || !protect.HoldsSecret(place.Path, text) {
			return false
		}
	case !class.Has(protect.EnvFile | protect.Credential | protect.Hinted):
		return false
	}
	return !p.Facts.Standing(place.Origin).Tracked()
}

// expose judges files whose content is shown (Read), leaves the machine
// (Send) or lands in a file that is not protected (Copy).
func (p *Policy) expose(e effect.Effect, how effect.Kind, sources ...effect.Target) {
	for _, t := range sources {
		name := p.secretIn(t, how)
		switch {
		case name == "":
		case how == effect.Read:
			p.report(e, &SecretRead, "show "+name+" to the model")
		case how == effect.Send:
			p.report(e, &SecretSend, "send "+name+" off this machine")
		default:
			p.report(e, &SecretCopy, "copy "+name+" to a file that is not protected")
		}
	}
}

// secretIn names a secret that the target gives away, or returns "".
func (p *Policy) secretIn(t effect.Target, how effect.Kind) string {
	switch {
	case t.Path == effect.StoredSecret:
		if how == effect.Read {
			return t.Shown
		}
	case !t.Local():
		if looksSecret(t) && !seeksSettings(t) && (how == effect.Read || t.Machine == nil) {
			return "the secret " + shown(t)
		}
	case t.Select != nil:
		return p.secretInSelection(t, how)
	case t.Glob:
		paths, _ := p.Facts.Expand(t)
		for _, path := range paths {
			if name := p.secretAt(path, t, how); name != "" {
				return name
			}
		}
		if len(paths) == 0 && protect.ByName(strings.ReplaceAll(t.Path, "*", "x")).Has(protect.Credential) {
			return "the secret " + shown(t)
		}
	default:
		return p.secretAt(t.Path, t, how)
	}
	return ""
}

// seeksSettings reports whether a target is searched for something harmless, such as a port.
func seeksSettings(t effect.Target) bool { return t.Query != nil && t.Query.Mild }

func looksSecret(t effect.Target) bool {
	path := t.Path
	if t.Glob {
		path = strings.TrimSuffix(path, "*")
	}
	return protect.ByName(path).Has(protect.EnvFile | protect.Credential | protect.Store)
}

// secretInSelection does not repeat the search. It goes by the name searched
// for, and by what the search would pick at the top of its folder.
func (p *Policy) secretInSelection(t effect.Target, how effect.Kind) string {
	takesStore := t.Select.All && p.Paths.Class(t.Select.Root).Has(protect.Store|protect.Declared) // find ~/.ssh -type f
	if t.Glob && (takesStore || looksSecret(t)) {
		return "the secrets that " + shown(t) + " finds"
	}
	if how == effect.Copy && t.Query == nil { // an archive of a whole folder is a backup
		return ""
	}
	return p.secretAtTop(t.Select.Root, t, how)
}

// secretAt is secretIn for one path of the target.
func (p *Policy) secretAt(path string, t effect.Target, how effect.Kind) string {
	place := p.Facts.Locate(path, true)
	class := p.Paths.Class(path)
	if place.Path != path {
		class |= p.Paths.Class(place.Path)
	}
	switch {
	case place.Type == effect.Missing && !seeksSettings(t) && p.presumedSecret(place.Path, class, how),
		p.isSecret(place, class) && p.wouldShow(path, t):
		return "the secret " + p.show(path)
	case place.Type == effect.Dir && (t.Query != nil || how == effect.Send):
		return p.secretAtTop(path, t, how)
	}
	return ""
}

// presumedSecret judges a file that is not there. Looking for an env file that
// the project does not have is harmless, but reaching for a key is not.
func (p *Policy) presumedSecret(path string, class protect.Class, how effect.Kind) bool {
	switch {
	case class.Has(protect.Credential | protect.Store | protect.Declared):
		return true
	case class.Has(protect.Suspect):
		return namesKey(path)
	case class.Has(protect.Hinted):
		return how == effect.Send
	case !class.Has(protect.EnvFile):
		return false
	case how == effect.Send, !p.Settled(), p.zoneOf(path) == outside:
		return true
	}
	otherCase := func(name string) bool { return strings.EqualFold(name, fspath.Base(path)) } // cat .ENV
	return slices.ContainsFunc(p.Facts.Children(fspath.Dir(path)), otherCase)
}

func namesKey(path string) bool {
	name := strings.ToLower(fspath.Base(path))
	return (strings.Contains(name, "key") || strings.Contains(name, "priv")) && !strings.Contains(name, "pub")
}

// wouldShow reports whether any of a secret file would be printed. `grep -r TODO .`
// merely comes across .env, so its matches decide. `grep KEY .env` always counts.
func (p *Policy) wouldShow(path string, t effect.Target) bool {
	named := !t.Many && path == t.Path
	if t.Query == nil || named && !t.Query.Mild {
		return true
	}
	return t.Query.Shows(fspath.Base(path), func() string {
		text, _ := p.Facts.ReadFile(path)
		return text
	})
}

// secretAtTop is secretIn for the files that lie directly in a folder.
func (p *Policy) secretAtTop(dir string, t effect.Target, how effect.Kind) string {
	for _, name := range p.Facts.Children(dir) {
		// Most names are ruled out without the cost of classifying them.
		if !strings.HasPrefix(name, ".") && !p.Paths.HasPatterns() && !strings.HasPrefix(name, "id_") {
			continue
		}
		path := fspath.Child(dir, name)
		class := p.Paths.Class(path)
		if !class.Secret() {
			continue
		}
		place := p.Facts.Locate(path, true)
		if t.Select != nil {
			if selected, _ := t.Select.Pick(effect.Entry{Rel: name, Path: path, Depth: 1, Type: place.Type}); !selected {
				continue
			}
		}
		if place.Type == effect.File && (how == effect.Send || p.wouldShow(path, t)) && p.isSecret(place, class) {
			return "the secret " + p.show(path)
		}
	}
	return ""
}
