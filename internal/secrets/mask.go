package secrets

import (
	"errors"
	"io"
	"os"
	"strings"

	"hookbelt/internal/secrets/redact"
	"hookbelt/internal/sys/wordlist"
)

const (
	namedMask = "[redacted:"
	// tinyMask is for where redact.Mask does not fit. It takes three bytes, and
	// unlike any three of ASCII it occurs in no source code.
	tinyMask = "\u2055"
	padding  = "*"
)

// Mask replaces each match with a mask such as [redacted:API_KEY].
func (k *Known) Mask(text string) (masked string, found int) {
	matches := k.Find(text)
	return replace(text, matches, maskOf), len(matches)
}

func maskOf(name string) string {
	if name == "" {
		return redact.Mask
	}
	return namedMask + name + "]"
}

func replace(text string, matches []Match, mask func(name string) string) string {
	if len(matches) == 0 {
		return text
	}
	var b strings.Builder
	b.Grow(len(text))
	done := 0
	for _, m := range matches {
		b.WriteString(text[done:m.From])
		b.WriteString(mask(m.Name))
		done = m.To
	}
	b.WriteString(text[done:])
	return b.String()
}

// paddedMask is the most telling mask that has exactly this length.
func paddedMask(name string, length int) string {
	for _, mask := range [...]string{maskOf(name), redact.Mask, tinyMask} {
		if len(mask) <= length {
			return mask + strings.Repeat(padding, length-len(mask))
		}
	}
	return strings.Repeat(padding, length) // the tail of a secret of several lines
}

// HoldsMask reports whether a text has a mask that Mask or MaskFile could have written.
func HoldsMask(text string) bool {
	return wordlist.ContainsAny(text, redact.Mask, namedMask, tinyMask)
}

// MaskFile is Mask for a file of any size. It works in place, and keeps the length.
func (k *Known) MaskFile(f *os.File) (found int, err error) {
	const step, margin = 1 << 20, 64 << 10
	return k.maskInSteps(f, step, margin)
}

// maskInSteps searches each step with a margin on both sides, so that it sees a
// secret that lies across a boundary, and the name before one, whole.
func (k *Known) maskInSteps(f *os.File, step, margin int) (found int, err error) {
	info, err := f.Stat()
	if err != nil || info.Size() < shortestSecret {
		return 0, err
	}
	defer k.use()()
	const longestEscape = len(`\u0000`)
	for i := range k.needles {
		margin = max(margin, longestEscape*len(k.needles[i].text))
	}

	// The window keeps the bytes as they were, since a mask would hide what overlaps it.
	window := make([]byte, 0, min(int64(step+2*margin), info.Size()+1))
	var start, masked int64 // where the window starts, and where the last mask ends
	for {
		n, err := f.ReadAt(window[len(window):cap(window)], start+int64(len(window)))
		window = window[:len(window)+n]
		atEnd := errors.Is(err, io.EOF) || start+int64(len(window)) > info.Size() // what is added later is for a later call
		if err != nil && !atEnd {
			return found, err
		}
		for _, m := range k.find(string(window)) {
			from, to := max(start+int64(m.From), masked), start+int64(m.To)
			isSettled := start > 0 && m.To <= margin
			if from >= to || isSettled || !atEnd && m.From >= len(window)-margin {
				continue
			}
			if _, err := f.WriteAt([]byte(paddedMask(m.Name, int(to-from))), from); err != nil {
				return found, err
			}
			masked = to
			found++
		}
		if atEnd {
			return found, nil
		}
		start += int64(step)
		window = window[:copy(window, window[step:])]
	}
}
