package snapshot

import (
	"slices"
	"strings"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/undo/store"
)

// While a command runs in Claude Code's sandbox, an empty read-only file stands at
// each missing path that the command may not create, such as .bashrc and .mcp.json.
// A look sees those if another command is running. They are nobody's work, and a
// restore must never make them.

// dropSandboxTraces takes out the changes that the sandbox itself has made.
func (l *Look) dropSandboxTraces() {
	for _, c := range l.Changes {
		if c.Before.Kind == store.File && isSandboxTrace(c.Path, c.Before) {
			c.Before = store.Version{}
		}
	}
	l.Changes = slices.DeleteFunc(l.Changes, func(c *Change) bool {
		return c.Before.Kind == store.Missing && (c.After.Kind == store.Missing || isSandboxTrace(c.Path, c.After))
	})
}

func isSandboxTrace(path string, v store.Version) bool {
	const readOnly = 0o444
	name := fspath.Base(path)
	inClaude := fspath.Base(fspath.Dir(path)) == ".claude"
	if v.Kind == store.Folder { // it makes these two, and leaves them
		return name == ".claude" || inClaude && name == ".cc-writes"
	}
	isPlaceholder := v.Kind == store.File && v.Size == 0 && v.Mode == readOnly && !v.Source.Committed()
	return isPlaceholder && (inClaude || strings.HasPrefix(name, "."))
}
