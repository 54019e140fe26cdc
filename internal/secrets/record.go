package secrets

import (
	"slices"
	"strings"

	"hookbelt/internal/config"
	"hookbelt/internal/secrets/outline"
	"hookbelt/internal/secrets/redact"
)

// Redact makes a text fit to be kept or passed on by hookbelt itself: in the log,
// an alert, a stop or a notice. Call it before cutting or escaping the text, since
// half a secret is no longer recognised.
//
// Unlike Mask it also takes out what only looks secret by its place, as the word
// after --password does. That is all it takes out if k is nil or masking is off.
func (k *Known) Redact(text string) string {
	var matches []Match
	if k != nil && config.MaskSecrets.On() {
		matches = k.Find(text)
	}
	for _, s := range redact.Find(text) {
		matches = append(matches, Match{From: s.From, To: s.To})
	}
	return replace(text, merged(matches), func(string) string { return redact.Mask })
}

// RedactCommand is Redact for a command line. It also drops the text that the line
// only carries, such as a here-document, which may hold secrets that no file has yet.
func (k *Known) RedactCommand(line string, powerShell bool) outline.Outline {
	o := outline.Of(line, powerShell)
	o.Text = k.Redact(o.Text)
	o.Programs = slices.DeleteFunc(o.Programs, func(name string) bool { return !strings.Contains(o.Text, name) })
	return o
}
