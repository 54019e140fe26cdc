package direnv

import (
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"hash/fnv"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"hookbelt/internal/direnv/loaded"
	"hookbelt/internal/sys/wordlist"
)

type changes = loaded.Changes

// decode reads DIRENV_DIFF or DIRENV_WATCHES.
func decode(text string, into any) error {
	r, err := zlib.NewReader(base64.NewDecoder(base64.URLEncoding, strings.NewReader(text)))
	if err != nil {
		return err
	}
	return json.NewDecoder(r).Decode(into)
}

// unload undoes, in this process, whatever direnv has loaded, and returns the
// changes that do so in the shell.
func unload(foreign bool) changes {
	c := unloading(foreign)
	apply(c)
	return c
}

// unloading is the changes that undo what direnv has loaded in this process.
//
// A foreign load came from the terminal that started Claude Code, which has
// since added to PATH. Those additions are kept.
func unloading(foreign bool) changes {
	c := changes{}
	encoded := os.Getenv("DIRENV_DIFF")
	var diff struct {
		Before map[string]string `json:"p"`
		After  map[string]string `json:"n"`
	}
	if encoded == "" {
		return c
	}
	_ = decode(encoded, &diff) // if it is damaged, only direnv's own variables go
	for name := range diff.After {
		c[name] = nil
	}
	for name, value := range diff.Before {
		if name == "PATH" && foreign {
			value = rebasePath(os.Getenv(name), diff.After[name], value)
		}
		c[name] = &value
	}
	for _, name := range []string{"DIRENV_DIFF", "DIRENV_DIR", "DIRENV_FILE", "DIRENV_WATCHES"} {
		c[name] = nil
	}
	return c
}

// apply unsets first, since on Windows two spellings are one variable.
func apply(c changes) {
	for name, value := range c {
		if value == nil {
			_ = os.Unsetenv(name)
		}
	}
	for name, value := range c {
		if value != nil {
			_ = os.Setenv(name, *value)
		}
	}
}

// rebasePath takes the step from before to after back out of current.
func rebasePath(current, after, before string) string {
	if current == after {
		return before
	}
	was, became := filepath.SplitList(before), filepath.SplitList(after)
	dirs := slices.DeleteFunc(filepath.SplitList(current), func(dir string) bool {
		return slices.Contains(became, dir) && !slices.Contains(was, dir)
	})
	for _, dir := range was {
		if !slices.Contains(became, dir) && !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	return strings.Join(dirs, string(filepath.ListSeparator))
}

// isVolatile is true of what a shell changes by itself.
func isVolatile(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return name == "" || wordlist.Has("_ PWD OLDPWD SHLVL SHELLOPTS", name) || strings.HasPrefix(name, "__hookbelt_")
}

// fingerprint sums a hash of each variable. The difference of two fingerprints
// thus depends only on the variables in which the environments differ. Names that
// a shell passes on but cannot list, such as an exported function's, do not count.
func fingerprint(variables []string) uint64 {
	var sum uint64
	for _, variable := range variables {
		name, _, _ := strings.Cut(variable, "=")
		if isVolatile(variable) || !isIdentifier(name) {
			continue
		}
		h := fnv.New64a()
		_, _ = h.Write([]byte(variable))
		sum += h.Sum64()
	}
	return sum
}

// exportsSince stands for what a command has exported or unset since its shell
// had the fingerprint origin. It is 0 for nothing, and without an origin.
func exportsSince(origin string) uint64 {
	start, err := strconv.ParseUint(origin, 10, 64)
	if err != nil {
		return 0
	}
	return fingerprint(os.Environ()) - start
}
