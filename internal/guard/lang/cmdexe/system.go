package cmdexe

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// systemChange is a use of a program that harms the machine itself.
type systemChange struct {
	// needs holds lists of arguments. One from each list must be given.
	needs []string
	what  string
}

var systemChanges = command.Table{
	{Names: "vssadmin", Traits: command.Destructive, As: &systemChange{[]string{"delete resize"}, "delete shadow copies"}},
	{Names: "wbadmin", Traits: command.Destructive, As: &systemChange{[]string{"delete"}, "delete backups"}},
	{Names: "wmic", As: &systemChange{[]string{"shadowcopy useraccount", "delete"}, "delete shadow copies or accounts"}},
	{Names: "bcdedit", Traits: command.Destructive, As: &systemChange{[]string{"/set /delete /deletevalue /import"}, "change how the machine boots"}},
	{Names: "cipher", Traits: command.Destructive, As: &systemChange{[]string{"/w"}, "overwrite a drive's free space, so that no deleted file can be recovered"}},
	{Names: "schtasks", As: &systemChange{[]string{"/delete"}, "delete scheduled tasks"}},
	{Names: "sc", As: &systemChange{[]string{"delete"}, "delete a service"}},
	{Names: "net net1", As: &systemChange{[]string{"user localgroup", "/delete /del"}, "remove an account or a group"}},
	{Names: "wevtutil", As: &systemChange{[]string{"cl clear-log"}, "clear an event log"}},
	{Names: "fsutil", As: &systemChange{[]string{"deletejournal setzerodata"}, "erase file system data"}},
	{Names: "manage-bde", As: &systemChange{[]string{"-off -delete -forcerecovery"}, "remove a drive's encryption or its keys"}},
	{Names: "mountvol", As: &systemChange{[]string{"/d /p"}, "unmount a volume"}},
}

func (s *systemChange) Follow(c *command.Call) (command.Stream, bool) {
	lacks := func(list string) bool {
		return !slices.ContainsFunc(c.Args[1:], func(w command.Word) bool {
			name, _, _ := strings.Cut(strings.ToLower(strings.Replace(w.Text, "//", "/", 1)), ":")
			return wordlist.Has(list, name)
		})
	}
	if !slices.ContainsFunc(s.needs, lacks) && lacks("/?") {
		c.Hazard(&command.SystemChange, s.what)
	}
	return command.Opaque(), true
}

// format needs a drive, since other programs have this name too.
func format(c *command.Call, a arguments) {
	i := slices.IndexFunc(a.operands, func(w command.Word) bool { return fspath.HasDrive(w.Text) && len(w.Text) <= len(`C:\`) })
	if i >= 0 {
		c.Hazard(&command.DiskOverwrite, "format the drive "+a.operands[i].Text[:2])
	}
}

func diskpart(c *command.Call, a arguments) {
	script := c.Input()
	if a.has("s") && len(a.operands) > 0 {
		var ok bool
		if script, ok = c.ReadFile(a.operands[0]); !ok {
			script = effect.Hole
		}
	}
	for line := range strings.Lines(strings.ToLower(script)) {
		verb, _ := firstField(strings.TrimSpace(line))
		if wordlist.Has("clean format delete convert", verb) {
			c.Hazard(&command.DiskOverwrite, "erase a disk or partition with diskpart's "+verb)
		} else if !effect.Known(verb) {
			c.Hazard(&command.UnknownTarget, "run diskpart with a script that cannot be read")
		}
	}
}

func reg(c *command.Call, a arguments) {
	if len(a.operands) >= 2 && strings.EqualFold(a.operands[0].Text, "delete") {
		winarg.DeleteFromRegistry(c, a.operands[1].Shown(), a.has("v ve"))
	}
}
