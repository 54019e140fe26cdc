package direnv

import (
	"path/filepath"
	"testing"
)

func TestNoProcessStartsWhereNoEnvrcApplies(t *testing.T) {
	// The eleventh field counts the page faults of a process's children, and even
	// a subshell has some.
	const children = `read -r a a a a a a a a a a faults a </proc/$$/stat; [ $faults = 0 ] && echo none || echo some`
	inEachShell(t, func(_ *testing.T, s *session) {
		s.envrc("loads", "export A=1")
		s.Write("plain/.env", "A=1\n")
		s.Write(filepath.Join(s.Home, ".config/direnv/direnv.toml"), "[global]\nload_dotenv = false\n")
		s.profile = "set -eu"

		s.expect("", children, "none")
		s.expect("plain", children, "none")
		s.expect("", "cd plain; pushd .. >/dev/null; popd >/dev/null; builtin cd /; "+children, "none")
		s.expect("", "(:); "+children, "some")
		s.expect("", "cd loads; "+children, "some")
	})
}
