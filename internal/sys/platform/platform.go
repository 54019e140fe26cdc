// Package platform says which operating system this is. Code that compiles
// everywhere asks here and not the runtime, so that a test on one system can take
// the branches that are meant for another.
package platform

import "runtime"

// System is an operating system, as Go names it.
type System string

// The systems that hookbelt is built for.
const (
	Linux   System = "linux"
	MacOS   System = "darwin"
	Windows System = "windows"
)

var current = System(runtime.GOOS)

// Current is the system that the program runs on.
func Current() System { return current }

// Is reports whether the program runs on a system.
func Is(s System) bool { return current == s }

// Test is the part of testing.TB that Pretend needs. Importing that package would
// link it into the hooks.
type Test interface {
	Cleanup(func())
	Setenv(name, value string)
}

// Pretend makes s the current system until a test ends. The disk, path/filepath and
// child processes stay those of the real one. The test cannot be parallel.
func Pretend(t Test, s System) {
	// Nothing reads this variable. Setting one makes package testing refuse a parallel test.
	t.Setenv("PRETENDED_SYSTEM", string(s))
	before := current
	current = s
	t.Cleanup(func() { current = before })
}
