package audit

import "hookbelt/internal/secrets"

// MaxFiles is how many files a record names, of those changed and of those formatted.
const MaxFiles = 10

// FileChange is what a call did to one file.
type FileChange struct {
	Path string `json:"path"`
	// Change is a word such as "created" or "deleted".
	Change string `json:"change"`
}

// Effects are what a call was seen to do to the disk.
type Effects struct {
	// Undo is the ID that "hookbelt undo" takes.
	Undo string `json:"undo,omitempty"`
	// Files come weightiest first. A record keeps the first MaxFiles, and FileCount counts all.
	Files     []FileChange `json:"files,omitempty"`
	FileCount int          `json:"file_count,omitempty"`
	// Formatted are the files that the formatter then changed.
	Formatted      []string `json:"formatted,omitempty"`
	FormattedCount int      `json:"formatted_count,omitempty"`
}

// forRecord counts the files, and keeps the first few, with no secret in their names.
func (e Effects) forRecord(known *secrets.Known) Effects {
	short := Effects{Undo: e.Undo, FileCount: len(e.Files), FormattedCount: len(e.Formatted)}
	for _, file := range e.Files[:min(len(e.Files), MaxFiles)] {
		short.Files = append(short.Files, FileChange{Path: Clean(known, file.Path), Change: file.Change})
	}
	for _, path := range e.Formatted[:min(len(e.Formatted), MaxFiles)] {
		short.Formatted = append(short.Formatted, Clean(known, path))
	}
	return short
}
