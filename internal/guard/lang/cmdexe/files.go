package cmdexe

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// arguments is a command line in the style of Windows: /s, /a:d and operands.
type arguments struct {
	// switches are in lower case, without their slash.
	switches []string
	operands []command.Word
}

func (a arguments) has(names string) bool {
	_, ok := a.value(names)
	return ok
}

// value is what follows the colon of a switch.
func (a arguments) value(names string) (string, bool) {
	for _, s := range a.switches {
		if name, value, _ := strings.Cut(s, ":"); wordlist.Has(names, name) {
			return value, true
		}
	}
	return "", false
}

// isSwitch tells /s, /s/q and Git Bash's //s from a path such as /home/dev.
func isSwitch(word string) bool {
	if !strings.HasPrefix(word, "/") || len(word) < 2 {
		return false
	}
	name, _, _ := strings.Cut(strings.TrimLeft(word, "/"), ":")
	if !strings.Contains(name, "/") {
		return name != "" && !strings.ContainsAny(name, `\.*`) && !wordlist.Has("home tmp usr etc var opt root mnt Users", name)
	}
	for part := range strings.SplitSeq(name, "/") {
		if len(part) != 1 || part == "*" || part == "." {
			return false
		}
	}
	return true
}

func (a *arguments) addSwitches(word string) {
	a.switches = append(a.switches, strings.Split(strings.ToLower(strings.TrimLeft(word, "/")), "/")...)
}

// fileCommand follows one of cmd's own commands that works on files.
func (in *interpreter) fileCommand(name, text string) command.Stream {
	var a arguments
	for _, field := range fields(text) {
		if isSwitch(field) {
			a.addSwitches(field)
		} else {
			a.operands = append(a.operands, in.path(field))
		}
	}
	return onFiles(&in.call, name, a)
}

func onFiles(c *command.Call, name string, a arguments) (out command.Stream) {
	if a.has("?") {
		return command.Opaque()
	}
	switch name {
	case "dir":
		return listFolder(c, a)
	case "copy", "move":
		transfer(c, name, a)
	case "ren", "rename":
		if len(a.operands) == 2 && !a.operands[0].Glob {
			winarg.Rename(c, a.operands[0], a.operands[1])
		}
	case "mklink":
		if len(a.operands) == 2 {
			c.Emit(effect.Effect{Kind: effect.Link, Target: c.Target(a.operands[1]), Dest: c.Target(a.operands[0]), Placing: effect.Placing{Onto: true, NoClobber: true}})
		}
	}
	for _, path := range a.operands {
		switch name {
		case "rd", "rmdir":
			// Without /s only an empty folder goes. A junction goes alone.
			if a.has("s") && c.Type(path) != effect.File {
				c.Delete(path.WithText(withoutFinalSlash(path.Text)), true)
			}
		case "del", "erase":
			deleteFiles(c, path, a.has("s"))
		case "md", "mkdir":
			c.Do(effect.MakeDir, path)
		case "type":
			if !isDevice(path) {
				out = out.Then(c.Contents(path))
			}
		}
	}
	return out
}

func withoutFinalSlash(path string) string {
	if trimmed := strings.TrimRight(path, "/"); trimmed != "" && effect.Known(trimmed) && !strings.HasSuffix(trimmed, ":") {
		return trimmed
	}
	return path
}

// deleteFiles is del, which takes a folder to mean the files in it, and with /s
// looks for the name in every folder below.
func deleteFiles(c *command.Call, path command.Word, below bool) {
	if path.Select != nil || !below && !path.Glob && c.Type(path) != effect.Dir {
		c.Delete(path, false)
		return
	}
	search := winarg.SearchFor(c, path, 1)
	if search.Only = effect.File; below {
		search.Depth = winarg.Everywhere
	}
	c.Delete(search.Word(c), below && search.Names == nil)
}

func listFolder(c *command.Call, a arguments) command.Stream {
	out := command.Opaque()
	if !a.has("b") {
		return out
	}
	if a.operands == nil {
		a.operands = command.Lits(".")
	}
	for _, path := range a.operands {
		search := winarg.SearchFor(c, path, 1)
		if a.has("s") {
			search.Depth = winarg.Everywhere
			if search.Names == nil && !path.Glob && c.Exists(path) == effect.No {
				search = winarg.Search{Root: command.Lit("."), Depth: winarg.Everywhere, Names: []string{fspath.Base(path.Text)}}
			}
		}
		switch attributes, _ := a.value("a"); {
		case a.has("ad") || attributes == "d":
			search.Only = effect.Dir
		case a.has("a-d") || attributes == "-d":
			search.Only = effect.File
		}
		out.Paths = append(out.Paths, search.Word(c))
	}
	return out
}

func transfer(c *command.Call, name string, a arguments) {
	if len(a.operands) == 0 {
		return
	}
	from, to := a.operands, command.Lit(".")
	if last := len(from) - 1; last > 0 {
		from, to = from[:last], from[last]
	}
	for _, source := range from {
		switch {
		case source.Text == "+":
		case isDevice(source):
			c.Write(effect.Overwrite, to, command.Stream{})
		case strings.EqualFold(to.Text, "con"):
			c.Do(effect.Read, source)
		case name == "move":
			c.Transfer(effect.Move, source, to)
		case !isDevice(to):
			c.Transfer(effect.Copy, source, to)
		}
	}
}
