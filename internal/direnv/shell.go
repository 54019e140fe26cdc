package direnv

import (
	_ "embed"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"hookbelt/internal/sys/files"
)

var (
	//go:embed functions.sh
	commonFunctions string
	//go:embed functions.bash
	bashFunctions string
	//go:embed functions.zsh
	zshFunctions string
)

// liveLine is the whole of CLAUDE_ENV_FILE. It holds no values, and does nothing
// once the program or direnv is gone.
//
// The file outlives Claude Code's process, pid. A later one that resumes the
// session without the plugin must not obey it.
func liveLine(self, functionsFile, pid string) string {
	functions := quotePath(functionsFile) + `"${ZSH_VERSION:+.zsh}"`
	test := "[ -x " + quotePath(self) + " ] && [ -r " + functions + " ] && command -v direnv >/dev/null 2>&1"
	if pid != "" {
		test += ` && { [ -z "${CLAUDE_PID-}" ] || [ "$CLAUDE_PID" = ` + quote(pid) + " ]; }"
	}
	return "if " + test + "; then . " + functions + "; fi\n"
}

// writeFunctions saves the code that keeps a shell up to date throughout its
// command: bash's at path, and zsh's at path.zsh.
func writeFunctions(path, self, cacheDir string) error {
	common := fmt.Sprintf("__hookbelt_program=%s __hookbelt_cache=%s\n%s", quotePath(self), quotePath(cacheDir), commonFunctions)
	const begin = "__hookbelt_begin\n"
	if err := files.Write(path, []byte(common+bashFunctions+begin)); err != nil {
		return err
	}
	return files.Write(path+".zsh", []byte(common+zshFunctions+begin))
}

// script is the shell code that carries out an update.
func (u *update) script() string {
	if u == nil {
		return ""
	}
	var b strings.Builder
	b.WriteString("{\n")
	for _, name := range slices.Sorted(maps.Keys(u.changes)) {
		b.WriteString(assignment(name, u.changes[name], runtime.GOOS == "windows"))
	}
	// Errors and traces would both show values.
	b.WriteString("__hookbelt_loaded=" + quote(u.loaded) + "\n} 2>/dev/null\n")
	return b.String()
}

func assignment(name string, value *string, gitBash bool) string {
	switch {
	case !isIdentifier(name): // such as ProgramFiles(x86)
		return ""
	case gitBash && strings.EqualFold(name, "PATH"):
		if value == nil { // only another spelling of it has gone
			return ""
		}
		// Git Bash converts PATH for a native program, but not back.
		return `__hookbelt_set PATH "$(/usr/bin/cygpath -up ` + quote(*value) + ")\"\n"
	case value == nil:
		return "__hookbelt_unset " + name + "\n"
	}
	return "__hookbelt_set " + name + " " + quote(*value) + "\n"
}

func isIdentifier(name string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"
	return name != "" && strings.Trim(name, allowed) == "" && !unicode.IsDigit(rune(name[0]))
}

func quote(text string) string {
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// quotePath uses forward slashes, which Git Bash takes as well as Windows does.
func quotePath(path string) string { return quote(filepath.ToSlash(path)) }
