package compact

import (
	"unicode/utf8"
)

// soundsLikeRule picks the messages that set or lift a rule, which outlast
// newer ones when room is short. A wrong guess changes only that order.
//
// It sees every prompt of a transcript, so it makes one pass and allocates nothing.
func soundsLikeRule(text string) bool {
	const longest = 600
	if len(text) > longest {
		return false
	}
	var small [longest + 1]byte
	var previous []byte
	start, bits := 0, byte(0)
	for i := range copy(small[:], text) + 1 {
		if c := small[i] | 0x20; c-'a' < 26 {
			small[i] = c
			continue
		}
		if word := small[start:i]; len(word) > 0 {
			if isRuleCue(previous, word) {
				return true
			}
			previous = word
		}
		start, bits = i+1, bits|small[i]
	}
	return bits >= utf8.RuneSelf && containsAny(text, otherCues[:]...)
}

// otherCues are those of other scripts, some of which put no spaces between words.
var otherCues = [...]string{"сегда", "икогда", "항상", "절대", "不要", "必须", "总是", "禁止", "必ず", "ないで"}

func isRuleCue(previous, word []byte) bool {
	switch string(word) {
	case "always", "never", "dont", "must", "only", "avoid", "prefer", "remember", "rule", "important",
		"stop", "use", "instead", "actually", "forget",
		"immer", "niemals", "toujours", "jamais", "siempre", "sempre", "nunca":
		return true
	case "t":
		return string(previous) == "don"
	case "not":
		return string(previous) == "do"
	case "on":
		return string(previous) == "now"
	case "forward":
		return string(previous) == "going"
	case "sure":
		return string(previous) == "make"
	case "longer":
		return string(previous) == "no"
	}
	return false
}
