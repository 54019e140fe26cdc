package policy

import (
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// Lists of paths as plainPath spells them, separated by spaces.
const (
	systemFolders = "/applications /bin /boot /cores /dev /etc /home /lib /lib32 /lib64 /libx32 /library /media /mnt /nix /opt /private /proc /run " +
		"/sbin /snap /srv /sys /system /users /usr /var /volumes /usr/bin /usr/sbin /usr/lib /usr/lib64 /usr/libexec /usr/share " +
		"/usr/include /usr/local /usr/local/bin /var/lib /system/library /nix/store /boot/efi /windows /windows/system32 " +
		"/windows/syswow64 /programdata"
)

const homeFolder = "the home folder"

// vitalAnywhere names a path that no machine can do without, or returns "".
func vitalAnywhere(path string) string {
	plain := plainPath(path)
	rel, inHome := inAnyHome(plain)
	switch {
	case plain == "/" || fspath.IsRoot(path):
		return "everything under " + fspath.AsDrive(path)
	case wordlist.Has(systemFolders, plain) || plain == "/program files" || plain == "/program files (x86)":
		return "the system folder " + path
	case inHome && rel == "":
		return homeFolder
	}
	return ""
}

// vital is vitalAnywhere on this machine, where the project counts too.
func (p *Policy) vital(path string) string {
	if name := vitalAnywhere(path); name != "" {
		return name
	}
	common, _ := p.Facts.Repository(p.Places.Project)
	inGitFolder, _ := fspath.Rel(common, path)
	switch {
	case fspath.Within(path, p.Places.Home): // the path is the home folder, or one above it
		return homeFolder
	case fspath.Within(path, p.Places.Project):
		return "the whole project"
	case fspath.Within(path, p.Start) && !p.Facts.IsOutput(path):
		return "the folder that this session works in"
	case common != "" && fspath.Within(path, common), wordlist.Has("objects refs objects/pack refs/heads", inGitFolder):
		return "the project's git history"
	}
	return ""
}

// isTop reports whether a path is the top of the project, or the session's folder in it.
func (p *Policy) isTop(path string) bool {
	return strings.EqualFold(path, p.Places.Project) || strings.EqualFold(path, p.Start)
}

// isSystemFile reports whether a path is one that the operating system installed.
func isSystemFile(path string) bool {
	plain := plainPath(path)
	inSystemFolder := wordlist.Has("/etc /bin /sbin /usr/bin /usr/sbin", fspath.Dir(plain))
	atTopOfDrive := fspath.HasDrive(path) && fspath.Dir(plain) == "/"
	isLibrary := wordlist.HasAnyPrefix(plain, "/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/") && strings.Contains(fspath.Base(plain), ".so")
	return inSystemFolder || atTopOfDrive || isLibrary || fspath.Within("/boot", plain) || fspath.Within("/windows", plain)
}

// isSystemLink reports whether a place is a symlink that stands for a system folder,
// as /bin does on Linux and /etc on macOS. Losing it is as bad as losing the folder.
func isSystemLink(place effect.Place) bool {
	return place.Type == effect.Symlink && wordlist.Has(systemFolders, plainPath(place.Path))
}

// wipes reports a Wipe, and is true, if one of the paths is vital. Callers give a
// path both as written and with its symlinks resolved.
func (p *Policy) wipes(e effect.Effect, verb string, paths ...string) bool {
	for _, path := range paths {
		if name := p.vital(path); name != "" {
			p.report(e, &Wipe, verb+" "+name)
			return true
		}
	}
	return false
}

// reownsTree is wipes for a search that hands a whole tree to chown or chmod.
func (p *Policy) reownsTree(e effect.Effect, verb string) bool {
	roots := effect.Target{Path: e.Target.Select.Root, Glob: e.Target.Select.RootGlob}
	for _, root := range p.Facts.Paths(roots) {
		resolved := p.Facts.Locate(root, true).Path
		routine := e.Kind == effect.Chmod && p.isOwnProject(resolved)
		if e.Target.Select.TopLevels { // find ~ -maxdepth 1 -type d -exec chmod 700 {} +
			routine = p.isOwnProject(resolved) || e.Kind == effect.Chmod && resolved == p.Places.Home
		}
		if !routine && p.wipes(e, verb, root, resolved) {
			return true
		}
	}
	return false
}
