package guard

import (
	"fmt"
	"maps"
	"slices"

	"hookbelt/internal/config"
	"hookbelt/internal/guard/effect"
)

// LoadSettings is config.Load that also checks the names under [guard.rules],
// which only the guard knows.
func LoadSettings(dir string) *config.Settings {
	s := config.Load(dir)
	checkRules(s, config.UserFile(), s.Guard.Rules)
	for _, source := range s.Guard.Project {
		checkRules(s, source.File, source.Rules)
	}
	return s
}

func checkRules(s *config.Settings, file string, rules map[string]string) {
	if len(rules) == 0 {
		return
	}
	known := Rules()
	for _, name := range slices.Sorted(maps.Keys(rules)) {
		if slices.ContainsFunc(known, func(r *effect.Rule) bool { return r.Name == name }) {
			continue
		}
		line := config.LineInFile(file, name)
		cause := fmt.Sprintf("unknown rule %q; docs/rules.md lists the names", name)
		s.Problems = append(s.Problems, config.Problem{File: file, Line: line, Cause: cause})
	}
}
