package cli

import (
	"strings"

	"hookbelt/internal/host/hook"
	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/undo"
)

// answerSlashCommand runs /hookbelt:undo. It is a hook, and no shell line in the
// command's file, because Claude Code pastes what the user types into such a
// line unquoted.
func answerSlashCommand(in *hook.Input) (hook.Output, error) {
	words := typedWords(in.Prompt)
	if in.Event != hook.UserPromptExpansion || len(words) == 0 || words[0] != "/hookbelt:undo" {
		return hook.Output{}, nil
	}
	var out strings.Builder
	out.WriteString("Output of hookbelt undo:\n")
	command := Command{Name: "undo", Args: undoArgs, Summary: undoSummary, Setup: (&undoRun{Options: undo.Options{Session: in.SessionID}}).setUp}
	command.Run(&Env{Stdout: &out, Stderr: &out, Cwd: in.Cwd}, words[1:])
	return hook.Context(in.Event, termtext.Cut(out.String(), hook.MaxContext)), nil
}

// typedWords splits text at white space, except in a word that is in quotes.
// Nothing else has a meaning, so any file name can be typed as it is.
func typedWords(text string) (words []string) {
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		word, rest, closed := strings.Cut(text[1:], text[:1])
		if !closed || text[0] != '"' && text[0] != '\'' {
			word = strings.Fields(text)[0]
			rest = text[len(word):]
		}
		words, text = append(words, word), rest
	}
	return words
}
