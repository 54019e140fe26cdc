package after

import (
	"slices"

	"hookbelt/internal/audit"
	"hookbelt/internal/audit/recorder"
	"hookbelt/internal/config"
	"hookbelt/internal/host/hook"
	"hookbelt/internal/undo/net"
	"hookbelt/internal/undo/store"
)

// log records the call with what the earlier steps have seen and done.
func (p *pipeline) log(in *hook.Input) (hook.Output, error) {
	effects := audit.Effects{Formatted: p.formatted}
	// With undo off, the look has taken in only the formatter's files, and nothing is kept.
	if p.call != nil && len(p.call.Changes) > 0 && config.Undo.On() {
		effects.Undo = p.call.ID
		effects.Files = changedFiles(p.call.Changes)
	}
	return recorder.AfterCall(in, effects)
}

// changedFiles leaves out folders and the things of git's, and puts the weightiest first.
func changedFiles(changes []store.Change) []audit.FileChange {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c store.Change) bool {
		return c.Kind() != store.File && c.Kind() != store.Symlink
	})
	slices.SortStableFunc(changes, net.ByWeight)
	files := make([]audit.FileChange, len(changes))
	for i, c := range changes {
		files[i] = audit.FileChange{Path: c.Path, Change: net.Verb(c)}
	}
	return files
}
