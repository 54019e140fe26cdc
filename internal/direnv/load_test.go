//go:build unix

package direnv

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
)

func TestEnvironmentIsDirenvsOwn(t *testing.T) {
	inEachShell(t, func(t *testing.T, s *session) {
		s.Setenv("GONE", "1")
		s.Setenv("CHANGED", "old")
		s.profile = "setopt rcquotes 2>/dev/null || :"
		s.envrc("", `PATH_add bin; unset GONE; export CHANGED="$CHANGED, new" EMPTY= HERE="$PWD"
export TEXT=$'two\nlines \'\' "q" \\ $(touch ran) `+"`touch ran`"+` ! * 日本語\n' QUOTE="'"`)
		variables := func(listing string) []string {
			return slices.Sorted(slices.Values(slices.DeleteFunc(strings.Split(listing, "\x00"), func(v string) bool {
				return isVolatile(v) || strings.HasPrefix(v, "DIRENV_") || strings.HasPrefix(v, "LOGNAME=")
			})))
		}
		want := variables(s.runDirenv("", "exec", ".", "env", "-0"))
		for _, run := range []string{"evaluated", "cached"} {
			if got := variables(s.Exec(s.call("", "env -0")).Stdout); !slices.Equal(got, want) {
				t.Errorf("%s:\n got %q\nwant %q", run, got, want)
			}
		}
		if s.Exists("ran") {
			t.Error("a value was run as code")
		}
	})
}

func TestOnlyTheCurrentFolderCounts(t *testing.T) {
	inEachShell(t, func(_ *testing.T, s *session) {
		s.envrc("a", "export A=1; PATH_add bin")
		s.envrc("b", "export B=2")
		s.Write("a/deep/file", "")
		s.Write("plain/file", "")
		const show = `echo "${A-}:${B-}:$PATH"`
		path := s.Getenv("PATH")
		inA, inB, outside := "1::"+s.Path("a/bin")+":"+path, ":2:"+path, "::"+path

		s.expect("a", show, inA)
		s.expect("a/deep", show, inA)
		s.expect("b", show, inB)
		s.expect("plain", show, outside)
		s.expect("a", "cd ../b && "+show, inB)
		s.expect("a", "cd ../plain && "+show, outside)
		s.expect("a", "cd ../plain && echo ${DIRENV_DIFF-}${DIRENV_DIR-}${DIRENV_FILE-}${DIRENV_WATCHES-}", "")
		s.expect("plain", "cd ../b; cd ../a; cd deep; "+show, inA)
		s.expect("a", "(cd ../b && "+show+"); "+show, inB+"\n"+inA)
		s.expect("a", "builtin cd ../b && "+show+"; (builtin cd ../a && "+show+"); false; echo $? last; echo $_", inB+"\n"+inA+"\n1 last\nlast")
		s.expect("a", "pushd ../b >/dev/null; "+show+"; popd >/dev/null; "+show, inB+"\n"+inA)
		s.expect("a", "set -eu; cd ../b; cd nowhere 2>/dev/null || "+show, inB)
		s.expect("a", "export A=mine NEW=1; cd deep; echo $A", "mine")
		s.expectEvaluations(2)
	})
}

func TestAnEnvrcSeesWhatTheCommandExported(t *testing.T) {
	inEachShell(t, anEnvrcSeesWhatTheCommandExported)
}

