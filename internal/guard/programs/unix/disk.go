package unix

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// mkfs follows the programs that make a file system. The option for a trial run
// depends on its type: -n is one for ext4, and sets the label of a FAT disk.
func mkfs(c *command.Call) (command.Stream, bool) {
	h := hazard{device: true, valued: "-L -E -O -T -t -U -M --type", rule: &command.DiskOverwrite, what: "format a disk"}
	name := c.Program()
	if kind, ok := (command.Flags{Valued: h.valued}).Parse(c.Args[1:]).Value("-t --type"); ok && name == "mkfs" {
		name += "." + kind.Text
	}
	switch {
	case wordlist.Has("mkfs mke2fs mkfs.ext2 mkfs.ext3 mkfs.ext4 mkntfs mkfs.ntfs", name):
		h.unless = "-n --no-action -h"
	case name == "mkfs.btrfs", name == "mkswap":
		h.unless = "-h -V"
	case name == "mkfs.xfs", strings.HasPrefix(name, "newfs"):
		h.unless = "-N"
	}
	return h.Follow(c)
}

// mayBeDevice is false for an image file.
func mayBeDevice(c *command.Call, w command.Word) bool {
	path := c.Path(w)
	return effect.StartsWithHole(w.Text) || effect.IsDevice(path)
}
