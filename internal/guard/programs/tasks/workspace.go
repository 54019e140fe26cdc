package tasks

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/taskfile"
	"hookbelt/internal/sys/fspath"
)

// workspaceRoot finds the package at or above dir that lists workspaces, and
// returns their patterns too.
func workspaceRoot(c *command.Call, dir string) (*manifest, []string) {
	for {
		m, ok := nearestPackage(c, dir)
		if !ok {
			return nil, nil
		}
		patterns := append(m.field("workspaces"), m.field("workspaces.packages")...)
		if f, ok := taskfile.Read(c, m.Dir(), "pnpm-workspace.yaml"); ok {
			patterns = pnpmPackages(f.Text)
		}
		if dir = fspath.Dir(m.Dir()); len(patterns) > 0 || dir == m.Dir() {
			return m, patterns
		}
	}
}

// pnpmPackages reads the list under "packages:", in either of YAML's styles.
func pnpmPackages(yaml string) (patterns []string) {
	_, list, _ := strings.Cut("\n"+yaml, "\npackages:")
	for line := range strings.Lines(" " + list) {
		if !strings.ContainsAny(line[:1], " \t-#\n") {
			break
		}
		line, _, _ = strings.Cut(line, "#")
		for item := range strings.SplitSeq(line, ",") {
			if item = strings.Trim(item, " \t\n-[]'\""); item != "" {
				patterns = append(patterns, item)
			}
		}
	}
	return patterns
}

// workspaces are the packages that any of the filters picks.
func workspaces(c *command.Call, dir string, filters []string) (picked []*manifest) {
	root, patterns := workspaceRoot(c, dir)
	for _, pattern := range patterns {
		for _, folder := range folders(c, root, pattern) {
			rel, _ := fspath.Below(root.Dir(), folder)
			f, ok := taskfile.Read(c, folder, "package.json")
			if !ok || rel == "" || !c.World.Spend(len(patterns)/16) || slices.ContainsFunc(patterns, func(p string) bool { return excludes(p, rel) }) {
				continue
			}
			if m := parseManifest(f, "scripts"); m.picked(c.In(command.Lit(dir)), filters) {
				picked = append(picked, m)
			}
		}
	}
	return picked
}

func excludes(pattern, rel string) bool {
	pattern, negated := strings.CutPrefix(pattern, "!")
	return negated && command.Match(pattern, rel)
}

// folders lists a pattern's packages. ** is followed two levels down, which keeps
// the search out of node_modules.
func folders(c *command.Call, root *manifest, pattern string) (all []string) {
	variants := []string{strings.ReplaceAll(pattern, "**", "*")}
	if strings.Contains(pattern, "**") {
		variants = append(variants, strings.ReplaceAll(pattern, "**", "*/*"))
	}
	for _, variant := range variants {
		paths, _ := c.World.Expand(c.In(command.Lit(root.Dir())).Target(command.Word{Text: variant + "/package.json", Glob: true}))
		for _, path := range paths {
			if !strings.Contains(path[min(len(root.Dir()), len(path)):], "/node_modules/") {
				all = append(all, fspath.Dir(path))
			}
		}
	}
	return all
}

// picked applies filters, which go by a package's name or folder. The packages
// that "name..." adds through dependencies are not worked out.
func (m *manifest) picked(c *command.Call, filters []string) bool {
	name := strings.Join(m.field("name"), "")
	included := !slices.ContainsFunc(filters, func(f string) bool { return !strings.HasPrefix(f, "!") })
	for _, filter := range filters {
		filter, negated := strings.CutPrefix(filter, "!")
		filter = strings.Trim(strings.TrimSuffix(strings.TrimPrefix(filter, "..."), "..."), "{}^")
		folder := c.Path(command.Word{Text: filter, Glob: true})
		if effect.Known(filter) && (command.Match(filter, name) || command.Match(filter, fspath.Base(name)) || command.Match(folder, m.Dir()) || folder == fspath.Dir(m.Dir())) {
			if included = true; negated {
				return false
			}
		}
	}
	return included
}

// runEverywhere follows turbo and lerna, which run a script in each workspace.
func runEverywhere(c *command.Call) (out command.Stream, ok bool) {
	p := command.Flags{Valued: "-F --filter --scope --concurrency --cache-dir --log-order --output-logs"}.Parse(c.Args[1:])
	names, args := p.Operands, []command.Word(nil)
	if p.Dashes >= 0 {
		names, args = names[:p.Dashes], names[p.Dashes:]
	}
	if len(names) > 0 && names[0].Text == "run" {
		names = names[1:]
	} else if c.Program() == "lerna" {
		return out, false
	}
	if p.Has("--dry --dry-run --graph -h --help") {
		return out, false
	}
	for _, m := range workspaces(c, c.Dir, command.Texts(p.Values("-F --filter --scope"))) {
		for _, name := range names {
			out = out.Then(m.runWithHooks(c, name.Text, args))
		}
	}
	return out.Then(command.Opaque()), true
}
