package hooktest

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/config"
)

// Sandbox is a scratch user with an empty project. Programs that it starts see
// its environment alone.
type Sandbox struct {
	Home      string
	ConfigDir string // Home/.claude
	Project   string // Home/project
	Temp      string // beside Home, not inside it

	t   testing.TB
	env map[string]string
}

// New makes a sandbox that is removed when the test ends.
func New(t testing.TB) *Sandbox {
	t.Helper()
	return NewNamed(t, "home")
}

// NewNamed is New with a chosen name for the home folder.
func NewNamed(t testing.TB, home string) *Sandbox {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	Must(t, err)
	s := &Sandbox{Home: filepath.Join(root, home), Temp: filepath.Join(root, "tmp"), t: t}
	s.ConfigDir, s.Project = filepath.Join(s.Home, ".claude"), filepath.Join(s.Home, "project")
	for _, dir := range []string{s.ConfigDir, s.Project, s.Temp} {
		Must(t, os.MkdirAll(dir, 0o755))
	}
	s.env = map[string]string{
		"HOME": s.Home, "CLAUDE_CONFIG_DIR": s.ConfigDir, "CLAUDE_PROJECT_DIR": s.Project, "TMPDIR": s.Temp,
		"PATH": "/usr/bin:/bin", "SHELL": "/bin/bash", "LANG": "C.UTF-8",
		"GIT_CONFIG_NOSYSTEM": "1",
		// Maintenance after a commit would go on in the background, in the middle of a test.
		"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "maintenance.auto", "GIT_CONFIG_VALUE_0": "false",
		"GIT_AUTHOR_NAME": "Test", "GIT_AUTHOR_EMAIL": "test@example.com",
		"GIT_COMMITTER_NAME": "Test", "GIT_COMMITTER_EMAIL": "test@example.com",
	}
	if runtime.GOOS == "windows" {
		system := os.Getenv("SystemRoot")
		maps.Copy(s.env, map[string]string{
			"USERPROFILE": s.Home, "TEMP": s.Temp, "TMP": s.Temp,
			"SystemRoot": system, "PATHEXT": ".COM;.EXE;.BAT;.CMD", "PATH": filepath.Join(system, "System32"),
		})
	}
	if errGit == nil {
		s.PrependPath(filepath.Dir(gitPath))
	}
	return s
}

var gitPath, errGit = exec.LookPath("git")

// Setenv sets a variable for the programs that the sandbox starts.
func (s *Sandbox) Setenv(name, value string) { s.env[name] = value }

// Unsetenv removes a variable.
func (s *Sandbox) Unsetenv(name string) { delete(s.env, name) }

// Getenv reads one of the sandbox's variables.
func (s *Sandbox) Getenv(name string) string { return s.env[name] }

// SetOption sets a plugin option as Claude Code passes it to a hook.
func (s *Sandbox) SetOption(o config.Option, value string) { s.Setenv(o.Variable(), value) }

// PrependPath puts a folder first on the sandbox's PATH.
func (s *Sandbox) PrependPath(dir string) {
	rest := slices.DeleteFunc(filepath.SplitList(s.env["PATH"]), func(d string) bool { return d == dir })
	s.env["PATH"] = strings.Join(append([]string{dir}, rest...), string(filepath.ListSeparator))
}

// UseTool is Tool, and also puts the tool's folder on the sandbox's PATH.
func (s *Sandbox) UseTool(name string) string {
	s.t.Helper()
	path := Tool(s.t, name)
	s.PrependPath(filepath.Dir(path))
	return path
}

// Environ is the sandbox's environment, as exec.Cmd takes it.
func (s *Sandbox) Environ() []string {
	var list []string
	for _, name := range slices.Sorted(maps.Keys(s.env)) {
		list = append(list, name+"="+s.env[name])
	}
	return list
}

// Enter puts the sandbox's variables in the place of the test process's own, for
// tests that call packages directly. Such a test cannot be parallel.
func (s *Sandbox) Enter() {
	// The others may hold secrets or lead to a credential store, which hookbelt would read.
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if name != "" && !strings.HasPrefix(name, "HOOKBELT_") {
			s.t.Setenv(name, "")
			_ = os.Unsetenv(name) // Setenv has arranged to bring it back
		}
	}
	for name, value := range s.env {
		s.t.Setenv(name, value)
	}
}

// Path resolves a name against the project. An absolute name stays as it is.
func (s *Sandbox) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.Project, name)
}

// Write saves a file, with its folders, and returns its path. A file that
// starts with "#!" is executable.
func (s *Sandbox) Write(name, text string) string {
	s.t.Helper()
	mode := os.FileMode(0o644)
	if strings.HasPrefix(text, "#!") {
		mode = 0o755
	}
	path := s.Path(name)
	Must(s.t, os.MkdirAll(filepath.Dir(path), 0o755))
	Must(s.t, os.WriteFile(path, []byte(text), mode))
	return path
}

// Read returns a file's text.
func (s *Sandbox) Read(name string) string {
	s.t.Helper()
	text, err := os.ReadFile(s.Path(name))
	Must(s.t, err)
	return string(text)
}

// Exists reports whether there is anything at name.
func (s *Sandbox) Exists(name string) bool {
	_, err := os.Lstat(s.Path(name))
	return err == nil
}

// Git runs git in the project, and returns its output without the last newline.
func (s *Sandbox) Git(args ...string) string {
	s.t.Helper()
	Must(s.t, errGit)
	r := s.Exec(s.Command(gitPath, args...))
	if r.Code != 0 {
		s.t.Fatalf("git %q: %s", args, r)
	}
	return strings.TrimSuffix(r.Stdout, "\n")
}

// InitRepo makes the project a repository with one commit on main.
func (s *Sandbox) InitRepo(files map[string]string) {
	s.t.Helper()
	s.Git("init", "--quiet", "--initial-branch=main")
	s.Commit(files)
}

// Commit writes files and commits all that is not ignored.
func (s *Sandbox) Commit(files map[string]string) {
	s.t.Helper()
	for name, text := range files {
		s.Write(name, text)
	}
	s.Git("add", "--all")
	s.Git("commit", "--quiet", "--allow-empty", "--message=Save")
}
