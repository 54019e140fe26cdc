package fmttool

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/sys/platform"
)

func TestProgramsAreFoundInEachSystemsLayout(t *testing.T) {
	s := scratch(t, fileTexts{"ruff.toml": "", "biome.json": "{}"})
	program(s, "node_modules/.bin/biome")
	s.Write("node_modules/@biomejs/biome/package.json", "{}")
	arch := strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	for _, c := range []struct {
		system       platform.System
		scripts, npm string
	}{{platform.MacOS, "bin", "darwin"}, {platform.Windows, "Scripts", "win32"}} {
		platform.Pretend(t, c.system)
		for file, want := range map[string]string{
			"a.py": program(s, ".venv/"+c.scripts+"/ruff"),
			"a.js": program(s, "node_modules/@biomejs/cli-"+c.npm+"-"+arch+"/biome"),
		} {
			if got := choose(s, file).Program; !slices.Equal(got, []string{want}) {
				t.Errorf("%s: got %q, want %s", c.system, got, want)
			}
		}
	}
}
