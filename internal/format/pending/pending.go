// Package pending carries the earlier text of files from before a call to the
// formatter after it. The payload that follows a shell command has neither the
// files that it wrote nor the folder that it started in.
//
// A note lasts for one call and is never read by another release.
package pending

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"hookbelt/internal/config"
	"hookbelt/internal/format/fmttool"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/state"
)

// Limits of one note. Files past them are not formatted.
const (
	maxFiles = 32
	maxBytes = 8 << 20
	// patience bounds the time spent asking git, which holds up the call.
	patience = time.Second
)

// File is a file as it was before a call.
type File struct {
	// Path is absolute, with symlinks resolved.
	Path string `json:"path"`
	// Text is "" if the file did not exist.
	Text string `json:"text,omitempty"`
}

// Note records the present text of the files that a call is about to write,
// for those that would be formatted. It keeps no copy of a secret or of a file
// that git ignores. If it fails, the files are merely left unformatted.
func Note(session, toolUseID, project string, paths []string) {
	if len(paths) == 0 || toolUseID == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	settings := config.Load(project)
	p := fmttool.Open(project, settings.Format)
	var noted []File
	size := 0
	for _, given := range paths {
		if len(noted) == maxFiles || ctx.Err() != nil {
			break
		}
		path := files.RealPath(given)
		if !p.MayFormat(path) || slices.ContainsFunc(noted, func(f File) bool { return f.Path == path }) {
			continue
		}
		if text, ok := earlierText(ctx, p, settings.Guard, path); ok && size+len(text) <= maxBytes {
			noted, size = append(noted, File{path, text}), size+len(text)
		}
	}
	put(session, toolUseID, noted)
}

func earlierText(ctx context.Context, p *fmttool.Project, guard config.Guard, path string) (string, bool) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return "", true // even without a config, which the same call may write
	}
	if c := p.Choose(path); c == nil || c.Idle() || isSecret(p.Root, guard, path) {
		return "", false
	}
	text, err := files.Read(path, fmttool.MaxFile)
	return string(text), err == nil && utf8.Valid(text) && !fmttool.Ignored(ctx, path) && ctx.Err() == nil
}

// Hold keeps one file's earlier text under a key, unless it is a secret.
func Hold(session, key, project string, f File) {
	if !isSecret(files.RealPath(project), config.Load(project).Guard, f.Path) {
		put(session, key, []File{f})
	}
}

// isSecret takes a doubtful name for a secret too: a copy that is not made
// costs only the formatting of that file.
func isSecret(project string, guard config.Guard, path string) bool {
	home, _ := os.UserHomeDir()
	places := protect.Places{Project: fspath.Clean(project), Home: fspath.Clean(home), Config: fspath.Clean(state.ConfigDir())}
	class := protect.New(places, guard).Class(fspath.Clean(path))
	return class.Secret() || class.Has(protect.Suspect|protect.Hinted) ||
		fmttool.Kind(path) == ".tfvars" || strings.Contains(strings.ToLower(filepath.Base(path)), "secret")
}
