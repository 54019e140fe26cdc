package unix

import (
	"path"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// shells are read as bash, but for zsh. Most one-liners of the others are bash too.
const shells = "sh bash zsh dash ash ksh mksh rbash fish csh tcsh"

func dialectOf(shell string) command.Dialect {
	if shell == "zsh" {
		return command.Zsh
	}
	return command.Bash
}

func shell(c *command.Call, _ command.Parsed) command.Stream {
	letters, args := shellOptions(c.Args[1:])
	dialect := dialectOf(c.Program())
	switch {
	case strings.Contains(letters, "n"):
		return command.Stream{}
	case strings.Contains(letters, "c"):
		if len(args) == 0 {
			return command.Stream{}
		}
		c.CheckCode(args[0].Text)
		return c.Script(dialect, args[0].Text, args[1:]...)
	case len(args) > 0 && args[0].Text != "/dev/stdin" && !strings.Contains(letters, "s"):
		return runFile(c, dialect, args)
	case c.Stdin.File != nil && c.Machine != nil:
		return c.Inside(c.Stdin.File.Shown, 1).WithStdin(command.Stream{}).Script(dialect, c.Input(), append(c.Args[:1:1], args...)...)
	case c.Stdin.File != nil:
		return runFile(c, dialect, append([]command.Word{command.Lit(c.Stdin.File.Path)}, args...))
	}
	c.CheckCode(c.Stdin.Text)
	return c.WithStdin(command.Stream{}).Script(dialect, c.Stdin.Text, append(c.Args[:1:1], args...)...)
}

// shellOptions returns a shell's single-letter options, and what follows them.
func shellOptions(args []command.Word) (letters string, rest []command.Word) {
	for len(args) > 0 && strings.IndexAny(args[0].Text, "-+") == 0 {
		option := args[0].Text
		args = args[1:]
		cluster, value, named := strings.Cut(strings.ReplaceAll(option, "O", "o"), "o")
		switch {
		case option == "-" || option == "--":
			return letters, args
		case option == "--command":
			letters += "c"
		case wordlist.Has("--version --help", option):
			letters += "n"
		case strings.HasPrefix(option, "--"):
			named, value = wordlist.Has("--rcfile --init-file", option), ""
		case option[0] == '-':
			letters += cluster
		}
		if named && value == "" && len(args) > 0 {
			args = args[1:]
		}
	}
	return letters, args
}

func runFile(c *command.Call, dialect command.Dialect, args []command.Word) command.Stream {
	text, ok := c.ReadScript(args[0])
	if !ok || c.Reenters(args[0]) {
		return command.Opaque()
	}
	c.CheckCode(text)
	return c.Inside(args[0].Text, 1).Script(dialect, text, args...)
}

// RunScript follows a shell script that is started by its path. It is false for
// any other program, and for the system's own scripts.
func RunScript(c *command.Call) (command.Stream, bool) {
	file := c.Args[0]
	if !strings.Contains(file.Text, "/") || strings.Contains(file.Text, "node_modules/") {
		return command.Stream{}, false
	}
	for system := range strings.SplitSeq("/bin /sbin /usr /opt /nix /snap", " ") {
		if fspath.Within(system, file.Text) && !fspath.Within(system, c.Dir) {
			return command.Stream{}, false
		}
	}
	read := c.ReadFile
	if strings.HasSuffix(file.Text, ".sh") {
		read = c.ReadScript
	}
	text, ok := read(file)
	interpreter := "sh"
	if rest, isScript := strings.CutPrefix(text, "#!"); isScript {
		first, _, _ := strings.Cut(rest, "\n")
		interpreter = ""
		for word := range strings.FieldsSeq(first) {
			if name := path.Base(word); interpreter == "" && name != "env" && name[0] != '-' {
				interpreter = name
			}
		}
	} else if !looksLikeScript(path.Base(file.Text), strings.HasPrefix(text, effect.Downloaded)) {
		return command.Stream{}, false
	}
	if !ok || !wordlist.Has("sh bash zsh dash ash ksh", interpreter) {
		return command.Stream{}, false
	}
	return runFile(c, dialectOf(interpreter), c.Args), true
}

// looksLikeScript goes by the name of a file with no #! line. A download with no
// telling name is more often a compiled program.
func looksLikeScript(name string, downloaded bool) bool {
	ending := path.Ext(name)
	if downloaded {
		return wordlist.Has(".sh .bash .zsh .py .pl .rb .js .run", ending) || strings.Contains(name, "install") || strings.Contains(name, "setup")
	}
	return ending == "" || wordlist.Has(".sh .bash .zsh", ending)
}

// later follows the script that at is given.
func later(c *command.Call, _ command.Parsed) command.Stream {
	c.Run(command.Lits("sh"))
	return command.Opaque()
}
