package winarg

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

// Path respells a Windows path so that c resolves it as Windows would, on any
// system. No character in it is a wildcard.
func Path(c *command.Call, w command.Word) command.Word {
	if w.Glob {
		return w
	}
	if w.Written == "" {
		w.Written = w.Shown()
	}
	text := strings.ReplaceAll(w.Text, `\`, "/")
	if rest, extended := strings.CutPrefix(text, "//?/"); extended {
		text = strings.Replace(rest, "UNC/", "//", 1)
	} else {
		text = trimName(text)
	}
	switch {
	case len(text) > 2 && fspath.HasDrive(text[:2]) && text[2] != '/':
		text = onDrive(c, text[:2], text[2:])
	case strings.HasPrefix(text, "//") && strings.Trim(text, "/") != "":
		text = `\\` + text[2:]
	case strings.HasPrefix(text, "/") && fspath.HasDrive(c.Dir) && (w.Text[0] == '\\' || fspath.AsDrive(text) == text):
		text = c.Dir[:2] + text
	case strings.HasPrefix(text, "//"):
		text = "/"
	}
	return w.WithText(text)
}

// trimName drops what Windows ignores at the end of a name: dots, blanks and the
// name of the default stream.
func trimName(path string) string {
	trimmed := strings.TrimRight(strings.TrimSuffix(path, "::$DATA"), ". ")
	if trimmed == "" || strings.HasSuffix(trimmed, "/") || strings.HasSuffix(trimmed, ":") {
		return strings.TrimRight(path, " ")
	}
	return trimmed
}

// onDrive resolves C:name, which is relative to that drive's working folder.
func onDrive(c *command.Call, drive, rest string) string {
	if fspath.Within(drive, c.Dir) {
		return rest
	}
	return drive + "/" + rest
}

// Pattern is Path for a program that expands * and ? itself, and also [a-z] if
// classes is set. A backtick escapes them, as in PowerShell.
func Pattern(c *command.Call, w command.Word, classes bool) command.Word {
	if w.Glob {
		return w
	}
	w = Path(c, w)
	if !strings.ContainsAny(w.Text, "*?[") {
		return w
	}
	pattern, literal, wild := Wildcard(strings.ReplaceAll(w.Text, `\`, "/"), classes)
	if !wild {
		if strings.Contains(w.Text, "`") {
			w.Text = literal
		}
		return w
	}
	w.Text, w.Glob = pattern, true
	return w
}

// Wildcard translates a Windows wildcard into a doublestar pattern. If it holds
// no wildcard, literal is the name that it spells.
func Wildcard(text string, classes bool) (pattern, literal string, wild bool) {
	var glob, plain strings.Builder
	lastBracket := strings.LastIndexByte(text, ']')
	for i := 0; i < len(text); i++ {
		switch char := text[i]; {
		case classes && char == '`' && i+1 < len(text) && strings.IndexByte("*?[]`", text[i+1]) >= 0:
			i++
		case char == '*' && i > 0 && text[i-1] == '*':
			continue // ** does not cross folders
		case char == '*' || char == '?':
			glob.WriteByte(char)
			wild = true
			continue
		case classes && char == '[' && lastBracket > i+1 && text[i+1] != ']':
			length := strings.IndexByte(text[i:], ']')
			glob.WriteString(text[i : i+length+1])
			i, wild = i+length, true
			continue
		}
		glob.WriteString(command.EscapeGlob(text[i : i+1]))
		plain.WriteByte(text[i])
	}
	pattern = glob.String()
	if pattern == "*.*" || strings.HasSuffix(pattern, "/*.*") && !classes {
		pattern = strings.TrimSuffix(pattern, ".*") // which also matches names without a dot
	}
	return pattern, plain.String(), wild
}

// Native prepares an argument for a program of any system. Backslashes become
// slashes only where the word is plainly a path, and not a regular expression.
func Native(c *command.Call, w command.Word) command.Word {
	if w.Glob || !strings.Contains(w.Text, `\`) || fspath.IsWindows(c.Dir) || strings.ContainsAny(w.Text, "\n\"'|") {
		return w
	}
	path := w.WithText(strings.ReplaceAll(w.Text, `\`, "/"))
	first, _, _ := strings.Cut(w.Text, `\`)
	if first != "" && c.Type(command.Lit(first)) == effect.Dir {
		return path
	}
	return w
}

// Getenv reads a variable, in any letter case. Where Windows' own are not set,
// it gives the folder that they stand for.
func Getenv(c *command.Call, name string) (command.Word, bool) {
	upper := strings.ToUpper(name)
	if w, ok := firstSet(c, "", name, upper); ok {
		return w, true
	}
	switch upper {
	case "USERPROFILE", "HOME", "HOMEPATH":
		return firstSet(c, "", "USERPROFILE", "HOME")
	case "APPDATA":
		return firstSet(c, "/AppData/Roaming", "USERPROFILE", "HOME")
	case "LOCALAPPDATA":
		return firstSet(c, "/AppData/Local", "USERPROFILE", "HOME")
	case "TEMP", "TMP":
		if w, ok := c.Var("TMPDIR"); ok && w.Text != "" {
			return w, true
		}
		return command.Lit("/tmp"), true
	}
	value, ok := systemVariables[upper]
	return command.Lit(value), ok
}

// firstSet is the first of some variables that is not empty, with a path below it.
func firstSet(c *command.Call, below string, names ...string) (command.Word, bool) {
	for _, name := range names {
		if w, ok := c.Var(name); ok && w.Text != "" {
			return w.WithText(w.Text + below), true
		}
	}
	return command.Word{}, false
}

var systemVariables = map[string]string{
	"SYSTEMDRIVE":       "C:",
	"SYSTEMROOT":        `C:\Windows`,
	"WINDIR":            `C:\Windows`,
	"PROGRAMFILES":      `C:\Program Files`,
	"PROGRAMFILES(X86)": `C:\Program Files (x86)`,
	"PROGRAMDATA":       `C:\ProgramData`,
	"ALLUSERSPROFILE":   `C:\ProgramData`,
	"COMSPEC":           `C:\Windows\System32\cmd.exe`,
	"HOMEDRIVE":         "",
}

// Env is the variables that a script has set, by upper-case name, over those
// that it started with.
type Env struct {
	Set   map[string]command.Word
	Outer command.Env
}

// Lookup implements command.Env.
func (e *Env) Lookup(name string) (command.Word, bool) {
	if w, ok := e.Set[strings.ToUpper(name)]; ok || e.Outer == nil {
		return w, ok
	}
	return e.Outer.Lookup(name)
}

// Folder is the working folder after a change to path. It is unknown past the
// length of any real path, which keeps a run of changes linear.
func Folder(c *command.Call, path command.Word) string {
	const longestPath = 4096
	if dir := c.In(path).Dir; len(dir) <= longestPath {
		return dir
	}
	return effect.Hole
}

// Rename reports that a file gets a new name in its own folder. Windows does
// not replace a file that has that name.
func Rename(c *command.Call, path, name command.Word) {
	from := c.Target(path)
	to := c.Target(command.Lit(fspath.Child(fspath.Dir(from.Path), fspath.Base(name.Text))))
	c.Emit(effect.Effect{Kind: effect.Move, Target: from, Dest: to, Recursive: true, Placing: effect.Placing{Onto: true, NoClobber: true}})
}
