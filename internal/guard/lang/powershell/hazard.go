package powershell

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/programs/services"
	"hookbelt/internal/sys/wordlist"
)

// hazards lists the cmdlets that break a rule whatever they are given.
var hazards = [...]struct {
	names, rule, what string
}{
	{"format-volume", "system.disk", "format a volume"},
	{"clear-disk initialize-disk reset-physicaldisk", "system.disk", "erase a disk"},
	{"remove-partition remove-virtualdisk remove-storagepool", "system.disk", "remove a partition or a disk"},
	{"stop-computer restart-computer", "system.change", "shut the machine down"},
	{"clear-recyclebin", "system.change", "empty the recycle bin"},
	{"clear-eventlog remove-eventlog", "system.change", "clear an event log"},
	{"disable-computerrestore remove-wbbackupset", "system.change", "delete backups"},
	{"unregister-scheduledtask remove-service", "system.change", "delete a scheduled task or a service"},
	{"remove-localuser remove-localgroup remove-aduser remove-adgroup remove-adcomputer remove-adorganizationalunit",
		"system.change", "remove an account or a group"},
	{"remove-vm remove-vmsnapshot", "machine.delete", "delete a virtual machine or its snapshot"},
	{"remove-s3bucket remove-azstoragecontainer remove-azstorageaccount", "storage.delete", "delete stored objects"},
	{"remove-ec2instance remove-ec2volume remove-rdsdbinstance remove-rdsdbcluster remove-ddbtable remove-cfnstack",
		"cloud.delete", "delete a resource at AWS"},
}

func hazardOf(name string) (rule, what string, ok bool) {
	for _, row := range hazards {
		if wordlist.Has(row.names, name) {
			return row.rule, row.what, true
		}
	}
	// The other Remove-Az cmdlets edit an object in memory, or sign out.
	if strings.HasPrefix(name, "remove-az") && !strings.HasSuffix(name, "config") && !wordlist.Has("remove-azaccount remove-azcontext", name) {
		return "cloud.delete", "delete a resource at Azure", true
	}
	return "", "", false
}

func hazard(v *invocation) value {
	name, what, _ := hazardOf(v.name)
	for _, rule := range append(command.Rules(), services.Rules()...) {
		if rule.Name == name {
			v.c.Hazard(rule, what)
		}
	}
	return nil
}
