package undoview

import (
	"strings"

	"hookbelt/internal/protect"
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
// A line inside a value in quotes sets none, even if it looks so, as the last line of a key does.
func noteNames(text string, names map[string]string) {
	openQuote := ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if openQuote != "" {
			if hasQuote(line, openQuote) {
				openQuote = ""
			}
			continue
		}
		name, value, _ := strings.Cut(line, "=")
		value = strings.TrimSpace(value)
		if value == "" || value[0] == '=' || !isVariable(strings.TrimSpace(strings.TrimPrefix(name, "export "))) {
			continue
		}
		names[line] = name + "="
		if quote := value[:1]; strings.ContainsAny(quote, "\"'`") && !hasQuote(value[1:], quote) {
			openQuote = quote
		}
	}
}

// hasQuote reports whether a text has a quote that no backslash escapes.
func hasQuote(text, quote string) bool {
	return strings.Count(text, quote) > strings.Count(text, `\`+quote)
}

func isVariable(name string) bool {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"
	return name != "" && strings.Trim(name, letters) == ""
}
