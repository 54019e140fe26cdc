package doctor

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"hookbelt/internal/host/settings"
)

func matcherMistakes(g settings.Group) (found []mistake) {
	switch {
	case g.MatchesAll():
		return nil
	case settings.IgnoresMatcher(g.Event):
		return []mistake{{Warning, "runs every time: " + g.Event + " ignores a matcher", "Remove the matcher, and test the condition in the hook itself."}}
	case settings.Matched(g.Event) == nil:
		return nil
	case g.Names() == nil:
		return patternMistakes(g)
	}
	for _, name := range g.Names() {
		if m, wrong := nameMistake(g, name); wrong {
			found = append(found, m)
		}
	}
	return found
}

func nameMistake(g settings.Group, name string) (m mistake, wrong bool) {
	known, aboutTool := settings.Matched(g.Event), settings.AboutTool(g.Event)
	never := fmt.Sprintf("has the matcher %q, which never matches", name)
	switch meant := nearest(name, known); {
	case slices.Contains(known, name) || meant != "" && g.Matches(meant):
		return m, false
	case aboutTool && strings.HasPrefix(name, "mcp__") && strings.Count(name, "__") == 1:
		return mistake{Fault, never + ": it names a server and no tool", fmt.Sprintf("Write %q.", name+"__.*")}, true
	case !aboutTool && slices.Contains(settings.Tools(), name):
		return mistake{Fault, never + ": " + g.Event + " is not about a tool", "Match on " + strings.Join(known, ", ") + ", or use PreToolUse or PostToolUse."}, true
	case fold(meant) == fold(name):
		return mistake{Fault, never + ": names are exact, letter case included", correct(name, known, "")}, true
	case meant != "":
		return mistake{Warning, fmt.Sprintf("has the matcher %q, which looks misspelt", name), correct(name, known, "")}, true
	}
	return m, false
}

func patternMistakes(g settings.Group) []mistake {
	never := fmt.Sprintf("has the matcher %q, which ", g.Matcher)
	if rule := regexp.MustCompile(`^(\w+)\(.*[ *:/].*\)$`).FindStringSubmatch(g.Matcher); rule != nil && slices.Contains(settings.Tools(), rule[1]) && !g.Matches(rule[1]) {
		return []mistake{{Fault, never + "never matches: a matcher sees the tool's name alone", fmt.Sprintf(`Match on %q, and put this text in the handler's "if".`, rule[1])}}
	}
	// Claude Code's expressions are JavaScript's, so only what is wrong in both counts.
	_, err := syntax.Parse(g.Matcher, syntax.Perl)
	if e, ok := errors.AsType[*syntax.Error](err); ok {
		if slices.Contains([]syntax.ErrorCode{syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrMissingBracket, syntax.ErrMissingRepeatArgument}, e.Code) {
			return []mistake{{Fault, never + "is not a regular expression: " + e.Code.String(), `Write names, as in "Edit|Write", or an expression, as in "mcp__.*".`}}
		}
		return nil
	}
	if strings.HasPrefix(g.Matcher, ".*") { // it may well be for MCP tools
		return nil
	}
	known, anyCase := settings.Matched(g.Event), settings.Group{Matcher: "(?i)" + g.Matcher}
	matchesSome := slices.ContainsFunc(known, g.Matches)
	for _, name := range known {
		named := regexp.MustCompile(`(?i)(^|[(|^])` + name + `($|[)|$])`).MatchString(g.Matcher)
		if !g.Matches(name) && anyCase.Matches(name) && (named || !matchesSome) {
			return []mistake{{Fault, never + "does not match " + name + ": letter case counts", fmt.Sprintf("Spell it as in %q.", name)}}
		}
	}
	return nil
}
