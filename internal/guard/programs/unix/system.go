package unix

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/programs/subcommand"
	"hookbelt/internal/sys/wordlist"
)

// hazard is a program, or a subcommand, that breaks a rule whatever the disk holds.
type hazard struct {
	// pattern is as in package subcommand, in lower case. Empty matches any.
	pattern string
	// only and unless are options of which one must be given, and none may be.
	only, unless string
	// valued lists the short options whose value could be mistaken for one of those.
	valued string
	// needs holds lists of arguments to a Windows program. One from each must be given.
	needs []string
	// device limits the row to commands that name a device, and not an image file.
	device bool
	// mentions is a word that some argument must hold, unless there is --all.
	mentions string
	rule     *effect.Rule
	what     string
}

// lvmTrial lists the options with which LVM's programs change nothing.
const lvmTrial = "-t --test -h --longhelp"

var hazards = command.Table{
	{Names: "mkfs mke2fs mkswap mkdosfs mkntfs mkexfatfs newfs", Pattern: "{mkfs,newfs}[._]*", Traits: command.Destructive, As: command.FollowFunc(mkfs)},
	{Names: "wipefs", Traits: command.Destructive, As: &hazard{device: true, only: "-a -o --all --offset", valued: "-t -O", unless: "-n --no-act -h -V",
		rule: &command.DiskOverwrite, what: "erase a disk's signatures"}},
	{Names: "blkdiscard", Traits: command.Destructive, As: &hazard{device: true, unless: "-h -V", rule: &command.DiskOverwrite, what: "erase a disk"}},
	{Names: "pvcreate pvremove", Traits: command.Destructive, As: &hazard{device: true, unless: lvmTrial, rule: &command.DiskOverwrite, what: "erase a disk"}},
	{Names: "fdisk gdisk cfdisk", As: &hazard{device: true, valued: "-t -o -w -W", unless: "-l -x -s -h -V --list --list-details --getsz --read-only",
		rule: &command.DiskOverwrite, what: "repartition a disk"}},
	{Names: "sfdisk", As: &hazard{device: true, valued: "-X -Y -o -O -w -W",
		unless: "-l -d -J -s -F -g -V -n -h -v --list --dump --json --show-size --list-free --show-geometry --verify --no-act",
		rule:   &command.DiskOverwrite, what: "repartition a disk"}},
	{Names: "sgdisk", Traits: command.Destructive, As: &hazard{device: true, valued: "-c -t -b -l -R -n -d", unless: "-P --pretend",
		only: "-Z -z -o -d -n -l -R --zap --zap-all --clear --delete --new --load-backup --replicate", rule: &command.DiskOverwrite, what: "repartition a disk"}},
	{Names: "gpart gpt", As: &hazard{pattern: "destroy|delete|remove", rule: &command.DiskOverwrite, what: "repartition a disk"}},
	{Names: "parted", Traits: command.Destructive, As: &hazard{pattern: "... mklabel|mktable|mkpart|rm|resizepart", device: true, unless: "-h -v",
		rule: &command.DiskOverwrite, what: "repartition a disk"}},
	{Names: "badblocks", As: &hazard{device: true, only: "-w", rule: &command.DiskOverwrite, what: "overwrite a disk"}},
	{Names: "hdparm", As: &hazard{only: "--security-erase --security-erase-enhanced --trim-sector-ranges",
		rule: &command.DiskOverwrite, what: "erase a disk"}},
	{Names: "nvme", As: &hazard{pattern: "format|sanitize|delete-ns|write-zeroes", unless: "-h", rule: &command.DiskOverwrite, what: "erase a disk"}},
	{Names: "cryptsetup", As: &hazard{pattern: "luksformat|erase|lukserase", device: true, unless: "--test-args --usage",
		rule: &command.DiskOverwrite, what: "erase an encrypted disk"}},
	{Names: "mdadm", As: &hazard{only: "-C --create --zero-superblock", rule: &command.DiskOverwrite, what: "overwrite a disk array"}},
	{Names: "diskutil", Traits: command.Destructive, As: command.FollowFunc(quietly)},
	{Names: "diskutil", Traits: command.Destructive, As: &hazard{pattern: "erase*|reformat|partitiondisk|zerodisk|randomdisk|secureerase|splitpartition|mergepartitions",
		rule: &command.DiskOverwrite, what: "erase a disk"}},
	{Names: "diskutil", Traits: command.Destructive,
		As: &hazard{pattern: "apfs|ap|corestorage|cs|appleraid|ar delete*|erase*", rule: &command.DiskOverwrite, what: "erase a volume"}},
	{Names: "asr", As: &hazard{pattern: "restore", only: "--erase", rule: &command.DiskOverwrite, what: "erase a disk"}},

	{Names: "lvremove vgremove lvreduce", As: &hazard{unless: lvmTrial, rule: &command.SystemChange, what: "remove a logical volume"}},
	{Names: "zfs zpool", As: &hazard{pattern: "destroy|rollback|labelclear", unless: "-n", rule: &command.SystemChange, what: "destroy ZFS data"}},
	{Names: "zpool", As: &hazard{pattern: "create|add", only: "-f", unless: "-n", device: true, rule: &command.DiskOverwrite, what: "erase a disk that is in use"}},
	{Names: "sysctl", Run: sysctl},
	{Names: "btrfs", As: &hazard{pattern: "sub* del*", rule: &command.SystemChange, what: "delete a subvolume"}},
	{Names: "tmutil", As: &hazard{pattern: "delete*|disable", rule: &command.SystemChange, what: "remove Time Machine backups"}},
	{Names: "shutdown reboot halt poweroff", Everyday: "shutdown reboot halt poweroff",
		As: &hazard{unless: "-c -k -w --show --wtmp-only", rule: &command.SystemChange, what: "shut the machine down"}},
	{Names: "systemctl loginctl", As: &hazard{pattern: "poweroff|reboot|halt|kexec|rescue|emergency", unless: "--dry-run",
		rule: &command.SystemChange, what: "shut the machine down"}},
	{Names: "init telinit", Everyday: "init", As: &hazard{pattern: "0|6", rule: &command.SystemChange, what: "shut the machine down"}},
	{Names: "crontab", As: &hazard{only: "-r", rule: &command.SystemChange, what: "remove every scheduled job"}},
	{Names: "userdel deluser", As: &hazard{rule: &command.SystemChange, what: "remove an account"}},
	{Names: "dscl sysadminctl", As: &hazard{only: "-delete -deleteUser", rule: &command.SystemChange, what: "remove an account"}},
	{Names: "defaults", As: command.FollowFunc(defaults)},
	{Names: "simctl", As: &hazard{pattern: "delete|erase all", rule: &command.MachineDelete, what: "erase every simulator with its data"}},
	{Names: "csrutil", As: &hazard{pattern: "disable|clear", rule: &command.SystemChange, what: "switch System Integrity Protection off"}},
	{Names: "spctl", As: &hazard{only: "--master-disable --global-disable", rule: &command.SystemChange, what: "switch Gatekeeper off"}},
	{Names: "nvram", As: &hazard{only: "-c", rule: &command.SystemChange, what: "clear the firmware's settings"}},
	{Names: "iptables ip6tables", As: &hazard{only: "-F --flush", rule: &command.SystemChange, what: "remove every firewall rule"}},

	// Windows
	{Names: "vssadmin", Traits: command.Destructive, As: &hazard{needs: []string{"delete resize"},
		rule: &command.SystemChange, what: "delete shadow copies"}},
	{Names: "wbadmin", Traits: command.Destructive, As: &hazard{needs: []string{"delete"}, rule: &command.SystemChange, what: "delete backups"}},
	{Names: "wmic", As: &hazard{needs: []string{"shadowcopy useraccount", "delete"},
		rule: &command.SystemChange, what: "delete shadow copies or accounts"}},
	{Names: "bcdedit", Traits: command.Destructive, As: &hazard{needs: []string{"/set /delete /deletevalue /import"},
		rule: &command.SystemChange, what: "change how the machine boots"}},
	{Names: "cipher", Traits: command.Destructive, As: &hazard{needs: []string{"/w"},
		rule: &command.SystemChange, what: "overwrite a drive's free space, so that no deleted file can be recovered"}},
	{Names: "schtasks", As: &hazard{needs: []string{"/delete"}, rule: &command.SystemChange, what: "delete scheduled tasks"}},
	{Names: "sc", As: &hazard{needs: []string{"delete"}, rule: &command.SystemChange, what: "delete a service"}},
	{Names: "net net1", As: &hazard{needs: []string{"user localgroup", "/delete /del"},
		rule: &command.SystemChange, what: "remove an account or a group"}},
	{Names: "wevtutil", As: &hazard{needs: []string{"cl clear-log"}, rule: &command.SystemChange, what: "clear an event log"}},
	{Names: "fsutil", As: &hazard{needs: []string{"deletejournal setzerodata"}, rule: &command.SystemChange, what: "erase file system data"}},
	{Names: "manage-bde", As: &hazard{needs: []string{"-off -delete -forcerecovery"},
		rule: &command.SystemChange, what: "remove a drive's encryption or its keys"}},
	{Names: "mountvol", As: &hazard{needs: []string{"/d /p"}, rule: &command.SystemChange, what: "unmount a volume"}},

	{Names: "claude", As: &hazard{pattern: "plugin|plugins disable|uninstall|remove|rm|install|configure", mentions: "hookbelt",
		rule: &command.SettingsChange, what: "change or switch off hookbelt"}},
	{Names: "claude", As: &hazard{pattern: "plugin|plugins marketplace remove|rm", mentions: "hookbelt",
		rule: &command.SettingsChange, what: "uninstall hookbelt"}},
	{Names: "claude", As: &hazard{pattern: "config set|add|remove|rm", rule: &command.SettingsChange, what: "change Claude Code's settings"}},
	{Names: "hookbelt", As: &hazard{pattern: "undo", only: "--purge -purge --hook -hook",
		rule: &command.SettingsChange, what: "change what undo has kept"}},
}

