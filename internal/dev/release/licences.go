package release

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const licencesPath = "THIRD-PARTY-LICENSES.txt"

// Packagers move the LICENSE file out of GOROOT, so here is a copy.
//
//go:embed go-licence.txt
var goLicence string

var licenceName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice)`)

// stageLicences collects the licence of everything that is linked into the
// binaries, which differs from target to target.
func (s *Source) stageLicences(t Target, dir string, binaries []string) error {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}{{"\t"}}{{.Dir}}{{end}}{{end}}`
	out, err := s.goCommand(t, append([]string{"list", "-deps", "-f", format}, packages(binaries)...)...)
	if err != nil {
		return err
	}
	var all bytes.Buffer
	section := func(title, text string) { fmt.Fprintf(&all, "==== %s ====\n\n%s\n\n", title, strings.TrimSpace(text)) }
	section("The Go runtime and standard library", goLicence)
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(out)))) {
		module, moduleDir, _ := strings.Cut(strings.TrimSpace(line), "\t")
		text, err := readLicences(moduleDir)
		if err != nil {
			return fmt.Errorf("bundle %s: %w", module, err)
		}
		section(module, text)
	}
	return writeFile(filepath.Join(dir, licencesPath), all.Bytes(), 0o644)
}

func readLicences(dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	var texts []string
	for _, e := range entries {
		if e.IsDir() || !licenceName.MatchString(e.Name()) {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, e.Name()))
		if err != nil {
			return "", err
		}
		texts = append(texts, string(text))
	}
	if len(texts) == 0 {
		return "", fmt.Errorf("no licence file in %q", dir)
	}
	return strings.Join(texts, "\n"), nil
}
