package fmttool

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hookbelt/internal/config"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/git"
)

// maxConfig is how much is read of another tool's config.
const maxConfig = 1 << 20

// Project chooses formatters for the files of one project. It remembers what
// it has read, and is not for concurrent use.
type Project struct {
	// Root is the project's folder, with symlinks resolved.
	Root string

	settings  config.Format
	listings  map[string][]string
	texts     map[string]string
	documents map[string]document
}

// Open prepares to choose formatters in the project at root.
func Open(root string, settings config.Format) *Project {
	return &Project{
		Root: files.RealPath(root), settings: settings,
		listings: map[string][]string{}, texts: map[string]string{}, documents: map[string]document{},
	}
}

// Rel is a path as it is shown: from the project's root, with forward slashes.
func (p *Project) Rel(path string) string {
	rel, _ := below(p.Root, path)
	return rel
}

func below(dir, path string) (string, bool) {
	rel, err := filepath.Rel(dir, path)
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}

// top is the highest folder whose configs apply to dir: that of its work
// tree, which may lie above the project or be nested in it.
func (p *Project) top(dir string) string {
	if root := git.Root(dir); root != "" {
		return root
	}
	return p.Root
}

// upTo lists dir and its parents as far as top.
func upTo(dir, top string) []string {
	folders := []string{dir}
	for len(dir) > len(top) && filepath.Dir(dir) != dir {
		dir = filepath.Dir(dir)
		folders = append(folders, dir)
	}
	return folders
}

// find returns those of the listed names that are in dir, as paths. One
// listing of a folder is cheaper than a stat for each name in the table.
func (p *Project) find(dir, names string) []string {
	var found []string
	for name := range strings.FieldsSeq(names) {
		entries := p.listing(dir)
		prefix, open := strings.CutSuffix(name, "*")
		i, _ := slices.BinarySearch(entries, prefix)
		for ; i < len(entries) && (entries[i] == name || open && strings.HasPrefix(entries[i], prefix)); i++ {
			found = append(found, filepath.Join(dir, entries[i]))
		}
	}
	return found
}

func (p *Project) listing(dir string) []string {
	names, ok := p.listings[dir]
	if !ok {
		entries, _ := os.ReadDir(dir) // sorted
		names = make([]string, len(entries))
		for i, entry := range entries {
			names[i] = entry.Name()
		}
		p.listings[dir] = names
	}
	return names
}

// text is "" for anything but a regular file that can be read.
func (p *Project) text(file string) string {
	text, ok := p.texts[file]
	if !ok {
		text, _ = files.ReadText(file, maxConfig)
		p.texts[file] = text
	}
	return text
}

func (p *Project) document(file string) document {
	doc, ok := p.documents[file]
	if !ok {
		doc = decode(file, p.text(file))
		p.documents[file] = doc
	}
	return doc
}
