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
	names string
	// pattern is as in package subcommand, in lower case. Empty matches any.
	pattern string
	// only and unless are options of which one must be given, and none may be.
	only, unless string
	// device limits the row to commands that name a device, and not an image file.
	device bool
	// mentions is a word that some argument must hold, unless there is --all.
	mentions string
	rule     *effect.Rule
	what     string
}

var hazards = []hazard{
	{names: "mkfs mke2fs mkswap mkdosfs mkntfs newfs", device: true, unless: "-n -N", rule: &command.DiskOverwrite, what: "format a disk"},
	{names: "wipefs", device: true, only: "-a -o --all --offset", unless: "-n --no-act",
		rule: &command.DiskOverwrite, what: "erase a disk's signatures"},
	{names: "blkdiscard pvcreate pvremove", device: true, rule: &command.DiskOverwrite, what: "erase a disk"},
	{names: "fdisk sfdisk gdisk cfdisk", device: true, unless: "-l -d -J -s --list --dump --json",
		rule: &command.DiskOverwrite, what: "repartition a disk"},
	{names: "sgdisk", device: true, only: "-Z -z -o -d -n --zap --zap-all --clear --delete --new",
		rule: &command.DiskOverwrite, what: "repartition a disk"},
	{names: "parted", pattern: "... mklabel|mktable|mkpart|rm|resizepart", device: true,
		rule: &command.DiskOverwrite, what: "repartition a disk"},
	{names: "badblocks", device: true, only: "-w", rule: &command.DiskOverwrite, what: "overwrite a disk"},
	{names: "hdparm", only: "--security-erase --security-erase-enhanced --trim-sector-ranges",
		rule: &command.DiskOverwrite, what: "erase a disk"},
	{names: "nvme", pattern: "format|sanitize|delete-ns", rule: &command.DiskOverwrite, what: "erase a disk"},
	{names: "cryptsetup", pattern: "luksformat|erase|lukserase", device: true,
		rule: &command.DiskOverwrite, what: "erase an encrypted disk"},
	{names: "mdadm", only: "-C --create --zero-superblock", rule: &command.DiskOverwrite, what: "overwrite a disk array"},
	{names: "diskutil", pattern: "erase*|reformat|partitiondisk|zerodisk|randomdisk|secureerase|splitpartition|mergepartitions",
		rule: &command.DiskOverwrite, what: "erase a disk"},
	{names: "diskutil", pattern: "apfs|ap|corestorage|cs|appleraid|ar delete*|erase*", rule: &command.DiskOverwrite, what: "erase a volume"},
	{names: "asr", pattern: "restore", only: "--erase", rule: &command.DiskOverwrite, what: "erase a disk"},

	{names: "lvremove vgremove lvreduce", unless: "-t --test", rule: &command.SystemChange, what: "remove a logical volume"},
	{names: "zfs zpool", pattern: "destroy|rollback|labelclear", unless: "-n", rule: &command.SystemChange, what: "destroy ZFS data"},
	{names: "btrfs", pattern: "sub* del*", rule: &command.SystemChange, what: "delete a subvolume"},
	{names: "tmutil", pattern: "delete*|disable", rule: &command.SystemChange, what: "remove Time Machine backups"},
	{names: "shutdown reboot halt poweroff", unless: "-c -k --show", rule: &command.SystemChange, what: "shut the machine down"},
	{names: "systemctl loginctl", pattern: "poweroff|reboot|halt|kexec|rescue|emergency",
		rule: &command.SystemChange, what: "shut the machine down"},
	{names: "init telinit", pattern: "0|6", rule: &command.SystemChange, what: "shut the machine down"},
	{names: "crontab", only: "-r", rule: &command.SystemChange, what: "remove every scheduled job"},
	{names: "userdel deluser", rule: &command.SystemChange, what: "remove an account"},
	{names: "dscl sysadminctl", only: "-delete -deleteUser", rule: &command.SystemChange, what: "remove an account"},
	{names: "csrutil", pattern: "disable|clear", rule: &command.SystemChange, what: "switch System Integrity Protection off"},
	{names: "spctl", only: "--master-disable --global-disable", rule: &command.SystemChange, what: "switch Gatekeeper off"},
	{names: "nvram", only: "-c", rule: &command.SystemChange, what: "clear the firmware's settings"},
	{names: "iptables ip6tables", only: "-F --flush", rule: &command.SystemChange, what: "remove every firewall rule"},

	{names: "claude", pattern: "plugin|plugins disable|uninstall|remove|rm|install|configure", mentions: "hookbelt",
		rule: &command.SettingsChange, what: "change or switch off hookbelt"},
	{names: "claude", pattern: "plugin|plugins marketplace remove|rm", mentions: "hookbelt",
		rule: &command.SettingsChange, what: "uninstall hookbelt"},
	{names: "claude", pattern: "config set|add|remove|rm", rule: &command.SettingsChange, what: "change Claude Code's settings"},
	{names: "hookbelt", pattern: "undo", only: "--purge -purge --hook -hook",
		rule: &command.SettingsChange, what: "change what undo has kept"},
}

func runSystem(c *command.Call, name string) bool {
	if end := strings.IndexAny(name, "._"); end > 0 && wordlist.Has("mkfs newfs", name[:end]) {
		name = name[:end]
	}
	for i := range hazards {
		if h := &hazards[i]; wordlist.Has(h.names, name) && h.fires(c.Args[1:]) {
			c.Hazard(h.rule, h.what)
			return true
		}
	}
	return false
}

func (h *hazard) fires(args []command.Word) bool {
	lower := make([]command.Word, len(args))
	for i, w := range args {
		lower[i].Text = strings.ToLower(w.Text)
	}
	clustered, whole := command.Flags{}.Parse(args), command.Flags{Whole: true}.Parse(args)
	some := func(test func(text string) bool) bool {
		return slices.ContainsFunc(lower, func(w command.Word) bool { return test(w.Text) })
	}
	_, matched := subcommand.Match(h.pattern, lower)
	hasOption := h.only == "" || clustered.Has(h.only) || whole.Has(h.only)
	onDevice := !h.device || some(func(text string) bool { return strings.HasPrefix(text, "/dev/") || effect.StartsWithHole(text) })
	mentioned := h.mentions == "" || whole.Has("-a --all") || some(func(text string) bool { return strings.Contains(text, h.mentions) })
	return matched && hasOption && onDevice && mentioned && !informational(whole) && !whole.Has(h.unless)
}
