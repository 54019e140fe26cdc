package winarg

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

// Search is the entries of a folder that dir, del /s or Get-ChildItem picks.
type Search struct {
	Root command.Word
	// Depth is how many levels are searched. Use Everywhere for no limit.
	Depth int
	// Only is File or Dir, or Missing for both.
	Only effect.FileType
	// Names are doublestar patterns, of which one must match, if there are any.
	Names []string
	// SkipHidden leaves out what is listed only with -Force or /a.
	SkipHidden bool
	// Test is a further condition, or nil.
	Test func(effect.Entry) bool
}

// Everywhere is the Depth of a recursive search.
const Everywhere = 1 << 20

// SearchFor lists a path as dir does: the entries of a folder, or else those
// beside it that match its last segment.
func SearchFor(c *command.Call, path command.Word, depth int) Search {
	cut := strings.LastIndexByte(path.Text, '/') + 1
	name := path.Text[cut:]
	if !path.Glob {
		if name == "" || c.Type(path) == effect.Dir || strings.LastIndexByte(name, '.') < 0 || strings.Trim(name, ".") == "" {
			return Search{Root: path, Depth: depth, SkipHidden: true}
		}
		name = command.EscapeGlob(name)
	}
	root := path.WithText(path.Text[:cut])
	if root.Text == "" {
		root.Text = "."
	}
	root.Glob = path.Glob && strings.ContainsAny(root.Text, `*?[\`)
	s := Search{Root: root, Depth: depth}
	if s.SkipHidden = !strings.HasPrefix(name, "."); name != "*" {
		s.Names = []string{name}
	}
	return s
}

// Inside is a pattern for what lies in a folder, which may be a pattern itself.
func Inside(folder command.Word, pattern string) command.Word {
	text := folder.Text
	if !folder.Glob {
		text = command.EscapeGlob(strings.ReplaceAll(text, `\`, "/"))
	}
	return command.Word{Text: fspath.Child(text, pattern), Glob: true, Many: true}
}

// Word stands for all that the search finds.
func (s Search) Word(c *command.Call) command.Word {
	pattern := "*"
	if len(s.Names) == 1 {
		pattern = s.Names[0]
	}
	if s.Depth > 1 {
		pattern = "**/" + pattern
	}
	w := Inside(s.Root, pattern)
	if s.Depth == 1 && s.Test == nil && len(s.Names) == 1 && !s.Root.Glob && c.Type(s.Root) == effect.Missing {
		return w // with no folder to look into, the pattern says all that is known
	}
	all := s.unfiltered() && s.Depth == Everywhere && s.Only != effect.Dir
	w.Select = &effect.Selection{Root: c.Path(s.Root), RootGlob: s.Root.Glob, Pick: s.pick, All: all}
	return w
}

func (s Search) unfiltered() bool { return s.Names == nil && s.Test == nil }

// Trees is Word for a command that also takes all that lies in a folder found.
func (s Search) Trees(c *command.Call) command.Word {
	w := s.Word(c)
	if w.Select != nil && s.unfiltered() && s.Only == effect.Missing {
		w.Select.All = true
	}
	return w
}

// isHidden goes by the dot on Unix. On Windows it is an attribute, which git
// sets on its own folder and a dot does not imply.
func isHidden(path string) bool {
	name := fspath.Base(path)
	return name == ".git" || strings.HasPrefix(name, ".") && !fspath.IsWindows(path)
}

func (s Search) pick(e effect.Entry) (selected, descend bool) {
	if e.Depth > 0 && s.SkipHidden && isHidden(e.Path) {
		return false, false
	}
	selected = e.Depth > 0 &&
		(s.Only == effect.Missing || (s.Only == effect.Dir) == (e.Type == effect.Dir)) &&
		(s.Names == nil || Matches(s.Names, fspath.Base(e.Path))) &&
		(s.Test == nil || s.Test(e))
	return selected, e.Depth < s.Depth
}

// Matches reports whether any of the patterns matches name, in any letter case.
// A pattern with a hole matches everything.
func Matches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return !effect.Known(pattern) || doublestar.MatchUnvalidated(strings.ToLower(pattern), strings.ToLower(name))
	})
}
