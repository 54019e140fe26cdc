//go:build unix

package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"hookbelt/internal/config"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/host/hook"
)

// toyPlugin is the real launcher over a source tree that builds in a moment.
type toyPlugin struct {
	*hooktest.Sandbox

	root string
}

const toyMain = `package main

import ("io"; "os"; "hookbelt/internal/cli")

func main() {
	os.Stdout.WriteString(cli.Version + " ")
	for _, arg := range os.Args[1:] { os.Stdout.WriteString("<" + arg + ">") }
	io.Copy(os.Stdout, os.Stdin)
	os.Exit(7)
}
`

func newToyPlugin(t *testing.T) toyPlugin {
	t.Helper()
	s := hooktest.NewNamed(t, "Zoë's $HOME")
	p := toyPlugin{s, filepath.Join(s.Home, "plugin")}
	for _, name := range []string{"hooks/launch.sh", "bin/hookbelt"} {
		p.put(name, s.Read(filepath.Join(hooktest.Source(t).Root, name)))
	}
	p.put(".claude-plugin/plugin.json", "{\n  \"version\": \"1.2.3\"\n}\n")
	p.put("go.mod", "module hookbelt\n")
	p.put("internal/cli/cli.go", "package cli\n\nvar Version string\n")
	for _, name := range []string{"bash-guard", "direnv-reloader", "hookbelt"} {
		p.put("cmd/"+name+"/main.go", toyMain)
	}
	lendGo(t, s)
	counter := s.Write(filepath.Join(s.Temp, "bin", "go"), "#!/bin/sh\necho >>\"$TMPDIR/builds\"\nPATH=${PATH#*:} exec go \"$@\"\n")
	s.Write(filepath.Join(s.Temp, "builds"), "")
	s.PrependPath(filepath.Dir(counter))
	return p
}

func (p toyPlugin) put(name, text string) { p.Write(filepath.Join(p.root, name), text) }

func (p toyPlugin) builds() int { return len(p.Read(filepath.Join(p.Temp, "builds"))) }

func (p toyPlugin) handler(binary string, payload []byte) *exec.Cmd {
	cmd := p.Command("sh", "-c", `set -- "${CLAUDE_PLUGIN_ROOT}" `+binary+`; . "$1/hooks/launch.sh"`)
	cmd.Env, cmd.Stdin = append(cmd.Env, "CLAUDE_PLUGIN_ROOT="+p.root), bytes.NewReader(payload)
	return cmd
}

func (p toyPlugin) answer(binary, recording string) hook.Output {
	return p.Answer(p.Exec(p.handler(binary, p.Payload(recording))))
}

func (p toyPlugin) expect(t *testing.T, stdout string, builds int) {
	t.Helper()
	if r := p.Exec(p.handler("bash-guard", []byte("input"))); r != (hooktest.Result{Stdout: stdout, Code: 7}) || p.builds() != builds {
		t.Fatalf("want %q after %d builds, got %d builds and %s", stdout, builds, p.builds(), r)
	}
}

func TestLauncherBuildsOnceForHooksThatStartTogether(t *testing.T) {
	p := newToyPlugin(t)
	var hooks sync.WaitGroup
	for i := range 8 {
		payload := `{"text":"%s \\n ` + strconv.Itoa(i) + `"}`
		hooks.Go(func() {
			if out, _ := p.handler("bash-guard", []byte(payload)).CombinedOutput(); string(out) != "1.2.3 "+payload {
				t.Errorf("hook %d printed %q", i, out)
			}
		})
	}
	hooks.Wait()
	p.Setenv("PATH", "") // once built, it starts no other program
	p.expect(t, "1.2.3 input", 1)
}

func TestLauncherBuildsAgainAfterAnUpdate(t *testing.T) {
	p := newToyPlugin(t)
	p.expect(t, "1.2.3 input", 1)

	// Times in the future also show that a wrong clock causes just one build.
	p.put(".claude-plugin/plugin.json", "{\n  \"version\": \"2.0.0\"\n}\n")
	p.put(".git/logs/HEAD", "pull\n")
	const nested = "internal/guard/lang/bash/word.go"
	p.put(nested, "package bash\n")
	for i, name := range []string{".claude-plugin/plugin.json", ".git/logs/HEAD", nested} {
		later := time.Now().Add(time.Duration(i+1) * time.Hour)
		hooktest.Must(t, os.Chtimes(filepath.Join(p.root, name), later, later))
		if name == nested { // an edit waits for the next session
			p.Exec(p.handler("direnv-reloader", p.Payload("SessionStart-startup")))
		}
		p.expect(t, "2.0.0 input", 2+i)
		p.expect(t, "2.0.0 input", 2+i)
	}
}

