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
func LoadSettings(project string) *config.Settings {
	s := config.Load(project)
	checkRules(s, config.UserFile(), s.Guard.Rules)
	checkRules(s, config.ProjectFile(project), s.Guard.Project.Rules)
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
