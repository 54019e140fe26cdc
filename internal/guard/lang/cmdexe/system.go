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

// systemChanges lists the uses of a program that harm the machine itself.
var systemChanges = [...]struct {
	programs string
	// needs holds lists of arguments. One from each list must be given.
	needs []string
	what  string
}{
	{"vssadmin", []string{"delete resize"}, "delete shadow copies"},
	{"wbadmin", []string{"delete"}, "delete backups"},
	{"wmic", []string{"shadowcopy useraccount", "delete"}, "delete shadow copies or accounts"},
	{"bcdedit", []string{"/set /delete /deletevalue /import"}, "change how the machine boots"},
	{"cipher", []string{"/w"}, "overwrite a drive's free space, so that no deleted file can be recovered"},
	{"schtasks", []string{"/delete"}, "delete scheduled tasks"},
	{"sc", []string{"delete"}, "delete a service"},
	{"net net1", []string{"user localgroup", "/delete /del"}, "remove an account or a group"},
	{"wevtutil", []string{"cl clear-log"}, "clear an event log"},
	{"fsutil", []string{"deletejournal setzerodata"}, "erase file system data"},
	{"manage-bde", []string{"-off -delete -forcerecovery"}, "remove a drive's encryption or its keys"},
	{"mountvol", []string{"/d /p"}, "unmount a volume"},
}

func changeSystem(c *command.Call, program string) bool {
	for _, row := range systemChanges {
		if !wordlist.Has(row.programs, program) {
			continue
		}
		lacks := func(list string) bool {
			return !slices.ContainsFunc(c.Args[1:], func(w command.Word) bool {
				name, _, _ := strings.Cut(strings.ToLower(strings.Replace(w.Text, "//", "/", 1)), ":")
				return wordlist.Has(list, name)
			})
		}
		if !slices.ContainsFunc(row.needs, lacks) && lacks("/?") {
			c.Hazard(&command.SystemChange, row.what)
		}
		return true
	}
	return false
}

// format is false without a drive, since other programs have this name too.
func format(c *command.Call, a arguments) bool {
	i := slices.IndexFunc(a.operands, func(w command.Word) bool { return fspath.HasDrive(w.Text) && len(w.Text) <= len(`C:\`) })
	if i >= 0 {
		c.Hazard(&command.DiskOverwrite, "format the drive "+a.operands[i].Text[:2])
	}
	return i >= 0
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
