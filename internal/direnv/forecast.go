package direnv

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"hookbelt/internal/direnv/loaded"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/wordlist"
)

// Fate is what direnv does with a variable.
type Fate uint8

// The fates.
const (
	// Untouched leaves the variable as this process has it.
	Untouched Fate = iota
	Set
	Unset
	// Named is a variable that an .envrc sets, to a value that is not known yet.
	Named
	// Possible is one that an .envrc may set, through what it loads or runs.
	Possible
)

// Forecast tells which variables a session's commands will get. It goes by the
// results that earlier commands left, and never evaluates an .envrc.
type Forecast struct {
	session string
	folders map[string]*outlook
}

// outlook is what is known for one folder.
type outlook struct {
	// unloaded takes back what the terminal that started Claude Code had loaded.
	unloaded changes
	// results are the current ones. There are several if commands have entered the
	// folder with different variables.
	results []changes
	// Without any, names are the variables that the text of the .envrc sets, and
	// open is true if it can set others too.
	names []string
	open  bool
}

// NewForecast reads nothing until it is used.
func NewForecast(session string) *Forecast { return &Forecast{session, map[string]*outlook{}} }

// Lookup is the fate of a variable for a command in dir, with its value if it is Set.
func (f *Forecast) Lookup(dir, name string) (string, Fate) {
	// An .envrc that changes one of these says so itself.
	const settled = "HOME USERPROFILE USER LOGNAME SHELL TMPDIR TMP TEMP OLDPWD IFS"
	if f.folders[dir] == nil {
		f.folders[dir] = f.look(filepath.FromSlash(dir))
	}
	o := f.folders[dir]
	switch {
	case slices.Contains(o.names, name):
		return "", Named
	case o.open && !wordlist.Has(settled, name):
		return "", Possible
	case len(o.results) == 0:
		return o.after(nil, name)
	}
	value, fate := o.after(o.results[0], name)
	for _, other := range o.results[1:] {
		if otherValue, otherFate := o.after(other, name); otherValue != value || otherFate != fate {
			return "", Named
		}
	}
	return value, fate
}

func (o *outlook) after(result changes, name string) (string, Fate) {
	value, changed := result[name]
	if !changed {
		value, changed = o.unloaded[name]
	}
	switch {
	case !changed:
		return "", Untouched
	case value == nil:
		return "", Unset
	}
	return *value, Set
}

// look mirrors plan.
func (f *Forecast) look(dir string) *outlook {
	rc, found := findEnvrc(dir)
	o := &outlook{unloaded: unloading(true)}
	if !found && len(o.unloaded) == 0 {
		return o
	}
	if _, err := exec.LookPath("direnv"); err != nil {
		return &outlook{}
	}
	if !found {
		return o
	}
	for path := range loaded.Files(f.session) {
		var r result
		if strings.HasPrefix(filepath.Base(path), rc.Version) && loaded.Read(path, &r) && r.current() && (r.Changes != nil || r.Blocked) {
			o.results = append(o.results, r.Changes)
		}
	}
	if len(o.results) > 0 {
		return o
	}
	if os.Getenv("DIRENV_FILE") == rc.Path && watchesHold(os.Getenv("DIRENV_WATCHES")) {
		return &outlook{} // this process has that very environment
	}
	o.names, o.open = skim(rc.Path)
	if o.open { // it is likely to set again what it set before
		o.names = append(o.names, f.earlierNames(rc)...)
	}
	return o
}

// earlierNames lists the variables in the outdated results of an .envrc.
func (f *Forecast) earlierNames(rc envrc) (names []string) {
	for _, r := range loaded.All(f.session) {
		if file := r.Changes["DIRENV_FILE"]; file != nil && *file == rc.Path {
			names = slices.AppendSeq(names, maps.Keys(r.Changes))
		}
	}
	return names
}

// skim lists the variables that an .envrc plainly sets or unsets. open is false only
// if it has nothing but such lines.
func skim(path string) (names []string, open bool) {
	text, err := files.ReadText(path, 1<<20)
	open = err != nil
	for line := range strings.Lines(text) {
		words := strings.Fields(strings.ReplaceAll(line, ";", " "))
		if len(words) == 0 || strings.HasPrefix(words[0], "#") {
			continue
		}
		lists := wordlist.Has("export unset path_add", words[0])
		plain := lists || wordlist.Has("PATH_add watch_file", words[0]) || strings.Contains(words[0], "=")
		runsMore := strings.ContainsAny(line, ";&|") || len(words) > 1 && lists && strings.ContainsAny(words[1][:1], "$`\"")
		open = open || !plain || runsMore
		for _, word := range words {
			name, _, assigns := strings.Cut(word, "=")
			if isIdentifier(name) && (assigns || lists) {
				names = append(names, name)
			}
		}
	}
	if open || strings.Contains(text, "PATH_add") {
		names = append(names, "PATH")
	}
	return names, open
}
