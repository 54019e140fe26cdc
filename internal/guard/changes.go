package guard

import (
	"hookbelt/internal/guard/effect"
)

func (s *session) Authored(path string) bool {
	_, ok := s.authored[path]
	return ok
}

// noteAuthorship follows which files get their text from the model.
func (s *session) noteAuthorship(e effect.Effect) {
	switch e.Kind {
	case effect.Overwrite, effect.Edit, effect.Append:
		// Text that is wholly unknown is some tool's output, a copy or a download.
		if e.Text == effect.Hole || e.Text == effect.Downloaded || e.Site.Lenient {
			return
		}
		for _, path := range s.facts.Paths(e.Target) {
			if !effect.IsDevice(path) {
				s.author(path, !e.Site.Background && s.composes(e.Kind, path))
			}
		}
	case effect.Move, effect.Copy, effect.Link:
		for _, p := range s.facts.Placements(e) {
			if s.authored[p.From] && s.facts.Locate(p.From, true).Origin == "" {
				s.author(p.To, true) // written under a temporary name
			}
		}
	case effect.Git:
		if e.Git.Action == effect.GitCommit { // formatting would leave the commit behind
			s.composed = nil
		}
	default:
	}
}

func (s *session) author(path string, composed bool) {
	if s.authored == nil {
		s.authored = map[string]bool{}
	}
	if composed && !s.authored[path] {
		s.composed = append(s.composed, path)
	}
	s.authored[path] = composed || s.authored[path]
}

// composes reports whether a write replaces a file, starts one, or changes the
// one that was at that path before the call.
func (s *session) composes(kind effect.Kind, path string) bool {
	place := s.facts.Locate(path, true)
	return kind == effect.Overwrite || place.Origin == place.Path || kind == effect.Append && place.Type == effect.Missing
}
