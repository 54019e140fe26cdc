package undoview

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"hookbelt/internal/config"
	"hookbelt/internal/protect"
	"hookbelt/internal/secrets"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/state"
	"hookbelt/internal/sys/terminal"
	"hookbelt/internal/sys/termtext"
	"hookbelt/internal/undo"
	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/store"
)

// largestCompared is the size above which a file is only named.
const largestCompared = 1 << 20

// difference is how a step would change its thing.
type difference struct {
	// notes say what the hunks cannot, such as that a file is binary.
	notes []string
	// hunks are those of a unified diff from the present text to the restored one, without secrets.
	hunks string
}

// Diff prints how each step would change what is there now.
func (v *View) Diff(ctx context.Context, r *Result) {
	d := v.newDiffer()
	defer d.reader.Close()
	for _, s := range namedSteps(r.Steps) {
		name := v.name(s.Change)
		before, after := "now", "from "+termtext.Line(s.Entry.ID)
		if s.Now.Kind == store.Missing {
			before = "gone"
		}
		if s.Removes() {
			after = "removed"
		}
		v.line(terminal.Bold, "--- %s (%s)", name, before)
		v.line(terminal.Bold, "+++ %s (%s)", name, after)
		if !s.Due() || s.Shared {
			v.line(terminal.Yellow, "# %s%s", name, remark(s))
		}
		found := d.compare(ctx, s)
		for _, note := range found.notes {
			v.line(terminal.Dim, "# %s", termtext.Line(note))
		}
		v.hunks(found.hunks)
	}
	if len(r.Steps) == 0 {
		v.Say("Nothing differs.")
	}
}

func (v *View) hunks(text string) {
	styles := map[byte]terminal.Style{'@': terminal.Cyan, '-': terminal.Red, '+': terminal.Green}
	for line := range strings.Lines(text) {
		cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t") // a tab is harmless
		for i, cell := range cells {
			cells[i] = termtext.Line(cell)
		}
		v.line(styles[line[0]], "%s", strings.Join(cells, "\t"))
	}
}

type differ struct {
	reader  *store.Reader
	paths   *protect.Set
	secrets *secrets.Known
}

func (v *View) newDiffer() *differ {
	project := v.history.Net.Project
	home, _ := os.UserHomeDir()
	places := protect.Places{Project: project, Home: config.RealPath(home), Config: config.RealPath(state.ConfigDir())}
	settings := config.Load(v.history.Here)
	known := secrets.Learn(secrets.Scope{Project: project, Settings: settings})
	return &differ{reader: v.history.Reader(), paths: protect.New(places, settings.Guard), secrets: known}
}

func (d *differ) compare(ctx context.Context, s *undo.Step) (found difference) {
	note := func(format string, args ...any) { found.notes = append(found.notes, fmt.Sprintf(format, args...)) }
	now, then := s.Now, s.Before
	if now.Kind != store.Missing && !hasText(now) {
		note("it is now %s", describe(now))
	}
	if then.Kind != store.Missing && !hasText(then) {
		note("it was %s", describe(then))
	}
	if hasText(now) && hasText(then) && now.Mode != then.Mode {
		note("its mode is %o, and was %o", now.Mode, then.Mode)
	}
	if !hasText(now) && !hasText(then) || now.SameContent(then) || s.Err != nil {
		return found
	}

	sizes := termtext.Size(textSize(now)) + " now, " + termtext.Size(textSize(then)) + " before"
	if max(textSize(now), textSize(then)) > largestCompared {
		note("too big to show: %s", sizes)
		return found
	}
	present, errPresent := d.present(ctx, s)
	restored, errRestored := d.kept(ctx, then, s.GitDir)
	class := d.paths.Class(s.Path)
	switch {
	case errPresent != nil || errRestored != nil:
		note("it cannot be compared: %v", errors.Join(errPresent, errRestored))
	case strings.Contains(present, "\x00") || strings.Contains(restored, "\x00"):
		note("binary: %s", sizes)
	case class.Has(protect.EnvFile):
		found.hunks = withoutValues(hunksOf(present, restored), present, restored)
	case isSecret(class, s.Path, present, restored):
		note("a secret file, whose text is not shown: %s", sizes)
	default:
		// Each text is masked whole, since a hunk may hold only the middle of a key.
		found.hunks = hunksOf(d.secrets.Redact(present), d.secrets.Redact(restored))
		if found.hunks == "" && present != restored {
			note("only secrets differ")
		}
	}
	return found
}

func hasText(v store.Version) bool { return v.Kind == store.File || v.Kind == store.Staged }

func textSize(v store.Version) int64 {
	if !hasText(v) {
		return 0
	}
	return v.Size
}

// describe completes "it is" for a version that has no text.
func describe(v store.Version) string {
	switch v.Kind {
	case store.Symlink:
		return "a link to " + v.Text
	case store.Folder:
		return "a folder"
	case store.Ref, store.Repository:
		return "at the commit " + v.Blob[:min(len(v.Blob), 12)]
	default:
		return "a pipe, a socket or a device"
	}
}

// present is the text that is at a step's path now, or in the index.
func (d *differ) present(ctx context.Context, s *undo.Step) (string, error) {
	if s.Now.Kind == store.Staged {
		return d.kept(ctx, store.Version{Kind: store.Staged, Source: store.InGit, Blob: s.Now.Blob}, s.GitDir)
	}
	if s.Now.Kind != store.File {
		return "", nil
	}
	f, _, err := files.Open(s.Path)
	if err != nil {
		return "", disk.Cause(err)
	}
	defer func() { _ = f.Close() }()
	text, err := io.ReadAll(io.LimitReader(f, largestCompared))
	return string(text), err
}

func (d *differ) kept(ctx context.Context, v store.Version, gitDir string) (string, error) {
	if !hasText(v) {
		return "", nil
	}
	text, err := d.reader.Bytes(ctx, v, gitDir)
	return string(text), err
}

// hunksOf is a unified diff without its two lines of names. It shows the CR of a
// line end only if the texts differ in that.
func hunksOf(from, to string) string {
	allCRLF := func(text string) bool { return strings.Count(text, "\r\n") == strings.Count(text, "\n") }
	if allCRLF(from) && allCRLF(to) {
		from = strings.ReplaceAll(from, "\r\n", "\n")
		to = strings.ReplaceAll(to, "\r\n", "\n")
	}
	return strings.TrimPrefix(udiff.Unified("a", "b", from, to), "--- a\n+++ b\n")
}
