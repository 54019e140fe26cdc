// Package compact gives the model back what a compaction drops: the user's own
// words, the state of the work, and the instructions that apply to it.
//
// It keeps no state and calls no model. The transcript still holds the whole
// session after any number of compactions, so each time it is read afresh, in
// one pass and in bounded memory.
package compact

import (
	"errors"

	"hookbelt/internal/config"
	"hookbelt/internal/host/hook"
	"hookbelt/internal/host/transcript"
)

// Restore answers the SessionStart that follows a compaction. What cannot be
// read is reported as an error beside all that could.
func Restore(in *hook.Input) (hook.Output, error) {
	if in.Event != hook.SessionStart || in.Source != hook.Compaction {
		return hook.Output{}, nil
	}
	settings := config.Load(in.Project())
	project := openProject(in.Project(), settings)
	pinned, pinErr := project.pinned(settings.Context.Files)

	var s session
	var readErr error
	if in.AgentID == "" { // the user's requests are no instructions to a subagent
		readErr = transcript.Read(in.TranscriptPath, s.add)
	}

	b := brief{secrets: in.Secrets}
	b.addPinned(settings.Context.Text, pinned)
	b.addRequests(&s.requests)
	b.addWork(&s.work, project)
	b.addFiles(folderRules, project.instructions(s.work.edited, s.justLoaded))

	err := errors.Join(settings.Err(), pinErr, readErr)
	if text := b.fit(hook.MaxContext); text != "" {
		return hook.Context(in.Event, text), err
	}
	return hook.Output{}, err
}
