package services

import (
	"iter"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// affords charges the call's budget for reading text, which a command can ask
// for any number of times.
func affords(c *command.Call, text string) bool {
	const bytesPerStep = 4
	return c.World.Spend(1 + len(text)/bytesPerStep)
}

// readAll yields the name and text of each local file that can be read.
func readAll(c *command.Call, targets ...effect.Target) iter.Seq2[string, string] {
	return func(yield func(name, text string) bool) {
		for _, t := range targets {
			if t.Machine != nil || t.Path == effect.StoredSecret || !effect.Known(t.Path) {
				continue
			}
			paths := []string{t.Path}
			if t.Glob {
				paths, _ = c.World.Expand(t)
			}
			for _, path := range paths {
				name := t.Shown
				if t.Glob || name == "" {
					name = path
				}
				text, ok := c.World.ReadFile(path)
				if !affords(c, text) || ok && !yield(name, text) {
					return
				}
			}
		}
	}
}

// texts yields what a word or a stream holds: the text itself, with no name,
// and then the files that fill its holes.
func texts(c *command.Call, text string, sources []effect.Target) iter.Seq2[string, string] {
	return func(yield func(name, text string) bool) {
		if affords(c, text) && yield("", text) && !effect.Known(text) {
			readAll(c, sources...)(yield)
		}
	}
}

// input yields standard input, as texts does.
func (r request) input() iter.Seq2[string, string] {
	if r.Stdin.File != nil {
		return readAll(r.Call, *r.Stdin.File)
	}
	return texts(r.Call, r.Stdin.Text, r.Stdin.Sources)
}

// scripts yields the code that a client is given as text or in files, or else
// on standard input.
func (r request) scripts(inline, files []command.Word) iter.Seq2[string, string] {
	if len(inline)+len(files) == 0 {
		return r.input()
	}
	return func(yield func(name, text string) bool) {
		for _, w := range inline {
			for name, text := range texts(r.Call, w.Text, w.Sources) {
				if !yield(name, text) {
					return
				}
			}
		}
		targets := make([]effect.Target, len(files))
		for i, w := range files {
			targets[i] = r.Target(w)
		}
		readAll(r.Call, targets...)(yield)
	}
}