func anEnvrcSeesWhatTheCommandExported(_ *testing.T, s *session) {
	s.Write("a/url", `echo "db-${STAGE:-dev}"`)
	s.envrc("a", "export URL=$(sh url)${REGION-}")
	s.expect("", "cd a; echo $URL", "db-dev")
	s.expect("", "export STAGE=prod; cd a; echo $URL", "db-prod")
	s.expect("a", "echo $URL", "db-dev")
	s.expectEvaluations(2)
	s.Setenv("REGION", "-eu")
	s.expect("a", "echo $URL", "db-dev-eu")
	s.Setenv("STAGE", "test")
	s.Setenv("REGION", "-us")
	s.expect("", "cd a; echo $URL", "db-test-us")
	s.expect("", "unset STAGE; cd a; echo $URL", "db-dev-us")
	s.Write("enter", "export STAGE=hidden; cd a\n")
	s.expect("", ". ./enter; echo $URL", "db-hidden-us")
	s.Write("astray", "cd nowhere 2>/dev/null || echo $?; pushd a >/dev/null; echo $URL; popd >/dev/null\n")
	s.expect("", "set -eu; . ./astray; echo ${URL-none}", "1\ndb-test-us\nnone")
}

func TestAVariableThatDiffersOnEachCallCostsNothing(t *testing.T) {
	inEachShell(t, func(_ *testing.T, s *session) {
		s.envrc("a", "export A=1 HERE=$PWD")
		s.profile = "export TRACE_ID=$$"
		for range 2 {
			s.expect("a", "echo $A", "1")
			s.expect("", "cd a; echo $A", "1")
		}
		s.expectEvaluations(1)
	})
}

func TestStartedWhereDirenvHadLoaded(t *testing.T) {
	inEachShell(t, func(t *testing.T, s *session) {
		s.envrc("a", "[ ! -e locked ] || exit 1; export A=1; PATH_add bin")
		s.envrc("b", "export B=2")
		path := s.Getenv("PATH")
		var loaded map[string]string
		hooktest.Must(t, json.Unmarshal([]byte(s.runDirenv("a", "export", "json")), &loaded))
		for name, value := range loaded {
			s.Setenv(name, value)
		}
		s.profile = "export PATH=$PATH:/plugin/bin"
		const show = `echo "${A-}:${B-}:$PATH"`
		inA := "1::" + s.Path("a/bin") + ":" + path + ":/plugin/bin"

		s.expect("a", show, inA)
		s.expect("b", show, ":2:"+path+":/plugin/bin")
		s.expect("", show, "::"+path+":/plugin/bin")

		// As with a password prompt, which only the user's terminal could answer.
		s.Write("a/locked", "")
		s.hook("SessionEnd")
		s.expect("a", "cd . && "+show, inA)

		s.runDirenv("a", "deny")
		s.expectNotice("a", `echo "${A-unset}"`, "unset", "is blocked")
	})
}

func TestWatchListDecidesWhenToReload(t *testing.T) {
	s := newSession(t, "bash")
	s.Write(".env.local", "A=1\n")
	s.envrc("", `dotenv .env.local; watch_file flake.lock; export LOCK="$(cat flake.lock 2>/dev/null)"`)
	const show = "echo $A$LOCK"
	s.expect("", show, "1")
	s.Write("unwatched", "")
	s.hook("SessionStart-compact")
	s.expect("", show, "1")
	s.expectEvaluations(1)

	// The same size and the same second: direnv alone would miss it.
	before, err := os.Stat(s.Path(".env.local"))
	hooktest.Must(t, err)
	sameSecond := before.ModTime().Truncate(1e9)
	hooktest.Must(t, os.Chtimes(s.Write(".env.local", "A=2\n"), sameSecond, sameSecond))
	s.expect("", show, "2")

	s.Write("flake.lock", "x")
	s.expect("", show, "2x")
	hooktest.Must(t, os.Remove(s.Path("flake.lock")))
	s.expect("", show, "2")
	s.expect("", "echo A=3 >.env.local; cd .; "+show, "3")
	s.expect("", show, "3")
	s.expectEvaluations(5)

	hooktest.Must(t, os.Remove(s.Path(".envrc")))
	s.expect("", show, "")
}

func TestAnEditDuringTheEvaluationIsNotLost(t *testing.T) {
	s := newSession(t, "bash")
	s.Write("vars", "A=1\n")
	s.envrc("", `dotenv vars; [ "$A" = 2 ] || { echo A=2 >vars; touch -t 200101010000 vars; }`)
	s.expect("", "echo $A", "1")
	s.expect("", "echo $A", "2")
}

