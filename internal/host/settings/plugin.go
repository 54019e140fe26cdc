package settings

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/git"
	"hookbelt/internal/sys/state"
)

const (
	name             = "hookbelt"
	marketplacesFile = "known_marketplaces.json"
)

// InlineID is the plugin's ID under --plugin-dir.
const InlineID = name + "@inline"

// Origin is how a copy of the plugin comes to be loaded.
type Origin int

// The origins.
const (
	// Unrecorded is this program's own copy, of which Claude Code knows nothing.
	Unrecorded Origin = iota
	// Uninstalled is the same, where it is clear that it should be installed.
	Uninstalled
	Installed
	Inline // by --plugin-dir or CLAUDE_CODE_PLUGIN_DIRS
)

// Plugin is a copy of hookbelt.
type Plugin struct {
	ID     string
	Root   string // "" if there is no copy
	Origin Origin
}

// Plugin finds the copy that Claude Code runs. dir is the session's
// --plugin-dir, if the caller knows of one. An error is about Claude Code's
// records, and comes with the best answer without them.
func (s *Settings) Plugin(dir string) (Plugin, error) {
	installed, err := s.installed()
	if dir = cmp.Or(dir, s.inlineRoot(installed.Root)); dir != "" {
		if on, by := s.Enabled(InlineID); on || by == nil || installed.Root == "" {
			return Plugin{InlineID, dir, Inline}, err
		}
	}
	if installed.Root != "" {
		return installed, err
	}
	own := Plugin{s.likelyID(), OwnRoot(), Unrecorded}
	_, errRecords := os.Stat(filepath.Join(recordsDir(), marketplacesFile)) // without it, Claude Code has yet to see the project
	if on, by := s.Enabled(own.ID); on && by.InProject() && own.ID != InlineID && errRecords == nil || within(own.Root, recordsDir()) {
		own.Origin = Uninstalled
	}
	return own, err
}

// OwnRoot is the copy that this program belongs to, or "".
func OwnRoot() string {
	self, _ := os.Executable()
	self, err := filepath.EvalSymlinks(self)
	if root := filepath.Dir(filepath.Dir(self)); err == nil && isHookbelt(root) {
		return root
	}
	return ""
}

// inlineRoot finds a copy that is loaded without being installed. A session
// gives one away by putting its bin folder last on the Bash tool's PATH. A copy
// in the config folder is there through the user's own PATH, and proves nothing.
func (s *Settings) inlineRoot(installed string) string {
	dirs := filepath.SplitList(os.Getenv("CLAUDE_CODE_PLUGIN_DIRS"))
	if i := slices.IndexFunc(dirs, isHookbelt); i >= 0 {
		return dirs[i]
	}
	if os.Getenv("CLAUDECODE") == "" {
		return ""
	}
	for _, bin := range slices.Backward(filepath.SplitList(os.Getenv("PATH"))) {
		switch root := filepath.Dir(bin); {
		case !filepath.IsAbs(bin) || filepath.Base(bin) != "bin" || !isHookbelt(root):
		case files.Same(root, installed) || within(root, state.ConfigDir()) || within(root, recordsDir()):
			return ""
		default:
			return root
		}
	}
	return ""
}

// ids lists the IDs under which any settings file knows the plugin.
func (s *Settings) ids() (ids []string) {
	for _, f := range s.Files {
		ids = slices.AppendSeq(slices.AppendSeq(ids, maps.Keys(f.enabled)), maps.Keys(f.options))
	}
	slices.Sort(ids)
	return slices.DeleteFunc(slices.Compact(ids), func(id string) bool { return !strings.HasPrefix(id, name+"@") })
}

func (s *Settings) likelyID() string {
	if ids := s.ids(); len(ids) > 0 {
		return ids[0]
	}
	return InlineID
}

func recordsDir() string {
	return cmp.Or(os.Getenv("CLAUDE_CODE_PLUGIN_CACHE_DIR"), filepath.Join(state.ConfigDir(), "plugins"))
}

