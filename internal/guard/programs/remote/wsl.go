package remote

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

const wslValued = "-d --distribution -u --user --cd --shell-type"

// hostRoot is where a Linux guest sees a working directory that is on no drive.
const hostRoot = "/mnt/host"

// wsl runs in the working directory, and sees this machine's drives in /mnt.
func wsl(_ *route, c *command.Call, args []command.Word) command.Stream {
	dir := guestPath(c.Dir)
	if len(args) > 0 && (args[0].Text == "~" || args[0].Text == home(c)) {
		dir, args = command.RemoteHome, args[1:]
	}
	p := command.Flags{Valued: wslValued, Ordered: true, Whole: true}.Parse(args)
	if to, ok := p.Value("--cd"); ok {
		if dir = to.Text; strings.HasPrefix(dir, "~") {
			dir = command.RemoteHome + dir[1:]
		} else if !strings.HasPrefix(dir, "/") {
			dir = guestPath(c.Path(to))
		}
	}
	there := c.On(&effect.Machine{Name: "WSL", Mounts: drives(c)}, dir)
	switch {
	case len(p.Operands) == 0:
		return there.Run(command.Lits("bash"))
	case p.Has("-e --exec"):
		return there.Run(p.Operands)
	}
	return there.Script(command.Bash, commandLine(p.Operands))
}

// managesWSL recognises the likes of "wsl --unregister", which run nothing.
func managesWSL(program string, args []command.Word) bool {
	return program == "wsl" && len(args) > 0 && strings.HasPrefix(args[0].Text, "-") && !wordlist.Has(wslValued+" -e --exec --system --", args[0].Text)
}

func home(c *command.Call) string {
	dir, _ := c.Var("HOME")
	return dir.Text
}

func guestPath(path string) string {
	switch {
	case fspath.HasDrive(path):
		return fspath.Join("/mnt/"+strings.ToLower(path[:1]), "."+path[2:])
	case fspath.IsWindows(path) || !fspath.IsAbs(path):
		return effect.Hole
	}
	return hostRoot + strings.TrimSuffix(path, "/")
}

func drives(c *command.Call) []effect.Mount {
	mounts := []effect.Mount{{Inside: hostRoot, Outside: effect.Target{Path: "/", Machine: c.Machine}}}
	for letter := 'a'; letter <= 'z'; letter++ {
		inside := "/mnt/" + string(letter)
		mounts = append(mounts, effect.Mount{Inside: inside, Outside: effect.Target{Path: fspath.AsDrive(inside), Machine: c.Machine}})
	}
	return mounts
}
