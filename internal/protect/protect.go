// Package protect knows which paths are special: secrets, lockfiles, git's own
// files, settings, and those that the user's patterns name. It goes by the
// path alone, in any letter case, and does no I/O.
package protect

import (
	"strings"

	"hookbelt/internal/config"
	"hookbelt/internal/sys/fspath"
)

// Class is a set of reasons to protect a path.
type Class uint16

// The classes.
const (
	// EnvFile is .env and its relatives, but no template.
	EnvFile Class = 1 << iota
	// Credential is a private key or a credential store.
	Credential
	// Declared is a secret by the user's patterns, or hookbelt's own state.
	Declared
	// Suspect has a name that secrets and harmless files share, such as .npmrc
	// or cert.pem. HoldsSecret decides by its content.
	Suspect
	// Hinted has a name such as secrets.yaml, which is a secret if git ignores it.
	Hinted
	// Store is a folder of credentials, such as ~/.ssh.
	Store
	Lockfile
	GitFile
	// Pattern is matched by the user's or the project's protect patterns.
	Pattern
	// Startup is run by shells at login, or decides who may log in.
	Startup
	// Settings belongs to Claude Code or to hookbelt.
	Settings
)

// Has reports whether c has any of the classes.
func (c Class) Has(classes Class) bool { return c&classes != 0 }

// Secret reports whether the name alone marks a secret.
func (c Class) Secret() bool { return c.Has(EnvFile | Credential | Declared) }

// Places are the folders that paths are judged against, in the form of package
// fspath. An empty one is unknown.
type Places struct {
	Project string
	Home    string
	// Config is Claude Code's config folder.
	Config string
	// Plugin is the folder that hookbelt runs from.
	Plugin string
}

// Set classifies paths.
type Set struct {
	places Places
	guard  config.Guard
}

// New makes a Set from the built-in names and the user's patterns.
func New(places Places, guard config.Guard) *Set { return &Set{places, guard} }

// Class classifies a path, which is in the form of package fspath.
func (s *Set) Class(path string) Class {
	var c Class
	if !s.matches(s.guard.Unprotect, path) {
		c = ByName(path) | s.own(path) | s.patterns(path, s.guard.Protect, s.guard.Secrets)
	}
	return c | s.patterns(path, s.guard.Project.Protect, s.guard.Project.Secrets)
}

func (s *Set) patterns(path string, protect, secrets config.Patterns) (c Class) {
	if s.matches(protect, path) {
		c |= Pattern
	}
	if s.matches(secrets, path) {
		c |= Declared
	}
	return c
}

// matches starts patterns at the project's root or, for a path in one of Claude
// Code's worktrees, at that worktree's.
func (s *Set) matches(patterns config.Patterns, path string) bool {
	if len(patterns) == 0 {
		return false
	}
	const worktrees = ".claude/worktrees/"
	path = strings.ToLower(path)
	root := s.places.Project
	rel, _ := fspath.Rel(root, path)
	if _, inWorktrees, ok := strings.Cut(rel, worktrees); ok {
		_, inWorktree, _ := strings.Cut(inWorktrees, "/")
		root = strings.TrimSuffix(path, inWorktree)
	}
	return patterns.Match(path, s.places.Home, root)
}

// own classifies the files that could switch the guards off.
func (s *Set) own(path string) Class {
	if rel, ok := fspath.Rel(s.places.Config, path); ok {
		switch top, rest, _ := strings.Cut(strings.ToLower(rel), "/"); top {
		case "hookbelt":
			return Declared | Settings
		case ".credentials.json":
			return Credential
		case "settings.json", "settings.local.json", "hookbelt.toml", ".claude.json":
			return Settings
		case "plugins":
			if !strings.Contains(rest, "/") || strings.Contains(rest, "hookbelt") {
				return Settings
			}
		}
	}
	// Someone who works on hookbelt itself runs it from the project.
	if rel, ok := fspath.Rel(s.places.Plugin, path); ok {
		top, _, _ := strings.Cut(strings.ToLower(rel), "/")
		if !fspath.Within(s.places.Plugin, s.places.Project) || top == "hooks" || top == "libexec" {
			return Settings
		}
	}
	return 0
}

// Holds reports whether settings of Claude Code or hookbelt lie below dir, at
// a place that is known without looking.
func (s *Set) Holds(dir string) bool {
	return s.places.Config != "" && fspath.Within(dir, s.places.Config) ||
		s.places.Plugin != "" && fspath.Within(dir, s.places.Plugin)
}

// HasPatterns reports whether any file at all may be protected by a pattern.
func (s *Set) HasPatterns() bool {
	return len(s.guard.Protect)+len(s.guard.Secrets)+len(s.guard.Project.Protect)+len(s.guard.Project.Secrets) > 0
}

// Disposable reports whether the user lets a path be deleted freely. Where the
// patterns make exceptions, a folder has to be judged file by file.
func (s *Set) Disposable(path string, isDir bool) bool {
	if isDir && s.guard.Disposable.HasExceptions() {
		return false
	}
	return s.matches(s.guard.Disposable, path)
}