func within(path, dir string) bool {
	return strings.HasPrefix(path, filepath.Clean(dir)+string(filepath.Separator))
}

// installation is an entry of installed_plugins.json.
type installation struct {
	Path    string `json:"installPath"`
	Project string `json:"projectPath"` // "" at user and managed scope
}

// marketplace is an entry of known_marketplaces.json.
type marketplace struct {
	Source struct {
		Kind string `json:"source"`
	} `json:"source"`
	Location string `json:"installLocation"`
}

// installed prefers an enabled copy, if there are some from several marketplaces.
func (s *Settings) installed() (found Plugin, err error) {
	var records struct {
		Plugins map[string][]installation `json:"plugins"`
	}
	var markets map[string]marketplace
	read := func(file string, into any) {
		if e := readJSON(filepath.Join(recordsDir(), file), into); !errors.Is(e, fs.ErrNotExist) {
			err = cmp.Or(err, e)
		}
	}
	read("installed_plugins.json", &records)
	read(marketplacesFile, &markets)
	for _, id := range append(slices.Sorted(maps.Keys(records.Plugins)), s.ids()...) {
		market, ours := strings.CutPrefix(id, name+"@")
		if !ours {
			continue
		}
		enabled, _ := s.Enabled(id)
		root := s.copyFor(records.Plugins[id])
		if root != "" || enabled {
			root = cmp.Or(markets[market].inPlace(), root)
		}
		if root != "" && enabled {
			return Plugin{id, root, Installed}, err
		} else if root != "" && found.Root == "" {
			found = Plugin{id, root, Installed}
		}
	}
	return found, err
}

// copyFor prefers the installation for this project to the user's.
func (s *Settings) copyFor(installations []installation) (path string) {
	for _, i := range installations {
		if files.Same(i.Project, s.Project) || files.Same(i.Project, git.Root(s.Project)) {
			return i.Path
		} else if i.Project == "" {
			path = i.Path
		}
	}
	return path
}

// inPlace is the plugin's folder in a local marketplace, from where Claude Code
// runs it whatever its record says. It is "" for any other marketplace.
func (m marketplace) inPlace() string {
	if m.Source.Kind != "directory" && m.Source.Kind != "file" {
		return ""
	}
	var catalog struct {
		Plugins []struct {
			Name   string          `json:"name"`
			Source json.RawMessage `json:"source"` // a relative path, or an object for a remote one
		} `json:"plugins"`
	}
	if readJSON(filepath.Join(m.Location, ".claude-plugin", "marketplace.json"), &catalog) != nil {
		return m.Location // Claude Code does not fall back on its cached copy
	}
	for _, p := range catalog.Plugins {
		var path string
		if p.Name == name && json.Unmarshal(p.Source, &path) == nil {
			return filepath.Join(m.Location, path)
		}
	}
	return ""
}

type manifest struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

func readManifest(root string) (m manifest, err error) {
	err = readJSON(filepath.Join(root, ".claude-plugin", "plugin.json"), &m)
	return m, err
}

func isHookbelt(root string) bool {
	m, _ := readManifest(root)
	return m.Name == name
}

// Open reads the copy's version and hooks. It fails where Claude Code would
// not load them.
func (p Plugin) Open() (version string, hooks Hooks, err error) {
	m, err := readManifest(p.Root)
	if err != nil {
		return "", hooks, err
	} else if m.Name != name {
		return "", hooks, fmt.Errorf("%s holds the plugin %q", p.Root, m.Name)
	}
	path := filepath.Join(p.Root, "hooks", "hooks.json")
	var top object
	err = readJSON(path, &top)
	hooks = parseHooks(top["hooks"])
	if flaw := hooks.Fatal(); flaw != nil {
		err = fmt.Errorf("%s: %s %s", path, flaw.Path, flaw.Cause)
	}
	return m.Version, hooks, err
}
