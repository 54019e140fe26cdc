// Package configwatch records which keys of a settings file have changed, and
// tells which of the changes switch off a hook or a guard. It compares salted
// hashes, so no value is kept.
package configwatch

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"hookbelt/internal/audit"
	"hookbelt/internal/config"
	"hookbelt/internal/host/hook"
	"hookbelt/internal/sys/state"
	"hookbelt/internal/sys/termtext"
)

const (
	maxKeys   = 100 // of each list in a record
	maxAlerts = 10
	// Every open session hears of a change within this time.
	alertLife = time.Minute
)

// Change is a file that has changed, with what that switches off.
type Change struct {
	File   string
	Alerts []string
}

// file is a settings file, and its kind as ConfigChange names it.
type file struct{ path, source string }

func ownFiles(start string) []file {
	own := []file{{config.UserFile(), "hookbelt_user"}}
	for _, source := range config.Locate(start).Sources() {
		own = append(own, file{source.File, "hookbelt_project"})
	}
	return own
}

// SessionStart takes a baseline of the settings files that have none, and
// records what has changed in the others while no session was watching.
func SessionStart(in *hook.Input) ([]Change, error) {
	return checkAll(in, append([]file{
		{filepath.Join(state.ConfigDir(), "settings.json"), hook.UserSettings},
		{filepath.Join(in.Project(), ".claude", "settings.json"), hook.ProjectSettings},
		{filepath.Join(in.Project(), ".claude", "settings.local.json"), hook.LocalSettings},
	}, ownFiles(in.Project())...))
}

// OwnFiles records changes of any hookbelt.toml, for which Claude Code
// sends no event.
func OwnFiles(in *hook.Input) ([]Change, error) { return checkAll(in, ownFiles(in.Project())) }

// ConfigChange records the change that Claude Code has announced.
func ConfigChange(in *hook.Input) ([]Change, error) {
	f := file{in.FilePath, in.Source}
	if !hasKeys(f.path) {
		return nil, audit.Submit(f.record(in))
	}
	return checkAll(in, []file{f})
}

// checkAll returns the changes that this session should be alerted to.
func checkAll(in *hook.Input, files []file) (changes []Change, err error) {
	dir, err := state.Dir("baselines")
	if dir == "" {
		return nil, err
	}
	// A state folder that cannot be written must not silence an alert, so work
	// goes on without the lock. Saving the baseline will name the cause.
	if lock, err := lockedfile.OpenFile(filepath.Join(dir, "lock"), os.O_RDWR|os.O_CREATE, 0o600); err == nil {
		defer func() { _ = lock.Close() }()
	}
	var first error
	for _, f := range files {
		alerts, err := f.check(in, baselinePath(dir, f.path))
		if len(alerts) > 0 {
			changes = append(changes, Change{f.path, alerts})
		}
		first = cmp.Or(first, err)
	}
	return changes, first
}

func (f file) check(in *hook.Input, saved string) (alerts []string, err error) {
	announced := in.Event == hook.ConfigChange
	r := f.record(in)
	now, err := readValues(f.path)
	switch {
	case err != nil && announced:
		r.Detail = "cannot be read: " + audit.Clean(in.Secrets, err.Error())
		return nil, audit.Submit(r)
	case err != nil:
		return nil, nil // the baseline stays, for when the file is mended
	}

	b, known := loadBaseline(saved)
	if !known {
		pruneBaselines(filepath.Dir(saved))
		if !announced {
			return f.inherited(now), b.save(saved, now)
		}
		r.Detail = "no baseline: every key counts as added"
	}
	if f.compare(b, now, r) || !known {
		b.Changed, b.Alerts = r.Time, r.Alerts
		err = errors.Join(audit.Submit(r), b.save(saved, now))
	} else if !announced || time.Since(b.Changed) > alertLife {
		return nil, nil
	}
	if len(b.Alerts) > 0 && state.Once(in.SessionID, fmt.Sprint(saved, b.Changed.UnixNano())) {
		alerts = b.Alerts
	}
	return alerts, err
}

// inherited lists what a project's shared settings, seen for the first time,
// switch off through env. They came with the repository, so the user may not know.
func (f file) inherited(now values) (alerts []string) {
	for _, key := range slices.Sorted(maps.Keys(now)) {
		if alert := f.alert(now.edit(key)); alert != "" && f.source == hook.ProjectSettings && strings.HasPrefix(key, "env.") {
			alerts = append(alerts, alert)
		}
	}
	return alerts
}

func (f file) record(in *hook.Input) *audit.Record {
	r := audit.New(audit.KindConfig, in)
	r.Path, r.Source = audit.Clean(in.Secrets, f.path), audit.Clean(in.Secrets, f.source)
	return r
}

// compare fills in the record's lists, and reports whether any key differs.
func (f file) compare(b *baseline, now values, r *audit.Record) bool {
	note := func(list *[]string, e edit) {
		*list = append(*list, e.key)
		if alert := f.alert(e); alert != "" {
			r.Alerts = append(r.Alerts, alert)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(now)) {
		e := now.edit(key)
		if _, had := b.Hashes[key]; !had {
			note(&r.Added, e)
		} else if !b.held(key, now[key]) {
			note(&r.Changed, e)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(b.Hashes)) {
		if _, has := now[key]; !has {
			note(&r.Removed, edit{key: key, removed: true, wasTrue: b.held(key, "true")})
		}
	}
	r.Added, r.Changed, r.Removed = shorten(r.Added, maxKeys), shorten(r.Changed, maxKeys), shorten(r.Removed, maxKeys)
	r.Alerts = shorten(r.Alerts, maxAlerts)
	return len(r.Added)+len(r.Changed)+len(r.Removed) > 0
}

func (f file) alert(e edit) string {
	if isTOML(f.path) {
		return ownAlert(e, f.path == config.UserFile())
	}
	return settingsAlert(e, f.source == hook.ProjectSettings || f.source == hook.LocalSettings)
}

func shorten(list []string, limit int) []string {
	if len(list) <= limit {
		return list
	}
	return append(list[:limit], "["+termtext.Count(len(list)-limit, "other")+" omitted]")
}
