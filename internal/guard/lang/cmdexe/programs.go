package cmdexe

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

func argumentsOf(c *command.Call) arguments {
	var a arguments
	for _, w := range c.Args[1:] {
		if isSwitch(w.Text) {
			a.addSwitches(w.Text)
		} else {
			a.operands = append(a.operands, winarg.Pattern(c, w, false))
		}
	}
	return a
}

// tool is a program that comes with Windows, and prints nothing that matters.
type tool func(*command.Call, arguments)

func (t tool) Follow(c *command.Call) (command.Stream, bool) {
	if a := argumentsOf(c); !a.has("?") {
		t(c, a)
	}
	return command.Opaque(), true
}

// after returns the arguments between a switch and the next one.
func after(c *command.Call, name string) []command.Word {
	start := slices.IndexFunc(c.Args, func(w command.Word) bool {
		return isSwitch(w.Text) && strings.EqualFold(strings.TrimLeft(w.Text, "/"), name)
	})
	if start < 0 {
		return nil
	}
	rest := c.Args[start+1:]
	if end := slices.IndexFunc(rest, func(w command.Word) bool { return isSwitch(w.Text) }); end >= 0 {
		return rest[:end]
	}
	return rest
}

func robocopy(c *command.Call, a arguments) {
	if len(a.operands) < 2 || a.has("l") {
		return
	}
	from, to := a.operands[0], a.operands[1]
	if a.has("mir purge") {
		c.Emit(effect.Effect{Kind: effect.Mirror, Target: c.Target(from), Dest: c.Target(to), Recursive: true})
	}
	kind := effect.Copy
	if a.has("mov move") {
		kind = effect.Move
	}
	named := a.operands[2:max(2, len(a.operands)-len(after(c, "xd"))-len(after(c, "xf")))]
	if len(named) == 0 {
		c.Emit(effect.Effect{Kind: kind, Target: c.Target(from), Dest: c.Target(to), Recursive: true, Placing: effect.Placing{Onto: true}})
	}
	for _, name := range named {
		file := from.WithText(fspath.Child(from.Text, name.Text))
		if name.Glob {
			file = winarg.Inside(from, name.Text)
		}
		c.Transfer(kind, file, to.WithText(to.Text+"/"))
	}
}

func xcopy(c *command.Call, a arguments) {
	if len(a.operands) == 0 || a.has("l") {
		return
	}
	from, to := a.operands[0], append(a.operands, command.Lit("."))[1]
	c.Emit(effect.Effect{Kind: effect.Copy, Target: c.Target(from), Dest: c.Target(to), Recursive: true, Placing: effect.Placing{Onto: c.Type(from) == effect.Dir}})
}

func takeown(c *command.Call, a arguments) {
	for _, path := range after(c, "f") {
		c.Emit(effect.Effect{Kind: effect.Reown, Target: c.Target(winarg.Pattern(c, path, false)), Recursive: a.has("r")})
	}
}

func icacls(c *command.Call, a arguments) {
	if len(a.operands) == 0 || !a.has("grant deny remove setowner reset inheritance restore g p r d") {
		return
	}
	kind := effect.Chmod
	if a.has("setowner") {
		kind = effect.Reown
	}
	c.Emit(effect.Effect{Kind: kind, Target: c.Target(a.operands[0]), Recursive: a.has("t")})
	for _, grant := range a.operands[1:] {
		who, rights, _ := strings.Cut(strings.ToLower(grant.Shown()), ":")
		writes := slices.ContainsFunc(strings.FieldsFunc(rights, func(r rune) bool { return r < 'a' }), func(right string) bool {
			return wordlist.Has("f m w c ga gw wd", right)
		})
		if writes && a.has("grant g p") && wordlist.Has("everyone *s-1-1-0", who) {
			c.Hazard(&command.WorldWritable, "make "+a.operands[0].Shown()+" writable by every user")
		}
	}
}

func sdelete(c *command.Call, a arguments) {
	p := command.Flags{Valued: "-p", Whole: true}.Parse(a.operands)
	if p.Has("-c -z") || a.has("c z") { // these clean free space
		return
	}
	for _, path := range p.Operands {
		c.Emit(effect.Effect{Kind: effect.Delete, Target: c.Target(path), Recursive: p.Has("-s") || a.has("s"), Disposal: effect.Erase})
	}
}

// findstr prints the matching lines of files or of its input.
func findstr(c *command.Call, _ command.Parsed) command.Stream {
	a := argumentsOf(c)
	out, files := command.Opaque(), a.operands
	pattern, _ := a.value("c")
	if pattern == "" && len(files) > 0 && !a.has("g") {
		files = files[1:]
	}
	if a.has("m") || a.has("c") && pattern == "" { // names or a count
		return out
	}
	if len(files) == 0 {
		out.Sources = c.Stdin.Sources
	}
	for _, file := range files {
		if !file.Glob || fspath.Base(file.Text) != "*" {
			out.Sources = append(out.Sources, c.Target(file))
		}
	}
	return out
}

// forfiles runs a command for each file that it finds.
func forfiles(c *command.Call, _ command.Parsed) command.Stream {
	a := argumentsOf(c)
	search := winarg.Search{Root: command.Lit("."), Depth: 1}
	for _, root := range after(c, "p") {
		search.Root = winarg.Path(c, root)
	}
	for _, mask := range after(c, "m") {
		if pattern, _, _ := winarg.Wildcard(mask.Text, false); pattern != "*" {
			search.Names = []string{pattern}
		}
	}
	if a.has("s") {
		search.Depth = winarg.Everywhere
	}
	if a.has("d") { // an age narrows the search by what cannot be tested here
		search.Test = func(effect.Entry) bool { return true }
	}
	in := newInterpreter(c)
	if !in.call.Descend() {
		return command.Stream{}
	}
	in.files = search.Word(c)
	words := strings.Fields(strings.ToLower(command.Join(after(c, "c"))))
	if len(words) > 2 && IsCmd(words[0]) {
		words = words[2:]
	}
	variables := strings.NewReplacer("@path", Files, "@file", Files, "@relpath", Files, "@", effect.Hole)
	return in.script(variables.Replace(strings.Join(words, " ")), nil)
}
