package guard

import (
	"hookbelt/internal/direnv"
	"hookbelt/internal/guard/command"
)

// Variable is a question of command.World, which documents it.
func (s *session) Variable(loadedIn, name string) command.Inherited {
	fate := direnv.Untouched
	value := ""
	if s.Direnv != nil && loadedIn != "" {
		value, fate = s.Direnv.Lookup(loadedIn, name)
	}
	switch fate {
	case direnv.Set:
		return command.Inherited{Value: command.Lit(value), Set: true, Loaded: true}
	case direnv.Named:
		return command.Inherited{Value: command.Unknown("$" + name), Set: true, Loaded: true}
	case direnv.Unset:
		return command.Inherited{}
	default:
		own, set := s.Getenv(name)
		return command.Inherited{Value: command.Lit(own), Set: set, Doubtful: fate == direnv.Possible}
	}
}
