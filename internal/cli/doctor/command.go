package doctor

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/host/settings"
	"hookbelt/internal/secrets/redact"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/platform"
)

// reading follows a handler's command line as far as it is sure to run, and
// looks at the files that it would start. It starts none.
type reading struct {
	host  *settings.Settings
	dir   string
	found []mistake
}

func (e *exam) commandMistakes(h settings.Handler) []mistake {
	r := &reading{host: e.host, dir: e.Project}
	line := h.Command + " " + strings.Join(h.Args, " ")
	r.variables("uses", line)
	switch {
	case strings.Contains(line, "${CLAUDE_PLUGIN_ROOT}"):
		r.fault(`Write "$CLAUDE_PROJECT_DIR"/path, or a full path.`, "never runs: Claude Code gives ${CLAUDE_PLUGIN_ROOT} to a plugin's hooks alone")
	case h.Args != nil:
		r.program(h.Argv("CLAUDE_PROJECT_DIR", e.Project))
	case h.Shell != "powershell":
		r.shell(h.Command)
	}
	return r.found
}

func (r *reading) shell(line string) {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		// Only a warning, since this parser is not the shell's own.
		r.found = append(r.found, mistake{Warning, "is not valid shell: " + redact.Text(err.Error()), "Check its quotes and brackets, or move it into a script."})
		return
	}
	for _, s := range file.Stmts {
		if !r.follow(s) {
			return
		}
	}
}

func (r *reading) fault(remedy, format string, args ...any) {
	r.found = append(r.found, mistake{Fault, redact.Text(fmt.Sprintf(format, args...)), remedy})
}

// variables finds the ones that guides have made up for a tool's input.
func (r *reading) variables(verb, text string) {
	madeUp := regexp.MustCompile(`\$(?:\{|env:)?((?:CLAUDE_)?TOOL_(?:INPUT|OUTPUT|RESPONSE|RESULT|NAME|ARGS)\w*|CLAUDE_FILE\w*|CLAUDE_NOTIFICATION)`)
	for _, match := range madeUp.FindAllStringSubmatch(text, -1) {
		name := match[1]
		assigned := regexp.MustCompile(`\b` + name + `\s*=|\b(read|for)\b[\w -]* ` + name + `\b`).MatchString(text)
		if value, _ := r.host.Getenv(name); value == "" && !assigned {
			r.fault("Read the JSON on standard input instead, as in jq -r .tool_input.file_path.", "%s $%s, which Claude Code does not set", verb, name)
			return
		}
	}
}

// follow reports whether what comes after a statement is still sure to run, in
// a folder that is known.
func (r *reading) follow(s *syntax.Stmt) bool {
	switch c := s.Cmd.(type) {
	case *syntax.BinaryCmd:
		return r.follow(c.X) && c.Op != syntax.OrStmt && r.follow(c.Y)
	case *syntax.CallExpr:
		argv := r.words(c.Args)
		switch {
		case len(c.Args) == 0:
			return !slices.ContainsFunc(c.Assigns, func(a *syntax.Assign) bool { return a.Name.Value == "PATH" })
		case len(argv) == 0:
			return false
		case argv[0] == "cd" && len(argv) == 2:
			r.dir = r.resolve(argv[1])
		case argv[0] == "exec" && len(argv) > 1:
			r.program(argv[1:])
		case (argv[0] == "source" || argv[0] == ".") && len(argv) > 1 && strings.Contains(argv[1], "/"):
			r.script(argv[1], false)
			return false
		case slices.Contains([]string{"echo", "printf", "read", "set", "true", ":"}, argv[0]):
		case slices.Contains(strings.Fields(". source [ test command type which hash cd pushd eval exec exit false trap ulimit umask unset wait"), argv[0]):
			return false
		default:
			r.program(argv)
		}
		return true
	}
	return false
}