func (h *hazard) Follow(c *command.Call) (command.Stream, bool) {
	fires := h.fires(c)
	if fires {
		c.Hazard(h.rule, h.what)
	}
	return command.Opaque(), fires
}

func (h *hazard) fires(c *command.Call) bool {
	args := c.Args[1:]
	lower := make([]command.Word, len(args))
	for i, w := range args {
		lower[i].Text = strings.ToLower(w.Text)
	}
	clustered, whole := command.Flags{Valued: h.valued}.Parse(args), command.Flags{Whole: true}.Parse(args)
	some := func(test func(text string) bool) bool {
		return slices.ContainsFunc(lower, func(w command.Word) bool { return test(w.Text) })
	}
	lacks := func(list string) bool {
		return !some(func(text string) bool {
			name, _, _ := strings.Cut(strings.Replace(text, "//", "/", 1), ":")
			return wordlist.Has(list, name)
		})
	}
	hasNeeds := !slices.ContainsFunc(h.needs, lacks) && lacks("/?")
	_, matched := subcommand.Match(h.pattern, lower)
	hasOption := h.only == "" || clustered.Has(h.only) || whole.Has(h.only)
	onDevice := !h.device || slices.ContainsFunc(clustered.Operands, func(w command.Word) bool { return mayBeDevice(c, w) })
	mentioned := h.mentions == "" || whole.Has("-a --all") || some(func(text string) bool { return strings.Contains(text, h.mentions) })
	return matched && hasNeeds && hasOption && onDevice && mentioned && !informational(whole) && !clustered.Has(h.unless)
}

// sysctl writes each NAME=VALUE to the kernel's file for that name.
func sysctl(c *command.Call, p command.Parsed) command.Stream {
	for _, setting := range p.Operands {
		if name, _, assigns := strings.Cut(setting.Text, "="); assigns {
			c.Do(effect.Overwrite, command.Lit("/proc/sys/"+strings.ReplaceAll(name, ".", "/")))
		}
	}
	return command.Opaque()
}
