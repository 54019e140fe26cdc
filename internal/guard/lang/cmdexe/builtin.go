package cmdexe

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

const builtins = "assoc break call cd chdir cls color copy date del dir echo endlocal erase exit ftype goto md mkdir mklink " +
	"move path pause popd prompt pushd rd ren rename rmdir set setlocal shift start time title type ver verify vol"

// builtinName splits one of cmd's own commands from its arguments, which need
// no blank before them: rd/s/q, cd.., echo.
func builtinName(text string) (name, rest string) {
	length := strings.IndexAny(text, delimiters+`/\.(:"`)
	if length < 0 {
		length = len(text)
	}
	name, rest = strings.ToLower(text[:length]), text[length:]
	glued := rest != "" && strings.IndexByte(`\.(:`, rest[0]) >= 0
	if !wordlist.Has(builtins, name) || glued && !wordlist.Has("cd chdir echo goto call", name) {
		return "", text
	}
	return name, rest
}

func (in *interpreter) command(text string) (command.Stream, effect.Truth) {
	in.call.CheckCode(text)
	name, rest := builtinName(text)
	for name == "call" && !strings.HasPrefix(strings.TrimLeft(rest, blanks), ":") {
		name, rest = builtinName(strings.TrimLeft(rest, blanks))
	}
	switch name {
	case "":
		return in.program(rest), effect.Maybe
	case "call":
		return in.subroutine(fields(rest)), effect.Maybe
	case "echo":
		in.echoed = in.echoed || !effect.Known(rest)
		return command.Stream{Text: in.word(rest[min(1, len(rest)):]).Text + "\n"}, effect.Yes
	case "cd", "chdir", "pushd":
		return command.Stream{}, in.changeDir(rest, name == "pushd")
	case "popd":
		if n := len(in.pushed); n > 0 {
			in.call.Dir, in.pushed = in.pushed[n-1], in.pushed[:n-1]
		}
	case "set":
		in.set(strings.TrimLeft(rest, blanks))
	case "setlocal":
		in.delayed = in.delayed || strings.Contains(strings.ToLower(rest), "enabledelayedexpansion")
	case "shift":
		if len(in.args) > 1 {
			in.args = in.args[1:]
		}
	case "goto":
		in.jump(rest)
	case "exit":
		in.stopped = true
		in.call.MayJump(command.Return)
		if strings.Contains(strings.ToLower(rest), "/b") { // without it, cmd itself ends
			in.nearest = min(in.nearest, command.Return)
		}
	case "start":
		return in.start(rest), effect.Maybe
	default:
		return in.fileCommand(name, rest), effect.Maybe
	}
	return command.Stream{}, effect.Yes
}

// changeDir stays where it is if the folder is missing and nothing checks that.
func (in *interpreter) changeDir(arguments string, push bool) effect.Truth {
	text := strings.TrimSpace(arguments)
	if len(text) > 2 && strings.EqualFold(text[:2], "/d") && strings.IndexByte(` "`, text[2]) >= 0 {
		text = strings.TrimSpace(text[2:])
	}
	if text == "" {
		return effect.Yes
	}
	folder := in.path(text)
	if !in.checked && in.call.Exists(folder) == effect.No {
		return effect.No
	}
	if push {
		in.pushed = append(in.pushed, in.call.Dir)
	}
	in.call.Dir = winarg.Folder(&in.call, folder)
	return effect.Yes
}

func (in *interpreter) set(text string) {
	computed := strings.HasPrefix(text, "/")
	if computed {
		text = strings.TrimLeft(text[min(len("/a"), len(text)):], blanks)
	}
	if last := strings.LastIndexByte(text, '"'); strings.HasPrefix(text, `"`) && last > 0 {
		text = text[1:last]
	}
	name, value, assigns := strings.Cut(text, "=")
	if !assigns {
		return
	}
	name, value = strings.ToUpper(name), strings.ReplaceAll(value, Files, effect.Hole)
	if old, was := in.env.Set[name]; computed || was && old.Text != value && in.undecided > 0 {
		value = effect.Hole
	}
	in.env.Set[name] = command.Lit(value)
}

// start runs a program in a window of its own, whose title may come first.
func (in *interpreter) start(arguments string) command.Stream {
	c, titled := &in.call, false
	for {
		word, rest := cutField(arguments, blanks)
		switch {
		case strings.EqualFold(word, "/d"):
			word, rest = cutField(rest, blanks)
			c = c.In(in.path(word))
		case strings.HasPrefix(word, `"`) && !titled:
			titled = true
		case !isSwitch(word):
			return Start(c, "/c call "+arguments)
		}
		arguments = rest
	}
}

// cutField takes the first field, which ends at a separator outside quotes.
func cutField(text, separators string) (field, rest string) {
	text = strings.TrimLeft(text, separators)
	quoted := false
	for i := range len(text) {
		if quoted = quoted != (text[i] == '"'); !quoted && strings.IndexByte(separators, text[i]) >= 0 {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// program runs what is not built in. Another cmd or a batch file gets the line
// as it stands, and any other program splits it as the C runtime does.
func (in *interpreter) program(text string) command.Stream {
	name, rest := cutField(text, blanks)
	if before, after, glued := strings.Cut(name, "/"); glued && IsCmd(before) {
		name, rest = before, "/"+after+rest
	}
	switch {
	case name == "":
		return command.Stream{}
	case len(name) == 2 && fspath.HasDrive(name):
		if !fspath.Within(name, in.call.Dir) {
			in.call.Dir = fspath.Clean(name)
		}
		return command.Stream{}
	case IsCmd(unquote(name)):
		return Start(&in.call, rest)
	}
	if out, ok := in.batch(name, rest); ok {
		return out
	}
	args := []command.Word{winarg.Native(&in.call, in.word(unquote(name)))}
	for _, arg := range winarg.Split(rest) {
		args = append(args, winarg.Native(&in.call, in.word(arg)))
	}
	if args[0].Text = strings.TrimSuffix(args[0].Text, ".exe"); strings.EqualFold(args[0].Text, "find") {
		args[0].Text = "findstr" // not the find of Unix
	}
	return in.call.Run(args)
}
