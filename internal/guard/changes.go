package guard

import (
	"strings"

	"hookbelt/internal/guard/effect"
)

// Changes are the local paths that a call writes.
type Changes struct {
	// Written are the files and folders that it writes or creates.
	Written []string
	// Composed are the files in which all that is new comes from the model, and
	// none from a file that the call moved, copied or generated there.
	Composed []string
	// Moved are the moves that it makes.
	Moved []effect.Placement
}

func (s *session) Authored(path string) bool {
	_, ok := s.authored[path]
	return ok
}

func (s *session) noteChanges(e effect.Effect) {
	c := &s.changes
	switch e.Kind {
	case effect.Overwrite, effect.Edit, effect.Append, effect.Touch, effect.MakeDir:
		// Text that is wholly unknown is some tool's output, a copy or a download.
		generated := e.Text == effect.Hole || e.Text == effect.Downloaded || e.Site.Lenient
		fromModel := !generated && e.Kind != effect.Touch && e.Kind != effect.MakeDir
		for _, path := range s.facts.Paths(e.Target) {
			if strings.HasPrefix(path, "/dev/") {
				continue
			}
			if c.Written = append(c.Written, path); fromModel {
				s.author(path, !e.Site.Background && s.composes(e.Kind, path))
			}
		}
	case effect.Move, effect.Copy, effect.Link:
		for _, p := range s.facts.Placements(e) {
			if s.authored[p.From] && s.facts.Locate(p.From, true).Origin == "" {
				s.author(p.To, true) // written under a temporary name
			}
			if c.Written = append(c.Written, p.To); e.Kind == effect.Move {
				c.Moved = append(c.Moved, p)
			}
		}
	case effect.Git:
		if e.Git.Action == effect.GitCommit { // formatting would leave the commit behind
			c.Composed = nil
		}
	default:
	}
}

func (s *session) author(path string, composed bool) {
	if s.authored == nil {
		s.authored = map[string]bool{}
	}
	if composed && !s.authored[path] {
		s.changes.Composed = append(s.changes.Composed, path)
	}
	s.authored[path] = composed || s.authored[path]
}

// composes reports whether a write replaces a file, starts one, or changes the
// one that was at that path before the call.
func (s *session) composes(kind effect.Kind, path string) bool {
	place := s.facts.Locate(path, true)
	return kind == effect.Overwrite || place.Origin == place.Path || kind == effect.Append && place.Type == effect.Missing
}
