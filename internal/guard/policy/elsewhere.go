package policy

import (
	"path"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// Paths on another machine are judged by their names alone.

// whole is the folder that a target takes all of: itself, or dir for "dir/*".
func whole(t effect.Target) (string, bool) {
	if t.Select != nil {
		return t.Select.Root, t.Select.All
	}
	if !t.Glob {
		return t.Path, true
	}
	base, rest := fspath.SplitGlob(t.Path)
	return base, strings.Trim(rest, "*/.") == ""
}

// isThrowaway reports whether a target is a fresh container's own.
func isThrowaway(t effect.Target) bool { return t.Machine != nil && t.Machine.Throwaway }

// namesOutput reports whether a relative target is spelled as build output is.
func namesOutput(t effect.Target) bool {
	relative := strings.IndexAny(t.Shown, `/~$."`) != 0 && !fspath.IsAbs(t.Shown)
	return relative && (protect.UsualOutput(t.Shown) || fspath.Base(t.Shown) == "bin")
}

// throughMounts repeats a recursive effect on what is mounted below its target.
func (p *Policy) throughMounts(e effect.Effect) {
	dir, all := whole(e.Target)
	for _, m := range e.Target.Machine.Mounts {
		if all && e.Recursive && !m.ReadOnly && fspath.Within(dir, m.Inside) {
			e.Target = m.Outside
			p.Judge(e)
		}
	}
}

func (p *Policy) deleteElsewhere(e effect.Effect) {
	t := e.Target
	p.throughMounts(e)
	dir, all := whole(t)
	switch {
	case t.Machine.Throwaway || e.Disposal == effect.Trash || p.isScratch(t):
	case isDisk(t.Path):
		p.report(e, &command.DiskOverwrite, "destroy the disk "+shown(t))
	case all && (e.Recursive || t.Select != nil) && effect.Known(dir) && vitalAnywhere(dir) != "":
		p.report(e, &Wipe, "delete "+vitalAnywhere(dir)+onMachine(t.Machine))
	case protect.ByName(t.Path).Has(protect.Credential | protect.EnvFile | protect.Startup):
		p.report(e, &ProtectedChange, "delete "+shown(t))
	case isSingleDelete(e) || looksDisposable(e, dir):
	case !effect.Known(t.Path):
		p.report(e, &command.UnknownTarget, "delete "+shown(t)+", and what that names cannot be worked out")
	case !e.Site.Lenient:
		p.report(e, &Outside, "delete "+shown(t))
	}
}

// looksDisposable reports whether a delete in dir names output, logs or leftovers.
func looksDisposable(e effect.Effect, dir string) bool {
	t := e.Target
	output := protect.SureOutput(t.Path) || namesOutput(t) || protect.UsualOutput(fspath.Base(t.Path)) || protect.UsualOutput(fspath.Base(dir))
	cached := wordlist.Has("target tmp", fspath.Base(fspath.Dir(dir))) || strings.Contains(dir+"/", "/cache/")
	leftover := protect.IsLog(t.Path) || !e.Recursive && wordlist.Has(".lock .bak .old .orig .sock", path.Ext(t.Path))
	return output || cached || leftover
}

func (p *Policy) reownElsewhere(e effect.Effect, verb string) {
	t := e.Target
	p.throughMounts(e)
	if dir, all := whole(t); all && e.Recursive && !t.Machine.Throwaway && effect.Known(dir) {
		// Handing a new account its own home folder is routine on a server.
		if name := vitalAnywhere(dir); name != "" && name != "the home folder" {
			p.report(e, &Wipe, verb+" "+name+onMachine(t.Machine))
		}
	}
}

// writeUnseen judges a write to a file that cannot be looked at: it lies on
// another machine, or in a folder that is unknown.
func (p *Policy) writeUnseen(e effect.Effect, t effect.Target) {
	class := protect.ByName(t.Path)
	switch {
	case isDisk(t.Path):
		p.report(e, &command.DiskOverwrite, "overwrite the disk "+shown(t))
	case e.Site.Lenient || isThrowaway(t) || p.isScratch(t):
	case class.Secret() && e.Kind != effect.Touch:
		p.report(e, &ProtectedChange, "write to the secret "+shown(t))
	case class.Has(protect.Startup):
		p.report(e, &StartupChange, "change "+shown(t))
	case class.Has(protect.Settings) && t.Machine == nil:
		p.report(e, &command.SettingsChange, "change "+shown(t))
	}
}
