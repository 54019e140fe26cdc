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

// A path on another machine, as in `ssh host rm -r /srv/app`, cannot be looked
// at. It is judged by its name alone.

// folderOf is the folder that a target starts from, and whether it takes all that
// is in it. Both src and src/* take all of src, and src/*.o does not.
func folderOf(t effect.Target) (dir string, all bool) {
	if t.Select != nil {
		return t.Select.Root, t.Select.All
	}
	if !t.Glob {
		return t.Path, true
	}
	base, rest := fspath.SplitGlob(t.Path)
	return base, strings.Trim(rest, "*/.") == ""
}

// namesOutput reports whether a relative target is spelled as build output is.
func namesOutput(t effect.Target) bool {
	relative := strings.IndexAny(t.Shown, `/~$."`) != 0 && !fspath.IsAbs(t.Shown)
	return relative && (protect.UsualOutput(t.Shown) || fspath.Base(t.Shown) == "bin")
}

// throughMounts repeats a recursive effect on what is mounted below its target.
func (p *Policy) throughMounts(e effect.Effect) {
	dir, all := folderOf(e.Target)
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
	dir, all := folderOf(t)
	empties := all && (e.Recursive || t.Select != nil)
	switch {
	case e.Disposal == effect.Trash || p.isWorthless(t):
	case namesDisk(t):
		p.report(e, &command.DiskOverwrite, "destroy the disk "+shown(t))
	case empties && effect.Known(dir) && vitalAnywhere(dir) != "":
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
	if dir, all := folderOf(t); all && (e.Recursive || t.Select != nil) && !t.Machine.Throwaway && effect.Known(dir) {
		// Handing a new account its own home folder is routine on a server.
		if name := vitalAnywhere(dir); name != "" && name != homeFolder {
			p.report(e, &Wipe, verb+" "+name+onMachine(t.Machine))
		}
	}
}
