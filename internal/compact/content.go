package compact

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"hookbelt/internal/host/toolcall"
	"hookbelt/internal/sys/termtext"
)

// All text is redacted here, before any of it is cut.

// Lengths in characters of a long text's short form, and of an entry in a list.
const (
	longExcerpt  = 1800
	shortExcerpt = 400
	entryLength  = 400
)

func (b *brief) addPinned(text string, files []file) {
	if text != "" {
		b.addText(pinnedText, "", text, longExcerpt)
	}
	b.addFiles(pinnedFiles, files)
}

// addFiles offers each file whole, or else by name: half a set of rules misleads.
func (b *brief) addFiles(k kind, files []file) {
	for _, f := range files {
		name := b.entry(f.name)
		it := item{kind: k, short: "\n[" + name + "] Too long to repeat here; read it."}
		if it.full = it.short; f.text != "" {
			it.full = "\n[" + name + "]\n" + b.secrets.Redact(f.text)
		}
		b.items = append(b.items, it)
	}
}

func (b *brief) addRequests(r *requests) {
	r.trim()
	b.lacks[laterRequests] = r.lost
	current := r.current()
	for i, q := range r.list {
		switch {
		case current == 0 && i == 0:
			b.addText(currentRequest, "[first and current request] ", q.text, longExcerpt)
		case i == current:
			b.addText(currentRequest, "[current request] ", q.text, longExcerpt)
		case i == 0 && !q.reply:
			b.addText(firstRequest, "[first request] ", q.text, longExcerpt)
		case q.reply:
			b.addText(standingRules, "[reply] ", q.text, shortExcerpt)
		case q.rule:
			b.addText(standingRules, "[later] ", q.text, longExcerpt)
		default:
			b.addText(laterRequests, "[later] ", q.text, shortExcerpt)
		}
	}
}

// addText offers a text whole or, if it is far longer than an excerpt, as one.
func (b *brief) addText(k kind, label, text string, excerptLength int) {
	text = b.secrets.Redact(text)
	it := item{kind: k, full: "\n" + label + text}
	essential := k <= firstRequest
	if size(text) > excerptLength && (essential || size(text) > longExcerpt) {
		it.short = "\n" + label + excerpt(text, excerptLength)
	}
	b.items = append(b.items, it)
}

func (b *brief) addWork(w *work, p *project) {
	for _, t := range slices.DeleteFunc(w.tasks, toolcall.Task.Closed) {
		id := ""
		if t.ID != "" {
			id = "#" + t.ID + " "
		}
		b.addEntry(openTasks, id+"("+strings.ReplaceAll(t.Status, "_", " ")+") "+t.Subject)
	}
	for _, path := range latest(w.edited) {
		name, _ := p.name(path)
		b.addEntry(editedFiles, name)
	}
	for _, commit := range latest(w.commits) {
		b.addEntry(commitsMade, commit)
	}
	if w.failure.command != "" {
		command := b.secrets.RedactCommand(w.failure.command, w.failure.powerShell).Text
		label := ""
		if w.failure.exitCode != 0 {
			label = fmt.Sprintf("[exit code %d] ", w.failure.exitCode)
		}
		b.items = append(b.items, item{kind: lastFailure, full: label + excerpt(command, entryLength)})
	}
}

func (b *brief) addEntry(k kind, text string) {
	b.items = append(b.items, item{kind: k, full: "- " + b.entry(text)})
}

// entry is one line, so that a name cannot pose as a heading or a request.
func (b *brief) entry(text string) string {
	return termtext.Cut(termtext.Line(b.secrets.Redact(text)), entryLength)
}

// excerpt shortens a text to about n characters. It keeps both ends, since the
// request often follows a pasted log.
func excerpt(text string, n int) string {
	if size(text) <= n {
		return text
	}
	head, tail := 0, len(text)
	for room := n * 2 / 3; room > 0; {
		r, width := utf8.DecodeRuneInString(text[head:])
		head, room = head+width, room-utf16.RuneLen(r)
	}
	for room := n / 3; room > 0 && tail > head; {
		r, width := utf8.DecodeLastRuneInString(text[:tail])
		tail, room = tail-width, room-utf16.RuneLen(r)
	}
	// Cut between words, where the script has them.
	const longestWord = 40
	if i := strings.LastIndexAny(text[:head], " \n"); i > 0 && head-i < longestWord {
		head = i
	}
	if i := strings.IndexAny(text[tail:], " \n"); i >= 0 && i < longestWord {
		tail += i + 1
	}
	return text[:head] + " [… middle left out …] " + text[tail:]
}
