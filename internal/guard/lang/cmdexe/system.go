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
		verb, _ := cutField(strings.TrimSpace(line), blanks)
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
