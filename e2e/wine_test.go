//go:build linux && amd64

package e2e

import (
	"bytes"
	"net"
	"net/rpc"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/dev/release"
)

const (
	wineHome    = `C:\users\dev`
	wineProject = wineHome + `\My Project`
	winePlugin  = wineHome + `\.claude\hookbelt-plugin`
)

// wine is a Windows machine with the windows-amd64 release on it. It sees
// nothing but its drive C:, and the sandbox's Project is wineProject.
type wine struct {
	*hooktest.Sandbox

	program, drive string
	target         release.Target
}

func newWine(t *testing.T) wine {
	t.Helper()
	s, source := hooktest.New(t), hooktest.Source(t)
	prefix := filepath.Join(s.Home, "wine")
	w := wine{s, hooktest.Tool(t, "wine"), filepath.Join(prefix, "drive_c"), release.Target{OS: "windows", Arch: "amd64"}}
	server, compiler := hooktest.Tool(t, "wineserver"), hooktest.Tool(t, "x86_64-w64-mingw32-gcc")
	for name, value := range map[string]string{
		"WINEPREFIX": prefix, "WINEDEBUG": "-all", "USER": "dev",
		"WINEDLLOVERRIDES":  "mscoree,mshtml,winemenubuilder.exe=", // Wine would offer to download the first two
		"CLAUDE_CONFIG_DIR": wineHome + `\.claude`, "CLAUDE_PROJECT_DIR": wineProject,
	} {
		s.Setenv(name, value)
	}
	s.Unsetenv("SHELL")

	// These start Wine's services, which would hold any pipe open.
	hooktest.Must(t, os.Mkdir(prefix, 0o755))
	hooktest.Must(t, s.Command(server, "-p").Run())
	t.Cleanup(func() {
		_ = s.Command(server, "-k").Run() // this prefix's server alone
		_ = s.Command(server, "-w").Run()
	})
	hooktest.Must(t, s.Command(w.program, "wineboot", "--init").Run())
	hooktest.Must(t, os.Remove(filepath.Join(prefix, "dosdevices", "z:")))

	shim := filepath.Join(source.Root, "e2e", "testdata", "bcryptprimitives.c")
	mustSucceed(t, s, s.Command(compiler, "-shared", "-o", w.unix(`C:\windows\system32\bcryptprimitives.dll`), shim, "-ladvapi32"))
	hooktest.Must(t, source.Stage(w.target, w.unix(winePlugin)))
	s.Project = w.unix(wineProject)
	hooktest.Must(t, os.MkdirAll(s.Project, 0o755))
	w.relayGit(t)
	return w
}

// unix is where a path on drive C: really lies. Wine ignores letter case.
func (w wine) unix(path string) string {
	found := w.drive
	for name := range strings.SplitSeq(strings.ReplaceAll(path[len("C:"):], `\`, "/"), "/") {
		entries, _ := os.ReadDir(found)
		for _, e := range entries {
			if strings.EqualFold(e.Name(), name) {
				name = e.Name()
			}
		}
		found = filepath.Join(found, name)
	}
	return found
}

func (w wine) run(binary string, stdin []byte, args ...string) hooktest.Result {
	cmd := w.Command(w.program, append([]string{winePlugin + `\` + w.target.BinaryPath(binary)}, args...)...)
	cmd.Stdin = bytes.NewReader(stdin)
	return w.Exec(cmd)
}

func (w wine) payload(recording string) hooktest.Payload {
	return w.Payload(recording).With("cwd", wineProject).With("transcript_path", wineHome+`\.claude\transcript.jsonl`)
}

func (w wine) relayGit(t *testing.T) {
	t.Helper()
	built, err := hooktest.Source(t).Build(w.target, "./e2e/testdata/git")
	hooktest.Must(t, err)
	w.Write(w.unix(`C:\windows\git.exe`), w.Read(filepath.Join(built, "git.exe")))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	hooktest.Must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	w.Setenv("GIT_RELAY", listener.Addr().String())
	server := rpc.NewServer()
	hooktest.Must(t, server.RegisterName("git", gitRelay{w}))
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go server.ServeConn(conn)
		}
	}()
}

type gitRelay struct{ w wine }

// Run answers as Git for Windows does, with paths such as C:/users/dev.
func (g gitRelay) Run(call struct {
	Dir, Stdin string
	Args       []string
}, result *hooktest.Result,
) error {
	for i, arg := range call.Args {
		if strings.HasPrefix(strings.ToUpper(arg), "C:") {
			call.Args[i] = g.w.unix(arg)
		}
	}
	var stdout, stderr strings.Builder
	cmd := g.w.Command("git", call.Args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = g.w.unix(call.Dir), strings.NewReader(call.Stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		return err
	}
	*result = hooktest.Result{Stdout: strings.ReplaceAll(stdout.String(), g.w.drive, "C:"), Stderr: stderr.String(), Code: cmd.ProcessState.ExitCode()}
	return nil
}
