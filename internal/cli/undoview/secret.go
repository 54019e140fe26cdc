package undoview

import (
	"strings"

	"hookbelt/internal/protect"
	"hookbelt/internal/secrets/envfile"
	"hookbelt/internal/secrets/redact"
	"hookbelt/internal/sys/fspath"
)

// isSecret reports whether nothing of a file's text may be shown.
func isSecret(class protect.Class, path string, texts ...string) bool {
	for _, text := range texts {
		if class.Has(protect.Suspect) && protect.HoldsSecret(fspath.Base(path), text) {
			return true
		}
	}
	return class.Secret() || class.Has(protect.Hinted|protect.Store)
}

// withoutValues leaves only the names of variables in the hunks of an env file's texts.
func withoutValues(hunks string, texts ...string) string {
	names := map[string]string{}
	for _, text := range texts {
		noteNames(text, names)
	}
	var out strings.Builder
	for line := range strings.Lines(hunks) {
		sign, text := line[:1], strings.TrimSpace(line[1:])
		switch {
		case sign == "@" || sign == `\`: // the diff's own lines
			out.WriteString(line)
		case text == "":
			out.WriteString(sign + "\n")
		default:
			out.WriteString(sign + names[text] + redact.Mask + "\n")
		}
	}
	return out.String()
}

// noteNames maps each line that sets a variable to its start, such as "export KEY=".
func noteNames(text string, names map[string]string) {
	for _, e := range envfile.Parse(text) {
		start := strings.LastIndexByte(text[:e.At], '\n') + 1
		line, _, _ := strings.Cut(text[start:], "\n")
		name, _, assigns := strings.Cut(text[start:e.At], "=")
		// The last line of a key may look like an assignment of nothing.
		if e.Name != "" && !e.Comment && assigns && strings.Trim(e.Raw, "=") != "" {
			names[strings.TrimSpace(line)] = strings.TrimLeft(name, " \t") + "="
		}
	}
}