func TestParallelCommandsShareOneEvaluation(t *testing.T) {
	s := newSession(t, "bash")
	s.envrc("a", "sleep 0.5; export A=1")
	s.expect("", "for i in 1 2 3 4; do (cd a; printf $A) & done; wait", "1111")
	s.expectEvaluations(1)
}

func TestABackgroundJobIsStartedOnce(t *testing.T) {
	s := newSession(t, "bash")
	s.envrc("", "sleep 1 & sleep 3 3>&- & export A=1")
	s.expect("", "echo $A", "1")
	s.expect("", "echo $A", "1")
	s.expectEvaluations(1)
}

func TestDirenvsSettingsApply(t *testing.T) {
	s := newSession(t, "bash")
	s.Write(".envrc", "export A=envrc\n")
	s.Write("sub/.env", "A=dotenv\n")
	s.expectNotice("sub", "echo $A", "", "is blocked")

	settings, trust := filepath.Join(s.Home, ".config/direnv/direnv.toml"), "[whitelist]\nprefix = ['"+filepath.Dir(s.Home)+"']\n"
	s.Write(settings, trust)
	s.expect("sub", "echo $A", "envrc")
	s.Write(settings, trust+"[global]\nload_dotenv = true\n")
	s.expect("sub", "echo $A", "dotenv")
	hooktest.Must(t, os.Remove(s.Path(".envrc")))
	s.expect("sub", "echo $A", "dotenv")
	s.expect("", "cd sub; echo $A", "dotenv")
}

func TestAPathThroughASymlink(t *testing.T) {
	s := newSession(t, "bash")
	s.envrc("real", "export A=1")
	hooktest.Must(t, os.Symlink("real", s.Path("link")))
	const allow = "cd link 2>/dev/null; direnv allow; "
	s.expect("", allow+"echo $A", s.Exec(s.Command(s.shell, "-c", allow+`eval "$(direnv export bash)"; printf %s "$A"`)).Stdout)
}

func TestTheUsersShellKeepsWorking(t *testing.T) {
	inEachShell(t, func(t *testing.T, s *session) {
		s.envrc("a", "export A=hunter2 ARGC=0 UID Z=last") // each shell has a read-only one
		const aliases = "shopt -s expand_aliases 2>/dev/null; "
		for profile, want := range map[string]string{
			`cd() { builtin cd "$@" && echo mine; }`:                          "mine\nhunter2",
			aliases + `z() { builtin cd "$@" && echo zoxide; }; alias cd='z'`: "zoxide\nhunter2",
			aliases + `alias cd='cd -P'`:                                      "hunter2",
			`direnv() { command direnv "$@"; }; set -u`:                       "hunter2",
			s.Read(s.envFile):                                                 "hunter2", // a second copy of the line
		} {
			s.profile = profile
			s.expect("", "cd a && echo $A", want)
		}

		s.profile = `cd() { builtin cd "$@" && return 7; }`
		s.expect("", "cd a; echo $? $Z", "7 last")

		s.profile = ""
		if r := s.Exec(s.call("", "set -xv; cd a; echo $Z")); r.Stdout != "last\n" || strings.Contains(r.Stderr, "hunter2") {
			t.Errorf("a trace shows values: %s", r)
		}
		s.expect("", "mkdir gone; cd gone; rmdir ../gone; direnv version >/dev/null 2>&1; cd \"$CLAUDE_PROJECT_DIR/a\" 2>/dev/null; echo $Z", "last")
	})
}

func TestAnEnvrcThatReplacesPath(t *testing.T) {
	inEachShell(t, func(_ *testing.T, s *session) {
		s.envrc("a", "export PATH=/nowhere")
		s.envrc("b", "export B=2")
		s.expect("a", "echo $PATH; cd ../b; echo $B", "/nowhere\n2")
	})
}
