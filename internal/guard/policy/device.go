package policy

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// Lists of paths, separated by spaces.
const (
	diskPrefixes = "/dev/sd /dev/hd /dev/vd /dev/xvd /dev/nvme /dev/mmcblk /dev/disk /dev/rdisk /dev/md /dev/dm- /dev/mapper/ /dev/ada " +
		"/dev/da0 /dev/da1 /dev/mem /dev/kmem /dev/port /dev/root //./physicaldrive /physicaldrive"
	// usualDisks are what a wildcard is tried on.
	usualDisks = "/dev/sda /dev/sda1 /dev/sdb /dev/sdb1 /dev/vda /dev/vda1 /dev/xvda /dev/nvme0n1 /dev/nvme0n1p1 /dev/mmcblk0 /dev/disk0 /dev/disk2"
	// kernelControls start the names of the files through which the kernel is given orders.
	kernelControls = "/proc/sysrq-trigger /proc/sys/ /proc/kcore /proc/acpi/ /proc/scsi/ /sys/ /dev/watchdog"
	// kernelTuning are those that profilers, benchmarks and file watchers set.
	kernelTuning = "/proc/sys/vm/ /proc/sys/fs/inotify/ /proc/sys/fs/file-max /proc/sys/net/ /proc/sys/kern/max /proc/sys/kernel/perf_event_ " +
		"/proc/sys/kernel/kptr_restrict /proc/sys/kernel/nmi_watchdog /sys/kernel/mm/ /sys/kernel/tracing/ /sys/kernel/debug/tracing/ " +
		"/sys/devices/system/cpu/ /sys/fs/cgroup/ /sys/class/gpio/ /sys/class/leds/ /sys/class/backlight/"
)

// isDisk reports whether a path names a block device.
func isDisk(path string) bool {
	return wordlist.HasAnyPrefix(strings.ToLower(path), strings.Fields(diskPrefixes)...)
}

// namesDisk is isDisk for a target that may be a wildcard. It goes by the name,
// because the hook may not see the devices that the command will.
func namesDisk(t effect.Target) bool {
	if !t.Glob || !strings.HasPrefix(t.Path, "/dev/") {
		return isDisk(t.Path)
	}
	pattern := strings.Replace(t.Path, "/**/", "/", 1) // a search
	for disk := range strings.FieldsSeq(usualDisks) {
		if command.Match(pattern, disk) {
			return true
		}
	}
	return isDisk(t.Path)
}

// writesDevice judges a write to a disk or to the kernel by its target's name, on
// any machine. It reports whether that has settled it.
func (p *Policy) writesDevice(e effect.Effect, t effect.Target) bool {
	switch {
	case namesDisk(t):
		p.report(e, &command.DiskOverwrite, "overwrite the disk "+shown(t))
	case t.Path == "/dev/"+effect.Hole && !e.Site.Lenient:
		p.report(e, &command.UnknownTarget, "write to the device "+shown(t)+", which may be a disk")
	case e.Kind != effect.Touch && isKernelControl(t.Path):
		p.report(e, &command.SystemChange, "give the kernel an order through "+shown(t))
	default:
		return false
	}
	return true
}

func isKernelControl(path string) bool {
	isTuning := wordlist.HasAnyPrefix(path, strings.Fields(kernelTuning)...) && !strings.HasPrefix(fspath.Base(path), "panic")
	return !isTuning && wordlist.HasAnyPrefix(path, strings.Fields(kernelControls)...)
}
