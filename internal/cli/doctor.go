package cli

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"

	"golang.org/x/term"

	"hookbelt/internal/cli/doctor"
	"hookbelt/internal/host/settings"
	"hookbelt/internal/sys/files"
)

var doctorCommand = Command{
	Name:    "doctor",
	Args:    "[--notify] [--json] [--plugin-dir DIR]",
	Summary: "Prove that the hooks work here, and find what switches them off",
	Help: `It finds the copy of hookbelt that Claude Code loads, and runs that copy's hooks
on sample input in a scratch folder. Your own hooks are read, and never run.
The exit code is 1 if there is a fault; warnings leave it 0.`,
	Setup: func(flags *flag.FlagSet) func(*Env, []string) error {
		r := doctor.Request{ManagedDir: settings.ManagedDir()}
		flags.BoolVar(&r.Notify, "notify", false, "send a sample notification")
		flags.StringVar(&r.PluginDir, "plugin-dir", "", "try the copy in `dir`, as claude --plugin-dir would load it")
		asJSON := flags.Bool("json", false, "print one JSON object")
		return func(env *Env, args []string) error {
			if len(args) > 0 {
				return UsageError(fmt.Sprintf("unexpected argument %q", args[0]))
			}
			return examine(env, r, *asJSON)
		}
	},
}

func examine(env *Env, r doctor.Request, asJSON bool) (err error) {
	r.Project = sessionFolder(env)
	if r.PluginDir != "" && !filepath.IsAbs(r.PluginDir) {
		r.PluginDir = filepath.Join(env.Cwd, r.PluginDir)
	}
	for _, w := range []io.Writer{env.Stdout, env.Stderr} {
		if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
			r.Terminal = func(sequence string) { fmt.Fprint(f, sequence) }
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt) // so that the scratch folder goes
	defer stop()
	report := doctor.Examine(ctx, r)
	switch {
	case ctx.Err() != nil:
		return ErrReported
	case asJSON:
		enc := json.NewEncoder(env.Stdout)
		enc.SetEscapeHTML(false)
		err = enc.Encode(report)
	default:
		_, err = fmt.Fprint(env.Stdout, report)
	}
	if err == nil && report.Count(doctor.Fault) > 0 {
		return ErrReported
	}
	return err
}

// sessionFolder is where the session started, or most likely would: the nearest folder of
// the project that has settings of its own, as a package of a monorepo may.
func sessionFolder(env *Env) string {
	if dir := os.Getenv("CLAUDE_PROJECT_DIR"); dir != "" {
		return dir
	}
	for dir := files.RealPath(env.Cwd); len(dir) > len(env.Project); dir = filepath.Dir(dir) {
		for _, name := range []string{"settings.json", "settings.local.json", "hookbelt.toml"} {
			if files.Exists(filepath.Join(dir, ".claude", name)) {
				return dir
			}
		}
	}
	return env.Project
}
