package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
)

const internal = "hookbelt/internal/"

// sources parses the product's files, by their paths below internal/.
func sources(t *testing.T) map[string]*ast.File {
	t.Helper()
	root := filepath.Join(hooktest.Source(t).Root, "internal")
	files := map[string]*ast.File{}
	hooktest.Must(t, fs.WalkDir(os.DirFS(root), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || within(path, "dev") {
			return err
		}
		files[path], err = parser.ParseFile(token.NewFileSet(), filepath.Join(root, path), nil, 0)
		return err
	}))
	return files
}

func within(path string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(f string) bool { return path == f || strings.HasPrefix(path, f+"/") })
}

func TestInternalIsShort(t *testing.T) {
	entries, err := os.ReadDir(filepath.Join(hooktest.Source(t).Root, "internal"))
	if err != nil || len(entries) > 15 {
		t.Errorf("internal/ has %d entries (%v); put a new package inside the part that it belongs to", len(entries), err)
	}
}

// broken names the rule that a file breaks by an import, or is "".
func broken(file, imported string) string {
	own, isOwn := strings.CutPrefix(imported, internal)
	doesIO := within(imported, "os", "io", "net", "syscall", "path/filepath", "golang.org/x/sys") ||
		isOwn && within(own, "sys/git", "sys/state", "sys/detach", "sys/files", "guard/facts", "undo")
	switch {
	case within(file, "guard/policy") && doesIO:
		return "the policy does no I/O"
	case !isOwn:
		return ""
	case within(own, "dev"):
		return "the product does not import its test kits"
	case within(file, "sys") && !within(own, "sys"):
		return "sys imports only itself"
	case within(file, "guard/lang") && within(own, "guard/programs"):
		return "a language does not import the programs"
	case within(own, "guard") && !within(file, "guard", "cli", "host/before"):
		// This covers every package that format, audit and compact import, too.
		return "only the command line and the process before a call import the guard"
	}
	return ""
}

func TestImports(t *testing.T) {
	for path, file := range sources(t) {
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if rule := broken(path, imported); rule != "" {
				t.Errorf("%s imports %s, but %s", path, imported, rule)
			}
		}
	}
}

// hostWords are names of Claude Code's that mean nothing else.
var hostWords = strings.Fields(`
	Bash Monitor MultiEdit NotebookEdit Grep Glob ExitPlanMode AskUserQuestion TodoWrite TaskCreate TaskUpdate WebFetch
	PreToolUse PostToolUse PostToolUseFailure SessionStart SessionEnd UserPromptSubmit ConfigChange PermissionRequest
	tool_name tool_input tool_response tool_use tool_use_id tool_result hook_event_name file_path notebook_path
	old_string new_string originalFile subagent_type isSidechain promptSource toolUseResult permission_prompt idle_prompt`)

func TestOnlyHostKnowsClaudeCodesNames(t *testing.T) {
	for path, file := range sources(t) {
		if within(path, "host") {
			continue
		}
		ast.Inspect(file, func(n ast.Node) bool {
			literal, ok := n.(*ast.BasicLit)
			if !ok || literal.Kind != token.STRING {
				return true
			}
			text, _ := strconv.Unquote(literal.Value)
			name := strings.TrimSuffix(strings.Trim(strings.TrimPrefix(text, "json:"), `"`), ",omitempty")
			if slices.Contains(hostWords, name) {
				t.Errorf("%s has the text %s, which belongs in internal/host", path, literal.Value)
			}
			return true
		})
	}
}
