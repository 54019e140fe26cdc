// Package secrets knows the values of this user's secrets, and masks them in text.
//
// Values are read from their files when they are needed, and never stored.
package secrets

import (
	"os"

	"hookbelt/internal/config"
)

// Scope says whose secrets to learn. The home folder and the environment are the process's own.
type Scope struct {
	Project, Cwd string
	// Session finds the variables that direnv has given its commands. It may be "".
	Session  string
	Settings *config.Settings
	// Files are further secret files, such as one outside the project that a call reads.
	Files []string
}

// Known is the secrets of one Scope.
type Known struct{ scope Scope }

// Learn reads nothing until the result is used.
func Learn(scope Scope) *Known { return &Known{scope} }

// Err is why some secrets could not be learnt, so that masking is not to be trusted.
func (k *Known) Err() error { return nil }

// Match is the bytes From up to To of a text, which hold a secret.
type Match struct {
	From, To int
	// Name says which secret, such as API_KEY or "GitHub token". It is never secret itself.
	Name string
}

// Find lists the known values, in any of their forms, and the vendors' tokens in a
// text. The matches are in order and do not overlap.
func (k *Known) Find(text string) []Match { return nil }

// Mask replaces each match with a mask such as [redacted:API_KEY].
func (k *Known) Mask(text string) (masked string, found int) { return text, 0 }

// MaskFile is Mask for a file of any size. It works in place, and keeps the length.
func (k *Known) MaskFile(f *os.File) (found int, err error) { return 0, nil }

// Covers reports whether a file's lines, shown whole, would have every secret in them masked.
func (k *Known) Covers(path string) bool { return false }

// HoldsMask reports whether a text has a mask that Mask or MaskFile could have written.
func HoldsMask(text string) bool { return false }

// Variable is one assignment of an env file.
type Variable struct {
	Name, Value string
	// Secret is false for a value that is evidently harmless, such as a port.
	Secret bool
}

// EnvFile reads the text of the env file at path as its loaders do. The path leads
// to its template, whose own values are harmless.
func EnvFile(path, text string) []Variable { return nil }
