package fmttool

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"hookbelt/internal/protect"
	"hookbelt/internal/sys/git"
)

// MaxFile is the size of the largest file that is formatted.
const MaxFile = 2 << 20

// unowned are the files that a program writes or fills in, in lower case.
var unowned = []string{
	// Other people's code.
	".git", "node_modules", ".venv", "site-packages", ".terraform", ".yarn",
	// Lockfiles, beyond those that package protect knows by name.
	"*.lock", "*.lock.{json,yaml,yml,toml,hcl}", "*-lock.{json,yaml,yml}", "pylock*.toml",
	// Generated files.
	"__generated__", "*.{min,gen,generated,pb,pb.gw,g,freezed}.*", "*_pb2{,_grpc}.{py,pyi}", "*_pb.{js,ts,d.ts}", ".pnp.*",
	// Templates.
	"*.{tmpl,tpl,j2,jinja,jinja2}.*", `*\{\{*`,
}

// MayFormat reports whether some formatter could be chosen for a file of this
// name, whatever configs there are.
func (p *Project) MayFormat(file string) bool {
	rel, inside := below(p.Root, file)
	if !inside || len(toolsFor(file)) == 0 && p.customTool(file) == nil {
		return false
	}
	return !matchAny(unowned, rel) && !protect.ByName(filepath.ToSlash(file)).Has(protect.Lockfile) &&
		!p.matches(p.settings.Exclude, file)
}

// matches reports whether one of the user's patterns covers a file, as seen
// from the project, from the file's own work tree, or by its absolute path.
func (p *Project) matches(patterns []string, file string) bool {
	if len(patterns) == 0 {
		return false
	}
	inTree, _ := below(p.top(filepath.Dir(file)), file)
	return matchAny(patterns, p.Rel(file)) || matchAny(patterns, inTree) || slices.ContainsFunc(patterns, func(pattern string) bool {
		return filepath.IsAbs(pattern) && matchAny([]string{pattern}, strings.TrimPrefix(filepath.ToSlash(file), "/"))
	})
}

// matchAny reads patterns as .gitignore does, but in any letter case: one
// without a slash matches at any depth, one that matches a folder covers what
// is in it, and one that starts with "!" takes an earlier match back.
func matchAny(patterns []string, rel string) bool {
	rel, matched := strings.ToLower(rel), false
	for _, pattern := range patterns {
		pattern, negated := strings.CutPrefix(strings.ToLower(pattern), "!")
		if matched == negated && match(strings.TrimSuffix(pattern, "/"), rel) {
			matched = !negated
		}
	}
	return matched
}

func match(pattern, rel string) bool {
	if pattern == "." {
		return true
	}
	if strings.Contains(pattern, "/") {
		pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
		return doublestar.MatchUnvalidated(pattern, rel) || doublestar.MatchUnvalidated(pattern+"/**", rel)
	}
	for segment := range strings.SplitSeq(rel, "/") {
		if doublestar.MatchUnvalidated(pattern, segment) {
			return true
		}
	}
	return false
}

// excluded reports whether the tool would pass over the file in a run of its
// own.
func (s site) excluded() bool {
	if matchAny(strings.Fields(s.tool.skip), s.project.Rel(s.file)) {
		return true
	}
	if s.config == "" || s.tool.excludeKeys == "" {
		return false
	}
	doc := s.project.document(s.config)
	rel, _ := below(filepath.Dir(s.config), s.file)
	include := doc.patterns(s.tool.includeKeys)
	return matchAny(doc.patterns(s.tool.excludeKeys), rel) || len(include) > 0 && !matchAny(include, rel)
}

// Ignored reports whether the file's own repository ignores it, or marks it as
// generated or vendored. Where git cannot tell, it does not.
func Ignored(ctx context.Context, file string) bool {
	root := git.Root(filepath.Dir(file))
	if root == "" {
		return false
	}
	rel, _ := below(root, file)
	var marked bool
	var wg sync.WaitGroup
	wg.Go(func() { marked = hasAttributes(root, file) && markedUnowned(ctx, root, rel) })
	_, err := git.Run(ctx, root, "check-ignore", "--quiet", "--", "./"+rel)
	wg.Wait()
	return err == nil || marked
}

// hasAttributes spares most repositories a second git process.
func hasAttributes(root, file string) bool {
	return slices.ContainsFunc(upTo(filepath.Dir(file), root), func(dir string) bool {
		text, _ := ReadFile(filepath.Join(dir, ".gitattributes"), maxConfig)
		return strings.Contains(string(text), "linguist-")
	})
}

func markedUnowned(ctx context.Context, root, rel string) bool {
	out, _ := git.Run(ctx, root, "check-attr", "-z", "linguist-generated", "linguist-vendored", "--", rel)
	fields := strings.Split(string(out), "\x00") // path, attribute, value
	for i := 2; i < len(fields); i += 3 {
		if fields[i] == "set" || fields[i] == "true" {
			return true
		}
	}
	return false
}
