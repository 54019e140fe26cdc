package doctor

import (
	"fmt"
	"slices"

	"hookbelt/internal/host/settings"
	"hookbelt/internal/sys/termtext"
)

// mistake is something wrong with one of the user's hooks. text continues a
// sentence that begins with the entry's place.
type mistake struct {
	level        Level
	text, remedy string
}

// longestTimeout is the most seconds that are not likelier to be milliseconds.
const longestTimeout = 3600

// checkOtherHooks reads the hooks in the settings files, and runs none.
func (e *exam) checkOtherHooks() {
	before, handlers := e.report.Count(Fault)+e.report.Count(Warning), 0
	for _, f := range e.host.Files {
		report := func(event, path string, mistakes ...mistake) {
			for _, m := range mistakes {
				e.add(m.level, scopeName(f), fmt.Sprintf("%s in %s %s", path, f.Place(event), m.text), m.remedy)
			}
		}
		for _, flaw := range f.Hooks.Flaws {
			report(flaw.Event, flaw.Path, mistake{
				Fault, flaw.Cause + ", so it does not load",
				`Give it this shape: "hooks": {"EVENT": [{"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}]}.`,
			})
		}
		for _, g := range f.Hooks.Groups {
			report(g.Event, g.Path, groupMistakes(g)...)
			for _, h := range g.Handlers {
				handlers++
				report(g.Event, h.Path, e.handlerMistakes(g.Event, h)...)
			}
		}
	}
	switch {
	case e.report.Count(Fault)+e.report.Count(Warning) > before:
	case handlers == 0:
		e.note("none", "no usable settings file has a hook")
	default:
		e.ok("all", "read %s, and found none of the usual mistakes", termtext.Count(handlers, "handler"))
	}
}

func groupMistakes(g settings.Group) []mistake {
	if events := settings.Events(); !slices.Contains(events, g.Event) {
		text := fmt.Sprintf("never runs: %q is an unknown event", g.Event)
		return []mistake{{Fault, text, correct(g.Event, events, "Use one of the events that /hooks lists.")}}
	}
	found := matcherMistakes(g)
	if g.HasIf {
		found = append(found, mistake{Fault, `has an "if" beside its matcher, where it is ignored`, `Move "if" into the handler. It works for tool events alone.`})
	}
	return found
}

func (e *exam) handlerMistakes(event string, h settings.Handler) (found []mistake) {
	if h.If != "" && slices.Contains(settings.Events(), event) && !settings.AboutTool(event) {
		found = append(found, mistake{Fault, `never runs: it has an "if", and ` + event + " is not about a tool", `Remove "if", and test the condition in the hook itself.`})
	}
	if h.Timeout != nil && *h.Timeout > longestTimeout {
		found = append(found, mistake{Warning, fmt.Sprintf("has a timeout of %.0f seconds", *h.Timeout), "Give it in seconds, not milliseconds."})
	}
	if h.Type == "command" {
		found = append(found, e.commandMistakes(h)...)
	}
	return found
}
