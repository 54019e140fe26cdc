package cmdexe

import (
	"cmp"
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/winarg"
)

func (in *interpreter) loop(s loop) (out command.Stream) {
	values, sources := in.loopItems(s)
	if s.variable == "" {
		return out
	}
	names, outer := in.loopNames, in.loopValues
	defer func() { in.loopNames, in.loopValues = names, outer }()
	for _, value := range values {
		in.loopNames, in.loopValues = names+s.variable, append(slices.Clip(outer), value)
		if strings.Contains(s.option, "tokens") { // further fields take the next letters
			in.loopNames += string([]byte{s.variable[0] + 1, s.variable[0] + 2})
			in.loopValues = append(in.loopValues, command.Unknown(""), command.Unknown(""))
		}
		in.call.Perhaps(func() { in.way(s.body, &out) })
	}
	if !effect.Known(out.Text) && in.echoed {
		out.Sources = append(out.Sources, sources...)
	}
	return out
}

// loopItems returns what a loop goes through, and the files that it reads.
func (in *interpreter) loopItems(s loop) ([]command.Word, []effect.Target) {
	set := in.late(s.set)
	in.echoed = false
	switch {
	case strings.Contains(s.modes, "l"):
		return []command.Word{command.Unknown("")}, nil
	case strings.Contains(s.modes, "f"):
		stream := in.loopInput(set, strings.Contains(strings.ToLower(s.option), "usebackq"))
		if in.echoed = false; stream.Paths != nil {
			return stream.Paths, nil
		}
		return []command.Word{command.Unknown("")}, stream.Sources
	}
	var items []command.Word
	for _, field := range fields(set) {
		item := in.path(field)
		recursive := strings.Contains(s.modes, "r")
		if !item.Glob && !recursive {
			items = append(items, in.word(field))
			continue
		}
		search := winarg.SearchFor(&in.call, item, 1)
		if recursive {
			search = winarg.Search{Root: in.path(cmp.Or(in.late(s.option), ".")), Depth: winarg.Everywhere}
			if item.Text != "*" && item.Text != "." {
				search.Names = []string{item.Text}
			}
		}
		if strings.Contains(s.modes, "d") {
			search.Only = effect.Dir
		} else if item.Glob {
			search.Only = effect.File
		}
		items = append(items, search.Word(&in.call))
	}
	return items, nil
}

// loopInput is the text that for /f parses: a command's output, or files.
func (in *interpreter) loopInput(set string, backquotes bool) (stream command.Stream) {
	runs, quotes := "'", `"`
	if backquotes {
		runs, quotes = "`", "'"
	}
	switch {
	case strings.HasPrefix(set, runs):
		return Start(&in.call, "/c "+strings.Trim(set, runs))
	case strings.HasPrefix(set, quotes):
		return stream
	}
	for _, file := range fields(set) {
		stream = stream.Then(in.contents(in.path(file)))
	}
	return stream
}
