package compact

import (
	"strings"

	"hookbelt/internal/sys/wordlist"
)

// soundsLikeRule picks the messages that set or lift a rule, which outlast
// newer ones when room is short. A wrong guess changes only that order.
func soundsLikeRule(text string) bool {
	const longest = 600
	if len(text) > longest {
		return false
	}
	previous := ""
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' }) {
		switch word {
		case "always", "never", "dont", "must", "only", "avoid", "prefer", "remember", "rule", "important",
			"stop", "use", "instead", "actually", "forget",
			"immer", "niemals", "toujours", "jamais", "siempre", "sempre", "nunca":
			return true
		}
		switch previous + " " + word {
		case "don t", "do not", "now on", "going forward", "make sure", "no longer":
			return true
		}
		previous = word
	}
	// The cues of other scripts, some of which put no spaces between words.
	return wordlist.ContainsAny(text, "сегда", "икогда", "항상", "절대", "不要", "必须", "总是", "禁止", "必ず", "ないで")
}
