// Package release turns the source tree into a plugin folder of native
// binaries. The release and install scripts and the tests all build through it,
// so what is tested is what ships.
package release

import (
	"fmt"
	"runtime"
	"strings"
)

// Target is an operating system and a processor, in Go's spelling.
type Target struct {
	OS, Arch string
}

// Targets lists what a release is built for.
func Targets() []Target {
	return []Target{
		{"linux", "amd64"}, {"linux", "arm64"},
		{"darwin", "amd64"}, {"darwin", "arm64"},
		{"windows", "amd64"}, {"windows", "arm64"},
	}
}

// Native is this machine's target.
func Native() Target { return Target{runtime.GOOS, runtime.GOARCH} }

// ParseTarget reads a name such as "darwin-arm64".
func ParseTarget(name string) (Target, error) {
	var names []string
	for _, t := range Targets() {
		if t.String() == name {
			return t, nil
		}
		names = append(names, t.String())
	}
	return Target{}, fmt.Errorf("unknown target %q; choose from %s", name, strings.Join(names, ", "))
}

func (t Target) String() string { return t.OS + "-" + t.Arch }

// Executable is a program's file name on the target.
func (t Target) Executable(name string) string {
	if t.OS == "windows" {
		return name + ".exe"
	}
	return name
}

// BinaryPath is where a binary lies in a plugin folder, with forward slashes.
// Claude Code puts bin/ on the model's PATH, so the hooks stay out of it.
func (t Target) BinaryPath(name string) string {
	if name == "hookbelt" {
		return "bin/" + t.Executable(name)
	}
	return "libexec/" + t.Executable(name)
}
