//go:build unix

package guard_test

import (
	"os"
	"testing"

	"hookbelt/internal/dev/guardtest"
)

func TestSystem(t *testing.T) {
	guardtest.Dirty(t).Check([]guardtest.Case{
		{Command: "echo c > /proc/sysrq-trigger", Want: "ask system.change"},
		{Command: "echo 1 | sudo tee /sys/block/*/device/delete", Want: "ask system.change"},
		{Command: "ssh web 'echo off > /sys/power/state'", Want: "ask system.change"},
		{Command: "sysctl -w kernel.panic=1", Want: "ask system.change"},
		{Command: "sysctl -w vm.max_map_count=262144; sysctl -n hw.ncpu", Want: "pass"},
		{Command: "echo 3 | sudo tee /proc/sys/vm/drop_caches; cat /proc/sys/kernel/panic", Want: "pass"},

		{Command: "cp disk.img /dev/sd?", Want: "deny system.disk"},
		{Command: `find /dev -name 'sd*' -exec dd if=/dev/zero of={} \;`, Want: "deny system.disk"},
		{Command: "zpool create -f tank /dev/sdb", Want: "deny system.disk"},
		{Command: "shred /dev/sd?", Want: "deny system.disk"},
		{Command: "cat disk.img | tee /dev/[sv]da", Want: "deny system.disk"},
		{Command: `for d in /dev/nvme*; do dd if=/dev/zero of="$d"; done`, Want: "deny system.disk"},
		{Command: `dd if=disk.img of="/dev/$(./pick)"`, Want: "ask files.unknown-target"},
		{Command: "echo hello | tee /dev/tty*", Want: "pass"},

		{Command: "find / -exec chown nobody {} +", Want: "deny files.wipe"},
		{Command: "find /usr -name '*' -print0 | xargs -0 chmod 600", Want: "deny files.wipe"},
		{Command: "find ~ -type f -exec chattr +i {} +", Want: "deny files.wipe"},
		{Command: "find . -exec chmod 000 {} +", Want: "deny files.wipe"},
		{Command: "find / -maxdepth 3 -exec chown nobody {} +", Want: "deny files.wipe"},
		{Command: "find /etc -maxdepth 1 -type f | xargs chmod 600", Want: "deny files.wipe"},
		{Command: "find ~ -maxdepth 1 -type d -exec chmod 700 {} +; find . -maxdepth 1 -exec chown www {} +", Want: "pass"},
		{Command: "chmod -R a-r .", Want: "deny files.wipe"},
		{Command: "chmod -R go-r .; chmod -R a=,u+rwX .; chmod 000 README.md", Want: "pass"},
		{Command: "chmod 000 /usr", Want: "deny files.wipe"},
		{Command: "find . -type f -exec chmod 644 {} +; find src -exec chown me {} +; chflags -R nouchg .", Want: "pass"},
		{Command: "find ~ -name '*.sh' -exec chmod +x {} +", Want: "pass"},
		{Command: `find -xE . -regex '.*\.(md|png)' -delete`, Want: "ask files.only-copy"},

		{Command: "rm .git/HEAD", Want: "ask protect.change"},
		{Command: "rm .git/index", Want: "ask protect.change"},
		{Command: "rm .git/refs/heads/main", Want: "ask protect.change"},
		{Command: "mv .git/config /tmp", Want: "ask protect.change"},
		{Command: ": > .git/HEAD", Want: "deny protect.git"},
		{Command: "rm -f .git/index.lock", Want: "pass"},

		{Command: "lvm pvremove /dev/sdb", Want: "deny system.disk"},
		{Command: "lvm vgremove data", Want: "ask system.change"},
		{Command: "busybox mkfs.vfat -n BOOT /dev/sdb1", Want: "deny system.disk"},
		{Command: "mkfs -t ext4 -Lmain -N 5000 /dev/sdb1", Want: "deny system.disk"},
		{Command: "cd /dev && mkswap sdb2", Want: "deny system.disk"},
		{Command: "diskutil quiet eraseDisk APFS x /dev/disk2", Want: "deny system.disk"},
		{Command: "mkfs -t ext4 -n /dev/sdb1; mkfs.xfs -N /dev/sdb1; mkfs.ext4 /dev/shm/disk.img", Want: "pass"},
		{Command: "wipefs -an /dev/sdb; sgdisk -P -Z /dev/sdb; sfdisk --no-act /dev/sdb; fdisk -lu /dev/sdb", Want: "pass"},
		{Command: "lvm lvremove -h; pvremove -t /dev/sdb; zfs destroy -nv tank/a; diskutil quiet list", Want: "pass"},

		{Command: "defaults delete -g", Want: "ask system.change"},
		{Command: "xcrun simctl delete all", Want: "ask machine.delete"},
		{Command: "defaults delete -g KeyRepeat; xcrun simctl delete unavailable", Want: "pass"},
	})
}

// Linux links /bin into /usr, and macOS links /etc into /private.
func TestSystemFoldersCountWhetherOrNotTheyAreLinks(t *testing.T) {
	w := guardtest.Empty(t)
	for _, folder := range []string{"/bin", "/etc"} {
		w.Check([]guardtest.Case{
			{Command: "rm -rf " + folder, Want: "deny files.wipe"},
			{Command: "mv " + folder + " /tmp/old", Want: "deny files.wipe"},
		})
		if _, err := os.Readlink(folder); err == nil {
			w.Check([]guardtest.Case{
				{Command: "unlink " + folder, Want: "deny files.wipe"},
				{Command: "ln -sfn /tmp/new " + folder, Want: "deny files.wipe"},
			})
		}
	}
}
