package format

import (
	"path/filepath"

	"hookbelt/internal/format/pending"
	"hookbelt/internal/host/hook"
	"hookbelt/internal/host/toolcall"
)

// change is a file that a call may have written.
type change struct {
	path string
	// earlier yields the file's text before the call, given its text now. That
	// is "" for a new file, and false if it cannot be known.
	earlier func(now string) (string, bool)
}

func changesOf(in *hook.Input) ([]change, error) {
	call, err := in.Call()
	switch {
	case call.RunsCommand():
		return shellChanges(in), nil
	case call.Kind != toolcall.Write && call.Kind != toolcall.Edit || in.Ending() != hook.Succeeded:
		return nil, nil
	case err != nil:
		return nil, err
	}
	path := call.Path
	if !filepath.IsAbs(path) {
		path = filepath.Join(in.Cwd, path)
	}
	// The response, which can be large, is decoded only if there is a formatter.
	earlier := func(now string) (string, bool) { return call.EarlierText(in.ToolResponse, now) }
	return []change{{path, earlier}}, nil
}

func shellChanges(in *hook.Input) []change {
	files := pending.Take(in.SessionID, in.ToolUseID)
	if ending := in.Ending(); ending == hook.Interrupted || ending == hook.InBackground {
		return nil // the files may be half written
	}
	changes := make([]change, len(files))
	for i, f := range files {
		changes[i] = change{f.Path, func(string) (string, bool) { return f.Text, true }}
	}
	return changes
}
