package direnv

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/state"
)

// envrc is the file that governs a folder, as it stood when it was found.
type envrc struct {
	Path    string
	Version string // starts the name of each of its files in the cache
}

// findEnvrc searches as direnv does, without the cost of starting it.
func findEnvrc(dir string) (envrc, bool) {
	for _, dir := range files.UpTo(dir, "") {
		for _, name := range []string{".envrc", ".env"} {
			path := filepath.Join(dir, name)
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && (name == ".envrc" || loadsDotenv()) {
				return envrcAt(path), true
			}
		}
	}
	return envrc{}, false
}

func envrcAt(path string) envrc {
	return envrc{path, state.Name(path+"\x00"+markOf(path)) + "-"}
}

// resultName names the result for this process's environment. An .envrc can read
// any variable, so all that the command itself exported counts. Of what the
// command was given, only what rc or direnv plainly uses does: Claude Code and
// other hooks set some variables anew for each call.
func (rc envrc) resultName(exports uint64) string {
	text, _ := os.ReadFile(rc.Path)
	words := strings.FieldsFunc(string(text), func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	words = append(words, "PATH", "HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "DIRENV_CONFIG")
	inputs := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return isVolatile(variable) || !slices.Contains(words, name)
	})
	slices.Sort(inputs)
	return rc.Version + state.Name(strings.Join(append(inputs, strconv.FormatUint(exports, 10)), "\x00"))
}

// configFiles lists where direnv looks for its settings, in order.
func configFiles() []string {
	base := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(os.Getenv("HOME"), ".config"))
	dir := cmp.Or(os.Getenv("DIRENV_CONFIG"), filepath.Join(base, "direnv"))
	return []string{filepath.Join(dir, "direnv.toml"), filepath.Join(dir, "config.toml")}
}

// loadsDotenv reports whether direnv is set to take a .env for an .envrc.
func loadsDotenv() bool {
	for _, path := range configFiles() {
		text, err := os.ReadFile(path)
		if err != nil {
			continue
		}
		var settings struct {
			LoadDotenv bool `toml:"load_dotenv"`
			Global     struct {
				LoadDotenv bool `toml:"load_dotenv"`
			} `toml:"global"`
		}
		return toml.Unmarshal(text, &settings) == nil && (settings.LoadDotenv || settings.Global.LoadDotenv)
	}
	return false
}
