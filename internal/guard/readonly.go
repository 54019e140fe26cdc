package guard

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/programs"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/git"
)

func (s *session) OnlyReads(c *command.Call) bool {
	return programs.OnlyReads(c) && !s.mayBeProjects(c)
}

// mayBeProjects reports whether PATH could lead from a program's name to a file
// of the project's, which may do anything.
func (s *session) mayBeProjects(c *command.Call) bool {
	path := s.Variable(c.LoadedIn, "PATH").Value.Text
	project := s.place(s.Project)
	for _, entry := range filepath.SplitList(path) {
		dir := c.Path(command.Lit(entry + "/."))
		if entry == "" {
			dir = c.Dir
		}
		if !effect.Known(dir) || strings.HasPrefix(entry, "~") {
			return true
		}
		file := fspath.Child(dir, c.Program())
		if os.PathSeparator == '\\' && !exists(file) {
			file += ".exe"
		}
		info, err := os.Stat(file)
		if err != nil {
			continue
		}
		if !fspath.IsAbs(entry) || fspath.Within(project, s.Physical(dir)) || fspath.Within(project, s.Physical(file)) {
			return true
		}
		if info.Mode().IsRegular() && info.Mode()&0o001 != 0 { // the search ends here
			return false
		}
	}
	return path == "" // the shell's default may hold "."
}

// gitVariables send git to another repository or config, or make it run or write something.
const gitVariables = "GIT_DIR GIT_COMMON_DIR GIT_WORK_TREE GIT_CONFIG_COUNT GIT_CONFIG_PARAMETERS GIT_EXTERNAL_DIFF GIT_TRACE"

// configRuns are the parts of a config's text, in lower case, that can make git
// run a program, fetch, or read a config that is not looked at here.
const configRuns = "fsmonitor [filter textconv external [diff hookspath [hook [include [gpg pager promisor partialclone " +
	"worktreeconfig [submodule"

func (s *session) PlainGit(dir string) bool {
	isSet := func(name string) bool {
		_, set := s.Getenv(name)
		return set
	}
	if !effect.Known(dir) || slices.ContainsFunc(strings.Fields(gitVariables), isSet) {
		return false
	}
	root := s.Physical(dir)
	for !exists(root + "/.git") {
		if exists(root + "/HEAD") { // a bare repository
			return false
		}
		if root == fspath.Dir(root) {
			return true
		}
		root = fspath.Dir(root)
	}
	common := git.CommonDir(root)
	config, err := files.ReadText(common+"/config", 1<<20)
	if err != nil || exists(common+"/hooks/post-index-change") || exists(root+"/.gitmodules") {
		return false
	}
	config = strings.ToLower(config)
	return !slices.ContainsFunc(strings.Fields(configRuns), func(part string) bool { return strings.Contains(config, part) })
}

// exists errs towards true.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
