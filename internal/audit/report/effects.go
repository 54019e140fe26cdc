package report

import (
	"fmt"
	"strings"

	"hookbelt/internal/audit"
)

// effects says what a call did to the disk, as in "deleted a, b  formatted c  undo 7kq2xm4d".
func effects(r *audit.Record) string {
	var parts []string
	if len(r.Files) > 0 {
		parts = append(parts, fileList(r, r.Files, r.FileCount))
	}
	if len(r.Formatted) > 0 {
		var formatted []audit.FileChange
		for _, path := range r.Formatted {
			formatted = append(formatted, audit.FileChange{Path: path, Change: "formatted"})
		}
		parts = append(parts, fileList(r, formatted, r.FormattedCount))
	}
	if r.Undo != "" {
		parts = append(parts, "undo "+r.Undo)
	}
	return strings.Join(parts, "  ")
}

// fileList names the first few of count files. It does not name a file tool's own file again.
func fileList(r *audit.Record, files []audit.FileChange, count int) string {
	const mostNamed = 5
	if count == 1 && files[0].Path == r.Path {
		return files[0].Change
	}
	files = files[:min(len(files), mostNamed)]
	var text strings.Builder
	for i, file := range files {
		switch {
		case i == 0:
			text.WriteString(file.Change + " ")
		case file.Change != files[i-1].Change:
			text.WriteString("; " + file.Change + " ")
		default:
			text.WriteString(", ")
		}
		name := relative(r.Project, file.Path)
		if name == file.Path { // these paths have their symlinks resolved, and the project's may not
			name = relative(canonical(r.Project), file.Path)
		}
		text.WriteString(name)
	}
	if count > len(files) {
		fmt.Fprintf(&text, " and %d more", count-len(files))
	}
	return text.String()
}