// words expands a command's words up to the first that is not known beforehand.
func (r *reading) words(words []*syntax.Word) (argv []string) {
	home, _ := os.UserHomeDir()
	known := map[string]string{"CLAUDE_PROJECT_DIR": r.host.Project, "HOME": home}
	env := expand.FuncEnviron(func(name string) string { return known[name] })
	for _, w := range words {
		for node := range syntax.Preorder(w) {
			switch n := node.(type) {
			case *syntax.Word, *syntax.Lit, *syntax.SglQuoted, *syntax.DblQuoted:
			case *syntax.ParamExp:
				if n.Param == nil || known[n.Param.Value] == "" {
					return argv
				}
			default:
				return argv
			}
		}
		fields, err := expand.Fields(&expand.Config{Env: env}, w)
		if err != nil {
			return argv
		}
		argv = append(argv, fields...)
	}
	return argv
}

func (r *reading) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(r.dir, path)
}

func (r *reading) program(argv []string) {
	if strings.ContainsAny(argv[0], `/\`) {
		r.script(argv[0], true)
	} else if _, err := exec.LookPath(argv[0]); err != nil && !platform.Is(platform.Windows) { // Git Bash has a PATH of its own
		text := redact.Text(fmt.Sprintf("runs %q, which is not on the PATH", argv[0]))
		r.found = append(r.found, mistake{Warning, text, "Install it, or give its full path."})
	}
	switch name := filepath.Base(argv[0]); {
	case name == "env":
		i := slices.IndexFunc(argv[1:], func(arg string) bool { return !strings.Contains(arg, "=") || strings.HasPrefix(arg, "PATH=") })
		if rest := argv[i+1:]; i >= 0 && !strings.HasPrefix(rest[0], "-") && !strings.Contains(rest[0], "=") {
			r.program(rest)
		}
	case regexp.MustCompile(`^(sh|bash|zsh|python[\d.]*|node|ruby|perl|php|bun|deno|uv|tsx)$`).MatchString(name):
		if script := scriptAmong(argv[1:]); script != "" {
			r.script(script, false)
		}
	}
}

// scriptAmong finds the file that an interpreter is given, or is "". After a
// flag, which may take a value, it trusts a script's ending alone.
func scriptAmong(args []string) string {
	afterFlag := false
	for _, arg := range args {
		switch {
		case slices.Contains([]string{"-c", "-m", "--directory", "--cwd"}, arg):
			return ""
		case arg == "run":
		case strings.HasPrefix(arg, "-"):
			afterFlag = true
		case afterFlag && regexp.MustCompile(`^[^;()]*\.(sh|py|[cm]?js|ts|rb|pl|php)$`).MatchString(arg) && (filepath.IsAbs(arg) || !strings.Contains(arg, " ")),
			!afterFlag && strings.ContainsAny(arg, "./"):
			return arg
		default:
			return ""
		}
	}
	return ""
}

// script checks a file that is started directly, or else by an interpreter.
func (r *reading) script(written string, direct bool) {
	if strings.ContainsAny(written, "*?$") || strings.Contains(written, "://") || platform.Is(platform.Windows) && strings.HasPrefix(written, "/") {
		return // a pattern, a placeholder, a URL or a path of Git Bash
	}
	path := r.resolve(written)
	_, errStart := exec.LookPath(path)
	switch info, err := os.Stat(path); {
	case err != nil && errStart != nil:
		r.fault(`Create it, or correct the path. In a project, write "$CLAUDE_PROJECT_DIR"/path, with the quotes.`, "runs %s, which is missing", path)
	case direct && errStart != nil && !platform.Is(platform.Windows):
		r.fault("Run chmod +x on it.", "runs %s, which is not executable", path)
	case err == nil && info.Mode().IsRegular():
		r.content(path, direct)
	}
}

func (r *reading) content(path string, direct bool) {
	f, _, err := files.Open(path)
	if err != nil {
		return // a binary need not be readable
	}
	defer func() { _ = f.Close() }()
	data, _ := io.ReadAll(io.LimitReader(f, 256<<10))
	text := string(data)
	first, _, _ := strings.Cut(text, "\n")
	if direct && !platform.Is(platform.Windows) && strings.HasPrefix(first, "#!") && strings.HasSuffix(first, "\r") {
		r.fault("Save it with LF line ends.", "runs %s, whose CRLF line ends keep it from starting", path)
	}
	if !strings.Contains(text, "\x00") {
		r.variables("runs "+path+", and that uses", regexp.MustCompile(`(?m)^\s*#.*$`).ReplaceAllString(text, ""))
	}
}