func TestLauncherTakesOverFromAKilledBuild(t *testing.T) {
	p := newToyPlugin(t)
	p.put("libexec/.lock", mustSucceed(t, p.Sandbox, p.Command("sh", "-c", "echo $$")))
	p.Write(filepath.Join(p.Temp, "bin", "sleep"), "#!/bin/sh\necho waited >&2\n")
	p.expect(t, "1.2.3 input", 1)
}

func TestLauncherRunsTheCommandLineThroughALink(t *testing.T) {
	p := newToyPlugin(t)
	hooktest.Must(t, os.Symlink("../plugin/bin/hookbelt", p.Path("link")))
	if r := p.Exec(p.Command(p.Path("link"), "a b", "")); r != (hooktest.Result{Stdout: "1.2.3 <a b><>", Code: 7}) {
		t.Error(r)
	}
}

func TestLauncherWithoutGoAsksForShellCommandsAlone(t *testing.T) {
	p := newToyPlugin(t)
	hideTool(t, p.Sandbox, "go")
	verdict, reason := hooktest.Verdict(p.answer("bash-guard", "PreToolUse-Bash"))
	mustMention(t, verdict+": "+reason, "ask: ", "Install Go", "release")
	mustMention(t, p.answer("direnv-reloader", "SessionStart-startup").SystemMessage, "Install Go")

	p.SetOption(config.BashGuard, "false")
	p.SetOption(config.FileGuard, "false")
	if out := p.answer("bash-guard", "PreToolUse-Bash"); out != (hook.Output{}) {
		t.Errorf("with both guards off: %+v", out.Specific)
	}
	p.SetOption(config.BashGuard, "true")
	for binary, recording := range map[string]string{
		"formatter": "PostToolUseFailure-Bash", "file-guard": "PreToolUse-Edit",
		"audit-log": "SessionStart-startup", "direnv-reloader": "SessionEnd",
	} {
		if out := p.answer(binary, recording); out != (hook.Output{}) {
			t.Errorf("%s on %s: %+v", binary, recording, out)
		}
	}
}

func TestLauncherRetriesAFailedBuildOncePerSession(t *testing.T) {
	p := newToyPlugin(t)
	p.put("cmd/hookbelt/main.go", "package main\n\nfunc main() { broken() }\n")
	for range 2 {
		verdict, reason := hooktest.Verdict(p.answer("bash-guard", "PreToolUse-Bash"))
		mustMention(t, verdict+": "+reason, "ask: ", "the build failed")
	}
	r := p.Exec(p.Command(filepath.Join(p.root, "bin", "hookbelt"), "version"))
	if r.Code != 1 || !strings.Contains(r.Stderr, "undefined: broken") || p.builds() != 2 {
		t.Errorf("after %d builds: %s", p.builds(), r)
	}
	p.put("cmd/hookbelt/main.go", toyMain)
	p.Exec(p.handler("direnv-reloader", p.Payload("SessionStart-startup")))
	p.expect(t, "1.2.3 input", 3)
}

// BenchmarkLauncher shows what a source install adds to each hook, beside the
// cost of a shell that does nothing but start the same binary.
func BenchmarkLauncher(b *testing.B) {
	s, root := hooktest.New(b), hooktest.Source(b).Root
	plugin, guard := filepath.Join(s.Home, "plugin"), hooktest.Binary(b, "bash-guard")
	s.Write(filepath.Join(plugin, "libexec", ".built"), "")
	hooktest.Must(b, os.Symlink(guard, filepath.Join(plugin, "libexec", "bash-guard")))
	for _, name := range []string{".claude-plugin", "hooks"} {
		hooktest.Must(b, os.Symlink(filepath.Join(root, name), filepath.Join(plugin, name)))
	}
	payload := s.Payload("PreToolUse-Bash")
	s.Compare(b,
		hooktest.Contender{Name: "release", Argv: []string{guard}, Stdin: payload},
		hooktest.Contender{Name: "shell", Argv: []string{"sh", "-c", `exec "$0"`, guard}, Stdin: payload},
		hooktest.Contender{Name: "source", Argv: []string{"sh", "-c", `. "$1/hooks/launch.sh"`, "sh", plugin, "bash-guard"}, Stdin: payload},
	)
}
